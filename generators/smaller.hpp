// Smaller lists and grids, for the shrinker. rapidcheck's own containers never drop a row or a column.
#pragma once

#include <algorithm>
#include <bit>

#include "board.hpp"
#include "shrink.hpp"

namespace gridbench {

// Keeps the suspect alone, if there is one, and then drops runs of items, but never all of them.
template <class Item>
Passes<std::vector<Item>> shorter_lists(const std::vector<Item>& list, std::size_t suspect = SIZE_MAX) {
  return {[&list, suspect] {
    Steps<std::vector<Item>> steps;
    const std::ptrdiff_t size = std::ssize(list);
    if (size > 1 && suspect < list.size())
      steps.push_back({{-size, 0}, [&list, suspect] { return std::vector{list[suspect]}; }});
    // A long list gets no fine tries: there would never be time for them.
    for (auto count = static_cast<std::ptrdiff_t>(std::bit_ceil(list.size()) / 2); count > size / 8192;
         count /= 2) {
      for (std::ptrdiff_t first = 0; first < size; first += count) {
        steps.push_back({{-count, first}, [&list, first, end = std::min(first + count, size)] {
                           std::vector<Item> rest(list.begin(), list.begin() + first);
                           rest.insert(rest.end(), list.begin() + end, list.end());
                           return rest;
                         }});
      }
    }
    // Some items can go only together, as a push and its pop.
    for (std::ptrdiff_t second = 2; second < size && size <= 48; ++second) {
      for (std::ptrdiff_t first = 0; first + 1 < second; ++first) {
        steps.push_back({{second, first}, [&list, first, second] {
                           std::vector<Item> rest = list;
                           rest.erase(rest.begin() + second);
                           rest.erase(rest.begin() + first);
                           return rest;
                         }});
      }
    }
    return steps;
  }};
}

struct GridShrinking {
  bool keep_square = false;
  std::size_t least_side = 1;
  Value least_value = 0;
  bool simplify_values = true;
};

// Drops rows and columns, and lowers values. A sheet is a Grid or a Board.
template <class Sheet>
Passes<Sheet> smaller_grids(const Sheet& grid, const GridShrinking& rules = {});

// The suspect alone, fewer of them, and then each made smaller, the last first.
template <class Sheet>
Passes<std::vector<Sheet>> smaller_grid_lists(const std::vector<Sheet>& grids, std::size_t suspect,
                                              const GridShrinking& rules = {});

}  // namespace gridbench
