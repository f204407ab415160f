#include "trips/trip.hpp"

#include <algorithm>
#include <array>

namespace gridbench {

std::optional<std::string> why_off_grid(const char* role, Cell cell, Cell last) {
  if (cell.row <= last.row && cell.col <= last.col) return std::nullopt;
  const auto text_of = [](Cell one) { return std::to_string(one.row) + "," + std::to_string(one.col); };
  return std::string("the ") + role + " " + text_of(cell) +
         " is off the grid, whose last row and column are " + text_of(last);
}

// Depth first from the goal, by moves that the distances pay for exactly. Free moves can lead in a circle.
std::optional<TripPath> find_trip(TripSearch search, Problem problem, const Grid& grid, const Trip& trip) {
  const FoundDistances distances = search({problem, grid, {&trip.start, 1}, trip.goal, trip.wall});
  TripPath path{distances->at(trip.goal), {trip.goal}};
  if (path.cost == kNoTrip) return std::nullopt;
  std::vector<bool> seen(grid.size());
  for (std::vector<Cell>& cells = path.cells; cells.back() != trip.start;) {
    const Cell here = cells.back();
    const TripCost cost = distances->at(here);
    seen[here.row * grid.cols() + here.col] = true;
    const auto leads_here = [&](Cell from) {
      if (from.row >= grid.rows() || from.col >= grid.cols() || seen[from.row * grid.cols() + from.col])
        return false;
      const Distance step = problem.step_cost(grid(from.row, from.col), grid(here.row, here.col));
      return step <= cost && distances->at(from) == cost - step;
    };
    const std::array<Cell, 4> around{{{here.row - 1, here.col},
                                      {here.row, here.col - 1},
                                      {here.row + 1, here.col},
                                      {here.row, here.col + 1}}};
    const auto* const end = around.begin() + (problem.moves == Moves::kFourWay ? 4 : 2);
    if (const auto* const from = std::find_if(around.begin(), end, leads_here); from != end)
      cells.push_back(*from);
    else
      cells.pop_back();
  }
  std::ranges::reverse(path.cells);
  return path;
}

}  // namespace gridbench
