#include "maps/moves.hpp"

namespace gridbench {

using detail::kAcross;
using detail::kDown;

MoveTable::MoveTable(const Map& map, Neighbours neighbours)
    : width_(map.width()),
      diagonals_(neighbours == Neighbours::kEight),
      moves_(static_cast<std::size_t>(width_) * map.height()) {
  for (int way = 0; way < 8; ++way) offsets_[way] = kDown[way] * width_ + kAcross[way];
  // Three rows at a time, each between walls, so that the loop over a row has no branch.
  std::array<std::vector<Ground>, 3> rows;
  rows.fill(std::vector<Ground>(width_ + 2, Ground::kWall));
  for (int y = -1; y < map.height(); ++y) {
    std::rotate(rows.begin(), rows.begin() + 1, rows.end());
    for (int x = 0; x < map.width(); ++x) rows[2][x + 1] = map.at({x, y + 1});
    if (y < 0) continue;
    const std::array<const Ground*, 3> lines{rows[0].data() + 1, rows[1].data() + 1, rows[2].data() + 1};
    std::uint8_t* const masks = &moves_[index({0, y})];
    const int width = width_;
#pragma omp simd
    for (int x = 0; x < width; ++x) {
      const Ground ground = lines[1][x];
      unsigned alike = 0;
#pragma GCC unroll 8
      for (int way = 0; way < 8; ++way)
        alike |= lines[1 + kDown[way]][x + kAcross[way]] == ground ? 1U << way : 0;
      const unsigned straight = alike & 15U;
      const unsigned both_sides = straight & (straight >> 1U | straight << 3U);
      masks[x] =
          static_cast<std::uint8_t>(ground == Ground::kWall ? 0 : straight | (alike & both_sides << 4U));
    }
  }
}

std::vector<Point> MoveTable::cells_along(const std::vector<Point>& waypoints) const {
  std::size_t count = 1;
  for (std::size_t next = 1; next < waypoints.size(); ++next) {
    const Leg between = leg(waypoints[next - 1], waypoints[next]);
    count += between.spine_steps + between.rib_steps;
  }
  // Eight cells are written at a time. Most lines are shorter, and then cost no mispredicted branch.
  constexpr int kAtOnce = 8;
  std::vector<Point> cells(count + kAtOnce);
  Point* last = cells.data();
  Point here = *last = waypoints[0];
  const auto walk = [&](int way, int steps) {
    const Point step{kAcross[way], kDown[way]};
    Point point = here;
    int done = 0;
    do {
      for (int ahead = 0; ahead < kAtOnce; ++ahead)
        last[++done] = point = {point.x + step.x, point.y + step.y};
    } while (done < steps);
    last += steps;
    here = {here.x + steps * step.x, here.y + steps * step.y};
  };
  for (const Point waypoint : waypoints) {
    const Leg next = leg(here, waypoint);
    walk(next.spine, next.spine_steps);
    walk(next.rib, next.rib_steps);
  }
  cells.resize(count);
  return cells;
}

}  // namespace gridbench
