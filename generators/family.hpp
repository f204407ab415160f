#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/problems.hpp"
#include "gridbench/grid.hpp"

namespace gridbench {

struct Canvas;

struct Family {
  std::string_view name;
  std::string_view purpose;  // what it is, and what it is hard for
  void (*draw)(Canvas&);
};

// A new family goes last, so that what is drawn from the first so many never changes.
std::span<const Family> families();

struct Shape {
  std::size_t rows;
  std::size_t cols;

  std::size_t cells() const { return rows * cols; }
  bool operator==(const Shape&) const = default;
};

// An odd seed draws the family transposed, in the same shape.
Grid generate(const Family& family, Cost cost, Value low, Value high, Shape shape, std::uint64_t seed,
              bool solid_walls = false);

// A size-by-size grid with the problem's values, or with values up to max_value. An odd seed transposes it.
// Users store (family, size, seed), so what a released family draws must never change.
Grid generate(const Family& family, const ProblemSpec& problem, std::size_t size, std::uint64_t seed,
              std::optional<Value> max_value = std::nullopt);

}  // namespace gridbench
