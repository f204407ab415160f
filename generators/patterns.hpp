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
};

std::span<const Pattern> patterns();

// Rounds of the pattern that peak at `entries`, too many for the branch predictor to learn. Keys stay below
// 2^31 and, unless the pattern is any_order, keep the grid driver's promises. Users store (pattern, size,
// seed).
Operations generate(const Pattern& pattern, std::size_t entries, std::uint64_t seed);

// For finding faults: fills to `entries`, and pops at that size about `pops` times, with keys of every kind
// that the limits allow.
Operations dwell_at(std::size_t entries, std::size_t pops, const QueueLimits& limits, std::uint64_t seed);

// For finding faults: a few entries whose keys rise through the whole range.
Operations rise_to_the_limit(const QueueLimits& limits, std::uint64_t seed);

}  // namespace gridbench
