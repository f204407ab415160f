// Floods all that walking reaches, and then warps from every cell of that at once.
#include <iostream>
#include <string>
#include <vector>

int main() {
  int rows = 0;
  int cols = 0;
  std::cin >> rows >> cols;
  const int width = cols + 2;
  const auto read_cell = [&] {
    int row = 0;
    int col = 0;
    std::cin >> row >> col;
    return (row + 2) * width + col - 1;
  };
  std::vector<int> reached{read_cell()};
  const int goal = read_cell();
  std::string cells(static_cast<std::size_t>(3) * width, '#');
  for (std::string row; std::cin >> row;) cells += row + "##";
  cells.append(static_cast<std::size_t>(3) * width, '#');
  const auto enter = [&](int cell) {
    if (cells[cell] == '.') reached.push_back(cell);
    cells[cell] = '#';
  };
  for (std::size_t first = 0, warps = 0; first < reached.size(); ++warps) {
    for (std::size_t head = first; head < reached.size(); ++head) {
      if (reached[head] == goal) return std::cout << warps << "\n", 0;
      for (const int offset : {-1, 1, -width, width}) enter(reached[head] + offset);
    }
    for (const std::size_t end = reached.size(); first < end; ++first) {
      for (int way = 0; way < 25; ++way) enter(reached[first] + (way / 5 - 2) * width + way % 5 - 2);
    }
  }
  std::cout << "-1\n";
}
