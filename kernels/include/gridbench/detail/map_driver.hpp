// The one A* driver behind every queue on a map. It is Dijkstra's algorithm on reduced costs: a key is the
// length so far plus the octile estimate, less the start's estimate. The estimate is consistent, so keys
// start at 0, never fall, and rise by two steps at most, which is what every queue was promised.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "gridbench/detail/driver.hpp"

namespace gridbench::detail {

// East, south, west and north. Direction 4 + k is the diagonal between k and the next of those.
inline constexpr std::array<int, 8> kAcross{1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, 8> kDown{0, 1, 0, -1, 1, 1, -1, -1};

// No fraction with smaller terms is nearer the root of 2, so two routes are put in their true order unless
// their diagonals differ in number by kStraightKey or more.
inline constexpr Distance kStraightKey = 13'860;
inline constexpr Distance kDiagonalKey = 19'601;

struct MapQuery {
  std::span<const std::uint8_t> moves;  // for each cell, a bit for each direction that is open
  int width;
  bool diagonals;
  std::uint32_t start;
  std::uint32_t goal;
  Distance largest_key;                  // the queue is offered no more
  std::vector<std::uint32_t>* expanded;  // null when it is timed
};

class Estimate {
 public:
  explicit Estimate(const MapQuery& query)
      : x_(static_cast<int>(query.goal) % query.width),
        y_(static_cast<int>(query.goal) / query.width),
        sideways_(query.diagonals ? kDiagonalKey - kStraightKey : kStraightKey) {}

  Distance operator()(int x, int y) const {
    const auto across = static_cast<Distance>(std::abs(x - x_));
    const auto down = static_cast<Distance>(std::abs(y - y_));
    return std::max(across, down) * kStraightKey + std::min(across, down) * sideways_;
  }

 private:
  int x_;
  int y_;
  Distance sideways_;
};

// The goal's key, or kUnreached.
template <class Queue>
[[gnu::always_inline]] inline Distance map_astar(const MapQuery& query, Queue& frontier,
                                                 std::vector<Distance>& keys) {
  keys.assign(query.moves.size(), kUnreached);
  Distance* const key = keys.data();
  const int width = query.width;
  const Estimate estimate(query);
  key[query.start] = 0;
  frontier.push(Entry{0, query.start});
  while (!frontier.empty()) {
    const Entry here = frontier.top();
    frontier.pop();
    if (here.cell == query.goal) return here.distance;
    if (here.distance > key[here.cell]) continue;
    if (query.expanded != nullptr) query.expanded->push_back(here.cell);

    const int x = static_cast<int>(here.cell) % width;
    const int y = static_cast<int>(here.cell) / width;
    const std::int64_t base = std::int64_t{here.distance} - estimate(x, y);
    for (unsigned open = query.moves[here.cell] & (query.diagonals ? 255U : 15U); open != 0;
         open &= open - 1) {
      const auto way = static_cast<std::size_t>(std::countr_zero(open));
      const std::int64_t offered =
          base + (way < 4 ? kStraightKey : kDiagonalKey) + estimate(x + kAcross[way], y + kDown[way]);
      const auto next = static_cast<std::uint32_t>((y + kDown[way]) * width + x + kAcross[way]);
      if (offered <= query.largest_key) detail::offer(frontier, key, {static_cast<Distance>(offered), next});
    }
  }
  return kUnreached;
}

}  // namespace gridbench::detail
