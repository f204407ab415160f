// Dijkstra's algorithm on an explicit graph, from one source to every node.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gridbench/detail/driver.hpp"
#include "gridbench/detail/operation.hpp"

namespace gridbench::detail {

struct Arc {
  std::uint32_t head;
  Distance cost;
};

// A node's arcs run from starts[node] to starts[node + 1]. No distance plus an arc may overflow.
struct GraphView {
  std::span<const std::uint32_t> starts;
  std::span<const Arc> arcs;
  Distance largest_cost;

  std::size_t node_count() const { return starts.size() - 1; }
  std::span<const Arc> arcs_of(std::size_t node) const {
    return {arcs.data() + starts[node], arcs.data() + starts[node + 1]};
  }
};

// The sum of the fingerprints of every node that is settled, with its distance.
template <class Queue>
[[gnu::always_inline]] inline std::uint64_t graph_dijkstra(const GraphView& graph, std::uint32_t source,
                                                           Queue& frontier,
                                                           std::vector<Distance>& distances) {
  distances.assign(graph.node_count(), kUnreached);
  Distance* const distance = distances.data();
  std::uint64_t settled = 0;
  distance[source] = 0;
  frontier.push(Entry{0, source});
  while (!frontier.empty()) {
    const Entry here = frontier.top();
    frontier.pop();
    if (here.distance > distance[here.cell]) continue;
    settled += fingerprint(here);
    for (const Arc arc : graph.arcs_of(here.cell))
      detail::offer(frontier, distance, {here.distance + arc.cost, arc.head});
  }
  return settled;
}

}  // namespace gridbench::detail
