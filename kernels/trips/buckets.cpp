// Dial's buckets, for the trips whose distances fit no lanes. The queue holds a cost's low 32 bits. That is
// enough, since all that it holds lie within one step.
#include "core/grid_tools.hpp"
#include "queues/dial_queue.hpp"
#include "trips/trip.hpp"

namespace gridbench {

FoundDistances search_buckets(const TripJob& job) {
  const Grid& grid = job.grid;
  const std::span<const Value> values = grid.values();
  auto found = std::make_unique<DistanceRows>(grid);
  std::vector<TripCost>& costs = found->costs;
  DialQueue frontier({grid.size(), largest_step(job.problem, largest_value(grid))});
  const auto offer = [&](std::size_t cell, TripCost cost) {
    if (cost >= costs[cell] || values[cell] == job.wall) return;
    costs[cell] = cost;
    frontier.push({static_cast<Distance>(cost), static_cast<std::uint32_t>(cell)});
  };
  for (const auto [row, col] : job.sources)
    offer(row * grid.cols() + col, job.problem.start_cost(grid(row, col)));
  const std::size_t goal = job.goal ? job.goal->row * grid.cols() + job.goal->col : grid.size();
  for (TripCost cost = 0; !frontier.empty();) {
    const Entry here = frontier.top();
    frontier.pop();
    cost += here.distance - static_cast<Distance>(cost);
    if (here.cell == goal) break;
    if (cost > costs[here.cell]) continue;
    for_each_move(grid, job.problem.moves, here.cell, [&](std::size_t next) {
      offer(next, cost + job.problem.step_cost(values[here.cell], values[next]));
    });
  }
  return found;
}

}  // namespace gridbench
