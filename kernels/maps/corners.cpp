#include "maps/corners.hpp"

namespace gridbench {

namespace {

// Whether there is a shorter way between the cells that lie in these two directions.
constexpr bool can_cut(unsigned open_diagonals, unsigned one, unsigned other) {
  const auto eighth = [](unsigned way) { return way < 4 ? 2 * way : 2 * way - 7; };  // of a full turn
  const unsigned apart = (eighth(other) - eighth(one)) % 8;
  if (apart != 2 && apart != 6) return apart < 2 || apart > 6;
  return one >= 4 || (open_diagonals >> (apart == 2 ? one : other) & 1U) != 0;
}

}  // namespace

constexpr std::array<std::array<Ways, 256>, 16> Corners::kOnward = [] {
  std::array<std::array<Ways, 256>, 16> table{};
  for (unsigned open = 0; open < table.size(); ++open) {
    table[open][0] = kAllWays;
    for (unsigned back = 0; back < 8; ++back) {
      unsigned onward = 0;
      for (unsigned way = 0; way < 8; ++way) onward |= can_cut(open, back, way) ? 0 : 1U << way;
      for (unsigned rest = 0; rest < 1U << back; ++rest)
        table[open][1U << back | rest] = table[open][rest] & onward;
    }
  }
  return table;
}();

Corners::Corners(const MoveTable& moves) : moves_(moves), places_(moves_.size()) {
  for (CellIndex cell = 0; cell < moves_.size(); ++cell) {
    const unsigned straight = moves_.masks()[cell] & 15U;
    const unsigned both_sides = straight & (straight >> 1U | straight << 3U);
    if (both_sides == moves_.masks()[cell] >> 4U) continue;
    places_[cell].corner = static_cast<Node>(cells_.size());
    cells_.push_back(cell);
  }
  for (int way = 0; way < 4; ++way) {
    moves_.each_cell_against(way, [&](CellIndex cell) {
      if (!moves_.allows(cell, way)) return;
      const Place& next = places_[moves_.after(cell, way)];
      places_[cell].runs[way] = next.corner != kNoNode ? 1 : next.runs[way] + 2;
    });
  }
}

void Corners::renumber(const std::vector<Node>& numbers) {
  const std::vector<CellIndex> before = cells_;
  for (Node corner = 0; corner < before.size(); ++corner) {
    cells_[numbers[corner]] = before[corner];
    places_[before[corner]].corner = numbers[corner];
  }
}

bool Corners::is_clear(CellIndex from, Leg leg) const {
  if (room(moves_.after(from, leg.spine, leg.spine_steps), leg.rib) < leg.rib_steps) return false;
  for (int step = 0; step < leg.spine_steps; ++step) {
    if (!moves_.allows(from, leg.spine)) return false;
    from = moves_.after(from, leg.spine);
    if (at(from) != kNoNode) return false;
  }
  return true;
}

}  // namespace gridbench
