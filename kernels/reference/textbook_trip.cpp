// The usual Dijkstra from any cells, round walls. Leave it as it is.
#include <queue>

#include "core/grid_tools.hpp"
#include "reference/reference.hpp"

namespace gridbench {

FoundDistances search_textbook(const TripJob& job) {
  using Item = std::pair<TripCost, std::size_t>;
  const Grid& grid = job.grid;
  const std::span<const Value> values = grid.values();
  auto found = std::make_unique<DistanceRows>(grid);
  std::vector<TripCost>& best = found->costs;
  std::priority_queue<Item, std::vector<Item>, std::greater<>> queue;
  const auto offer = [&](std::size_t cell, TripCost cost) {
    if (values[cell] != job.wall && cost < best[cell]) queue.emplace(best[cell] = cost, cell);
  };
  for (const auto [row, col] : job.sources)
    offer(row * grid.cols() + col, job.problem.start_cost(grid(row, col)));
  const std::size_t goal = job.goal ? job.goal->row * grid.cols() + job.goal->col : grid.size();
  while (!queue.empty() && queue.top().second != goal) {
    const Item here = queue.top();
    queue.pop();
    if (here.first > best[here.second]) continue;
    for_each_move(grid, job.problem.moves, here.second, [&](std::size_t next) {
      offer(next, here.first + job.problem.step_cost(values[here.second], values[next]));
    });
  }
  return found;
}

}  // namespace gridbench
