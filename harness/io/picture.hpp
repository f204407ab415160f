// A grid with its best path, drawn.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reference/reference.hpp"

namespace gridbench {

// The values if they fit in `width` columns, with the path in brackets or colour; otherwise a map of shades.
std::string terminal_picture(const Grid& grid, const BestPath& path, std::size_t width, bool colour);

struct PictureStyle {
  bool with_values = true;
  std::optional<Value> darkest{};  // shades then run from 0 to this, whatever the grid holds
};

// A PNG file's bytes. Dearer cells are darker.
std::string png_picture(const Grid& grid, const BestPath& path, PictureStyle style = {});

// Whether standard output is a terminal that wants colour.
bool wants_colour();

// The grid in square blocks of `block` cells.
struct Thumbnail {
  Thumbnail(const Grid& grid, const BestPath& path, std::size_t block,
            std::optional<Value> darkest = std::nullopt);

  std::size_t rows;
  std::size_t cols;
  std::vector<float> darkness;  // a block's mean, from 0 at the grid's least value to 1 at its largest
  std::vector<bool> on_path;
};

}  // namespace gridbench
