#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "gridbench/detail/driver.hpp"
#include "gridbench/detail/methods.hpp"
#include "gridbench/kernel.hpp"
#include "gridbench/queue.hpp"

namespace gridbench {
namespace detail {

template <class Queue>
Solver make_dijkstra_solver(Problem problem) {
  return with_constant(problem, []<Problem kProblem>() -> Solver {
    return [distances = std::vector<Distance>()](const Grid& grid) mutable {
      // Finding the bounds reads the grid, so only a queue that wants them pays for it.
      auto frontier = make_queue<Queue>(TakesBounds<Queue> ? queue_bounds(kProblem, grid) : QueueBounds{});
      return dijkstra<kProblem>(grid, frontier, distances);
    };
  });
}

template <class Queue>
std::unique_ptr<AnyQueue> make_erased(QueueBounds bounds) {
  return std::make_unique<ErasedQueue<Queue>>(bounds);
}

template <class Queue>
std::unique_ptr<AnyReplay> make_replay(QueueBounds bounds, bool with_decreases) {
  if (with_decreases) return std::make_unique<Replay<Queue, !HasDecreaseKey<Queue>>>(bounds);
  return std::make_unique<Replay<Queue, false>>(bounds);
}

}  // namespace detail

// A kernel that runs Queue (see queue.hpp) under the shared drivers: on grids, graphs and maps, and alone.
template <class Queue>
Kernel queue_kernel(std::string name, QueueLimits limits = {},
                    std::string description = "a queue under the shared driver") {
  static_assert(detail::Constructible<Queue>,
                "the queue needs a default constructor, or one from gridbench::QueueBounds");
  static_assert(detail::HasPush<Queue>, "the queue needs a member push(gridbench::Entry)");
  static_assert(detail::HasTop<Queue>, "the queue needs a member top() that returns a gridbench::Entry");
  static_assert(detail::HasPop<Queue>, "the queue needs a member pop()");
  static_assert(detail::HasEmpty<Queue>, "the queue needs a member empty() that returns a bool");

  Kernel kernel{std::move(name), std::move(description)};
  // Keeps the driver's own errors from burying the assertions above.
  if constexpr (detail::IsQueue<Queue>) {
    kernel.make_solver = detail::make_dijkstra_solver<Queue>;
    kernel.hooks = std::make_shared<detail::Methods>(detail::Methods{
        .queue = detail::QueueMethod{limits, detail::HasDecreaseKey<Queue>, detail::make_erased<Queue>,
                                     detail::make_replay<Queue>, detail::graph_dijkstra<Queue>,
                                     detail::map_astar<Queue>}});
  }
  return kernel;
}

// The same, with the default limits.
template <class Queue>
Kernel dijkstra_kernel(std::string name, std::string description = "a queue under the shared driver") {
  return queue_kernel<Queue>(std::move(name), {}, std::move(description));
}

}  // namespace gridbench
