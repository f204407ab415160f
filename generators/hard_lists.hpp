// Lists of operations for finding faults. They are drawn from all that a queue's limits and members allow,
// and not from what Dijkstra's algorithm happens to do.
#pragma once

#include <string_view>

#include "operation_list.hpp"

namespace gridbench {

// About `length` calls in any legal order, with repeats. Each seed favours some of the kinds and some sort of
// key, and leaves other kinds out.
Operations mixed_calls(std::size_t length, Calls kinds, const QueueLimits& limits, std::uint64_t seed);

// Fills to `entries`, and pops at that size about `pops` times, with keys of every kind that the limits
// allow.
Operations dwell_at(std::size_t entries, std::size_t pops, const QueueLimits& limits, std::uint64_t seed);

// A few entries whose keys rise through the whole range.
Operations rise_to_the_limit(const QueueLimits& limits, std::uint64_t seed);

// A few entries whose cells need 25 bits.
Operations far_cells(const QueueLimits& limits);

enum class Run { kRising, kFalling, kEqual, kSawtooth };
inline constexpr std::array<std::string_view, 4> kRunNames{"rising", "falling", "equal", "sawtooth"};

// Fills to `entries` with keys of one shape, touches some by their cells, drains, and does so again for each
// further size.
Operations refilled(Run shape, std::span<const std::size_t> sizes, Calls kinds, const QueueLimits& limits,
                    std::uint64_t seed);

// Fills likewise, and leaves the queue full. A heap is copied and cleared first, if it can be.
Operations left_full(Run shape, std::size_t entries, Calls kinds, const QueueLimits& limits);

}  // namespace gridbench
