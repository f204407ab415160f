// Breadth first from B, so that each cell learns its move towards B.
#include <array>
#include <iostream>
#include <string>
#include <vector>

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  std::string cells(cols + 2, '#');
  for (std::string row; std::cin >> row;) cells += row + "#";
  cells.append(cols + 2, '#');
  const std::string letters = "LRUD";
  const std::array<int, 4> offsets{-1, 1, -cols - 1, cols + 1};
  const auto start = static_cast<int>(cells.find('A'));
  std::vector<int> queue{static_cast<int>(cells.find('B'))};
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (std::size_t way = 0; way < offsets.size(); ++way) {
      const int from = queue[head] - offsets[way];
      if (cells[from] != '.' && cells[from] != 'A') continue;
      cells[from] = letters[way];
      queue.push_back(from);
    }
  }
  if (cells[start] == 'A') return std::cout << "NO\n", 0;
  std::string path;
  for (int cell = start; cells[cell] != 'B'; cell += offsets[letters.find(cells[cell])]) path += cells[cell];
  std::cout << "YES\n" << path.size() << "\n" << path << "\n";
}
