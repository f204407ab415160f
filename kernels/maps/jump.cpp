#include "maps/jump.hpp"

#include "builtin.hpp"
#include "simd/aligned_buffer.hpp"

namespace gridbench {

using detail::kAcross;
using detail::kDown;

class JumpTable {
 public:
  // A jump is measured from the next cell's, and a spine's from those of its ribs.
  explicit JumpTable(const MoveTable& moves) : moves_(moves), jumps_(moves.size()) {
    prefer_large_pages(jumps_);
    if (moves.diagonals()) {
      measure_all<false, 2, 3>();
      measure_all<true, 0, 1>();
      measure_spines<false, 6, 7>();
      measure_spines<true, 4, 5>();
    } else {
      measure_all<false, 3>();
      measure_all<true, 1>();
      measure_spines<false, 2>();
      measure_spines<true, 0>();
    }
  }

  // The steps to the next jump point or turn or, negated, to the wall.
  int jump(CellIndex cell, int way) const { return jumps_[cell][way]; }

  // From a jump point that was entered this way.
  Ways onward(CellIndex cell, int way) const {
    const unsigned sides = opening_sides(moves_.after(cell, way, -1), cell, way);
    // A diagonal is numbered by the first of its two sides.
    const unsigned diagonals = (sides >> ((way + 1) & 3) & 1U) << way | (sides & 1U << ((way + 3) & 3));
    return 1U << way | sides | (moves_.diagonals() ? diagonals << 4U : 0);
  }

 private:
  unsigned opening_sides(CellIndex before, CellIndex cell, int way) const {
    return moves_.masks()[cell] & ~moves_.masks()[before] & (way % 2 == 0 ? 0b1010U : 0b0101U);
  }

  template <bool kBackward, int... kWays>
  void measure_all() {
    for (CellIndex count = 0; count < moves_.size(); ++count) {
      const CellIndex cell = kBackward ? moves_.size() - 1 - count : count;
      (measure(cell, kWays, [&](CellIndex next) { return opening_sides(cell, next, kWays) != 0; }), ...);
    }
  }

  template <bool kBackward, int... kWays>
  void measure_spines() {
    const auto turns = [&](CellIndex cell, int way) {
      return jump(cell, way < 4 ? 1 : way - 4) > 0 || jump(cell, way < 4 ? 3 : (way - 3) % 4) > 0;
    };
    for (CellIndex count = 0; count < moves_.size(); ++count) {
      const CellIndex cell = kBackward ? moves_.size() - 1 - count : count;
      (measure(cell, kWays, [&](CellIndex next) { return turns(next, kWays); }), ...);
    }
  }

  template <class Stops>
  void measure(CellIndex cell, int way, Stops stops_at) {
    int steps = 0;
    if (moves_.allows(cell, way)) {
      const CellIndex next = moves_.after(cell, way);
      const int further = jump(next, way);
      steps = stops_at(next) ? 1 : further > 0 ? further + 1 : further - 1;
    }
    jumps_[cell][way] = static_cast<std::int16_t>(steps);
  }

  const MoveTable& moves_;
  AlignedBuffer<std::array<std::int16_t, 8>> jumps_;
};

JumpSearch::JumpSearch(std::shared_ptr<const MoveTable> moves)
    : moves_(std::move(moves)), table_(std::make_shared<const JumpTable>(*moves_)), labels_(moves_->size()) {}

std::optional<Route> JumpSearch::route(Point start, Point goal, std::vector<Point>* expanded) {
  const std::optional<double> found = search(start, goal, expanded);
  if (!found) return std::nullopt;
  std::vector<Point> waypoints;
  waypoints.reserve(32);
  for (Node cell = moves_->index(goal); cell != kNoNode; cell = labels_.parent(cell))
    waypoints.push_back(moves_->point(cell));
  std::reverse(waypoints.begin(), waypoints.end());
  return Route{*found, moves_->cells_along(waypoints)};
}

std::optional<double> JumpSearch::search(Point start, Point goal, std::vector<Point>* expanded) {
  labels_.clear();
  frontier_.clear();
  labels_.improve(moves_->index(start), 0, kNoNode, moves_->diagonals() ? kAllWays : 15);
  for (frontier_.push({0, moves_->index(start)}); !frontier_.empty();) {
    const CellIndex cell = frontier_.pop().node;
    if (cell == moves_->index(goal)) return length_in(labels_[cell]).value();
    const Ways ways = labels_.take_onward(cell);
    if (ways == 0) continue;
    if (expanded != nullptr) expanded->push_back(moves_->point(cell));
    expand(cell, ways, goal);
  }
  return std::nullopt;
}

void JumpSearch::expand(CellIndex cell, unsigned ways, Point goal) {
  const MoveTable& moves = *moves_;
  const JumpTable& table = *table_;
  const Point here = moves.point(cell);
  const Ticks so_far = labels_[cell];
  const auto offer = [&](CellIndex turn, Point corner, Ticks ticks, int rib, int steps) {
    const CellIndex next = moves.after(turn, rib, steps);
    ticks += steps * kStraightTicks;
    if (ticks >= labels_[next]) return;
    labels_.improve(next, ticks, cell, steps > 0 ? table.onward(next, rib) : 0);
    const Ticks rest =
        moves.open_ticks({corner.x + steps * kAcross[rib], corner.y + steps * kDown[rib]}, goal);
    // Many keys tie in the open, and the nearest to the goal then ends the search soonest.
    frontier_.push({(ticks + rest) << 9U | std::min<Ticks>(rest >> 28U, 511), next});
    ++work_.queued;
  };
  const Leg to_goal = moves.leg(here, goal);
  const auto try_goal = [&](CellIndex turn, Point corner, Ticks ticks) {
    if (std::abs(table.jump(turn, to_goal.rib)) >= to_goal.rib_steps)
      offer(turn, corner, ticks, to_goal.rib, to_goal.rib_steps);
  };
  if (to_goal.spine_steps == 0) try_goal(cell, here, so_far);
  for (; ways != 0; ways &= ways - 1) {
    const int way = std::countr_zero(ways);
    if (!moves.is_spine(way)) {
      if (const int jump = table.jump(cell, way); jump > 0) offer(cell, here, so_far, way, jump);
      continue;
    }
    const auto point_after = [&](int steps) {
      return Point{here.x + steps * kAcross[way], here.y + steps * kDown[way]};
    };
    int steps = 0;
    int jump = table.jump(cell, way);
    for (CellIndex turn = cell; jump > 0; jump = table.jump(turn, way)) {
      steps += jump;
      turn = moves.after(turn, way, jump);
      for (const int rib : moves.ribs_of(way)) {
        if (const int length = table.jump(turn, rib); length > 0)
          offer(turn, point_after(steps), so_far + MoveTable::ticks(way, steps), rib, length);
      }
      ++work_.turns;
    }
    if (way == to_goal.spine && to_goal.spine_steps <= steps - jump)
      try_goal(moves.after(cell, way, to_goal.spine_steps), point_after(to_goal.spine_steps),
               so_far + MoveTable::ticks(way, to_goal.spine_steps));
  }
}

const detail::MapMethod kJumpOnMaps = detail::kMapMethodOf<JumpSearch, true>;

}  // namespace gridbench
