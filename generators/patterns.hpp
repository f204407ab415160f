// Ways to use a queue on its own.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "operation_list.hpp"

namespace gridbench {

inline constexpr std::size_t kMostPatternEntries = std::size_t{1} << 24U;

class Script;

struct Pattern {
  std::string_view name;
  std::string_view purpose;
  void (*round)(Script&, std::size_t entries);  // from an empty queue to an empty queue
  bool any_order = false;
  bool merges = false;
  Distance step = 65'535;
  Distance step_an_entry = 1024;  // a tiny queue's keys rise fast, so it takes shorter steps
};

std::span<const Pattern> patterns();

// Rounds of the pattern that peak at `entries`, too many for the branch predictor to learn. Keys stay below
// 2^31 and, unless the pattern is any_order, never fall below the last one popped. Users store (pattern,
// size, seed).
Operations generate(const Pattern& pattern, std::size_t entries, std::uint64_t seed);

}  // namespace gridbench
