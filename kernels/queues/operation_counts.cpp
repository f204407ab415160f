#include "queues/operation_counts.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "gridbench/detail/driver.hpp"
#include "methods.hpp"

namespace gridbench {
namespace {

struct CountingQueue {
  std::unique_ptr<detail::AnyQueue> queue;
  bool lazy;
  OperationCounts counts{};

  void push(Entry entry) {
    ++counts.pushes;
    counts.peak_queue = std::max(counts.peak_queue, counts.pushes - counts.pops);
    queue->push(entry);
  }
  void decrease_key(Entry entry) {
    ++counts.decreases;
    if (lazy) {
      push(entry);
    } else {
      queue->decrease_key(entry);
    }
  }
  void pop() {
    ++counts.pops;
    queue->pop();
  }
  Entry top() const { return queue->top(); }
  bool empty() const { return queue->empty(); }
};

}  // namespace

OperationCounts count_operations(const Kernel& kernel, Problem problem, const Grid& grid) {
  CountingQueue frontier{queue_of(kernel)->make(detail::queue_bounds(problem, grid)),
                         !queue_of(kernel)->has_decrease_key};
  std::vector<Distance> distances;
  detail::with_constant(problem,
                        [&]<Problem kProblem>() { detail::dijkstra<kProblem>(grid, frontier, distances); });
  return frontier.counts;
}

}  // namespace gridbench
