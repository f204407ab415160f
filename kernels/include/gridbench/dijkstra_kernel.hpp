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
Kernel kernel_of(std::string&& name, std::string&& description, QueueLimits limits,
                 const ReplayMethods& replays, const char* caution) {
  return {.name = std::move(name),
          .description = std::move(description),
          .make_solver = make_dijkstra_solver<Queue>,
          .hooks = std::make_shared<Methods>(
              Methods{.queue = QueueMethod{limits, replays, graph_dijkstra<Queue>, map_astar<Queue>},
                      .caution = caution})};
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

  // Keeps the driver's own errors from burying the assertions above.
  if constexpr (detail::IsQueue<Queue>) {
    constexpr detail::Calls kMembers = detail::kMembersOfQueue<Queue>;
    return detail::kernel_of<Queue>(
        std::move(name), std::move(description), limits,
        {detail::ReplayMethod{kMembers, detail::make_replay<Queue, Entry, kMembers>}},
        detail::names_decrease_key<Queue>() && !detail::HasDecreaseKey<Queue>
            ? "has a member decrease_key that cannot be called as decrease_key(gridbench::Entry), so it is "
              "neither tested nor timed; the cell is pushed again instead"
            : nullptr);
  } else {
    return {std::move(name), std::move(description)};
  }
}

// The same, with the default limits.
template <class Queue>
Kernel dijkstra_kernel(std::string name, std::string description = "a queue under the shared driver") {
  return queue_kernel<Queue>(std::move(name), {}, std::move(description));
}

}  // namespace gridbench
