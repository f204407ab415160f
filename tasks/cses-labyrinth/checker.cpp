// Any shortest path will do.
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

std::vector<std::string> words_in(const char* file) {
  std::vector<std::string> words;
  std::ifstream stream(file);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

int refuse(const char* cause) { return std::cout << cause << "\n", 1; }

}  // namespace

int main(int /*count*/, char** files) {
  const auto input = words_in(files[1]);
  const auto output = words_in(files[2]);
  const auto answer = words_in(files[3]);
  if (output.size() != answer.size() || output[0] != answer[0])
    return refuse("YES or NO is wrong, or a line is missing");
  if (answer[0] == "NO") return 0;
  if (output[1] != answer[1] || output[2].size() != answer[2].size())
    return refuse("the length is not the least");
  const std::vector grid(input.begin() + 2, input.end());
  std::size_t row = 0;
  while (grid[row].find('A') == std::string::npos) ++row;
  std::size_t col = grid[row].find('A');
  for (const char move : output[2]) {
    row += static_cast<int>(move == 'D') - static_cast<int>(move == 'U');
    col += static_cast<int>(move == 'R') - static_cast<int>(move == 'L');
    if (row >= grid.size() || col >= grid[0].size() || grid[row][col] == '#')
      return refuse("the path leaves the floor");
  }
  return grid[row][col] == 'B' ? 0 : refuse("the path does not end at B");
}
