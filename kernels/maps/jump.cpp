// Jump point search (Harabor and Grastien, 2011), over a table of jump lengths.
//
// Of all the shortest routes, one takes its spine steps as early as it can. That one leaves a straight line
// only just past the end of a wall, at a *jump point*, and leaves a spine only by a rib that meets a jump
// point or the goal. So A* need queue no other cell, and stays exact.
//
// Preparing takes eight passes, and 17 bytes a cell. It loses where walls end at every step: among scattered
// obstacles and in narrow mazes it queues nearly as many cells as A* does.
#include <memory>

#include "builtin.hpp"
#include "maps/labels.hpp"

namespace gridbench {
namespace {

class JumpTable {
 public:
  JumpTable(const Map& map, Neighbours neighbours) : moves(map, neighbours), jumps_(moves.size()) {
    for (const bool spines : {false, true}) {
      for (int way = 0; way < (moves.diagonals() ? 8 : 4); ++way) {
        if (moves.is_spine(way) == spines)
          moves.each_cell_against(way, [&](CellIndex cell) { measure(cell, way); });
      }
    }
  }

  // The steps to the next jump point or, negated, to the wall.
  int jump(CellIndex cell, int way) const { return jumps_[cell][way]; }

  // From a cell that was entered this way.
  Ways onward(CellIndex cell, int way) const {
    if (moves.is_spine(way)) return 1U << way | 1U << moves.ribs_of(way)[0] | 1U << moves.ribs_of(way)[1];
    const unsigned sides = opening_sides(moves.after(cell, way, -1), cell, way);
    // A diagonal is numbered by the first of its two sides.
    const unsigned diagonals = (sides >> (way + 1) % 4 & 1U) << way | (sides & 1U << (way + 3) % 4);
    return 1U << way | sides | (moves.diagonals() ? diagonals << 4U : 0);
  }

  const MoveTable moves;

 private:
  unsigned opening_sides(CellIndex before, CellIndex cell, int way) const {
    return moves.masks()[cell] & ~moves.masks()[before] & (way % 2 == 0 ? 0b1010U : 0b0101U);
  }

  void measure(CellIndex cell, int way) {
    if (!moves.allows(cell, way)) return;
    const CellIndex next = moves.after(cell, way);
    const bool stops = moves.is_spine(way)
                           ? jump(next, moves.ribs_of(way)[0]) > 0 || jump(next, moves.ribs_of(way)[1]) > 0
                           : opening_sides(cell, next, way) != 0;
    const int further = jump(next, way);
    jumps_[cell][way] = static_cast<std::int16_t>(stops ? 1 : further > 0 ? further + 1 : further - 1);
  }

  std::vector<std::array<std::int16_t, 8>> jumps_;
};

class JumpSearch {
 public:
  JumpSearch(const Map& map, Neighbours neighbours)
      : table_(std::make_shared<const JumpTable>(map, neighbours)), labels_(table_->moves.size()) {}

  std::optional<double> length(Point start, Point goal) { return search(start, goal, nullptr); }

  std::optional<Route> route(Point start, Point goal, std::vector<Point>* expanded = nullptr) {
    const std::optional<double> found = search(start, goal, expanded);
    return found ? std::optional(Route{*found, path_to(table_->moves.index(goal))}) : std::nullopt;
  }

 private:
  std::optional<double> search(Point start, Point goal, std::vector<Point>* expanded) {
    const MoveTable& moves = table_->moves;
    labels_.clear();
    frontier_.clear();
    labels_.improve(moves.index(start), 0, kNoNode, moves.diagonals() ? kAllWays : 15);
    for (frontier_.push({0, 0, moves.index(start)}); !frontier_.empty();) {
      const auto [key, ticks, cell] = frontier_.pop();
      if (ticks > labels_[cell]) continue;
      if (cell == moves.index(goal)) return length_in(ticks).value();
      if (expanded != nullptr) expanded->push_back(moves.point(cell));
      expand(cell, ticks, goal);
    }
    return std::nullopt;
  }

  void expand(CellIndex cell, Ticks ticks, Point goal) {
    const MoveTable& moves = table_->moves;
    const Point here = moves.point(cell);
    const Leg to_goal = moves.leg(here, goal);
    const int toward = to_goal.spine_steps > 0 ? to_goal.spine : to_goal.rib;
    const int steps_toward = to_goal.spine_steps > 0 ? to_goal.spine_steps : to_goal.rib_steps;
    for (unsigned ways = labels_.onward(cell); ways != 0; ways &= ways - 1) {
      const int way = std::countr_zero(ways);
      const int jump = table_->jump(cell, way);
      const int steps = way == toward && steps_toward <= std::abs(jump) ? steps_toward : jump;
      if (steps <= 0) continue;
      const CellIndex next = moves.after(cell, way, steps);
      const Ticks offered = ticks + MoveTable::ticks(way, steps);
      if (offered >= labels_[next]) continue;
      labels_.improve(next, offered, cell, table_->onward(next, way));
      const Point there{here.x + steps * detail::kAcross[way], here.y + steps * detail::kDown[way]};
      frontier_.push({offered + moves.open_ticks(there, goal), offered, next});
    }
  }

  std::vector<Point> path_to(CellIndex goal) const {
    std::vector<Point> waypoints;
    for (const Node cell : labels_.ancestry(goal)) waypoints.push_back(table_->moves.point(cell));
    std::reverse(waypoints.begin(), waypoints.end());
    return table_->moves.cells_along(waypoints);
  }

  std::shared_ptr<const JumpTable> table_;
  Labels labels_;
  Frontier frontier_;
};

}  // namespace

const detail::MapMethod kJumpOnMaps = detail::kMapMethodOf<JumpSearch, true>;

}  // namespace gridbench
