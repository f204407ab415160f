// Stands in for the competition's header, so that the example builds.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): the competition's names
struct xyLoc {
  std::int16_t x;
  std::int16_t y;
};

void PreprocessMap(const std::vector<bool>& open, int width, int height, const std::string& index_file);
void* PrepareForSearch(const std::vector<bool>& open, int width, int height, const std::string& index_file);
bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path);
std::string GetName();
// NOLINTEND(readability-identifier-naming)
