// Breadth first. A cell is worth another visit only with fewer jumps spent.
#include <array>
#include <cstdlib>
#include <iostream>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int jumps = 0;
  int rows = 0;
  int cols = 0;
  std::cin >> jumps >> cols >> rows;
  std::vector<int> least_spent(static_cast<std::size_t>(rows) * cols);
  for (int& spent : least_spent) {
    std::cin >> spent;
    spent = spent == 1 ? 0 : jumps + 1;
  }
  std::vector<std::array<int, 4>> queue{{0, 0, 0, 0}};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const auto [row, col, spent, moves] = queue[head];
    if (row == rows - 1 && col == cols - 1) return std::cout << moves << "\n", 0;
    for (int way = 0; way < 25; ++way) {
      const int down = way / 5 - 2;
      const int right = way % 5 - 2;
      const int length = std::abs(down) + std::abs(right);
      if (length % 2 == 0 || row + down < 0 || row + down >= rows || col + right < 0 || col + right >= cols)
        continue;
      int& least = least_spent[(row + down) * cols + col + right];
      if (spent + length / 3 < least)
        queue.push_back({row + down, col + right, least = spent + length / 3, moves + 1});
    }
  }
  std::cout << "-1\n";
}
