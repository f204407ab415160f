// Takes a diagonal step for a walk.
#include <array>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <string>
#include <vector>

int main() {
  int rows = 0;
  int cols = 0;
  std::array<int, 4> ends{};
  std::cin >> rows >> cols >> ends[0] >> ends[1] >> ends[2] >> ends[3];
  std::vector<std::string> grid(rows);
  for (std::string& row : grid) std::cin >> row;
  std::vector warps(rows, std::vector(cols, -1));
  warps[ends[0] - 1][ends[1] - 1] = 0;
  for (std::deque<std::array<int, 2>> queue{{ends[0] - 1, ends[1] - 1}}; !queue.empty();) {
    const auto [row, col] = queue.front();
    queue.pop_front();
    for (int way = 0; way < 25; ++way) {
      const int to_row = row + way / 5 - 2;
      const int to_col = col + way % 5 - 2;
      if (to_row < 0 || to_row >= rows || to_col < 0 || to_col >= cols || grid[to_row][to_col] == '#')
        continue;
      const bool walks = std::abs(to_row - row) <= 1 && std::abs(to_col - col) <= 1;
      const int offer = warps[row][col] + (walks ? 0 : 1);
      if (warps[to_row][to_col] >= 0 && warps[to_row][to_col] <= offer) continue;
      warps[to_row][to_col] = offer;
      queue.insert(walks ? queue.begin() : queue.end(), {to_row, to_col});
    }
  }
  std::cout << warps[ends[2] - 1][ends[3] - 1] << "\n";
}
