#include "workloads/graphs.hpp"

#include <algorithm>

#include "io/dimacs.hpp"
#include "kernel_table.hpp"
#include "process/shared_bytes.hpp"
#include "random.hpp"
#include "reference/reference.hpp"
#include "support/json.hpp"
#include "workloads/queues.hpp"

namespace gridbench {
namespace {

// The tail of a random arc, so that no search ends where it starts.
std::uint32_t random_source(const Graph& graph, Random& random) {
  const std::uint32_t arc = random.below(graph.arcs.size());
  return static_cast<std::uint32_t>(std::upper_bound(graph.starts.begin(), graph.starts.end(), arc) -
                                    graph.starts.begin() - 1);
}

Instances instances_of(const Graph& graph, const std::string& file, std::uint64_t seed) {
  const detail::GraphView view = graph.view();
  const std::size_t work = view.node_count() + view.arcs.size();
  const auto shared = std::make_shared<SharedBytes>(
      std::initializer_list{std::as_bytes(view.starts), std::as_bytes(view.arcs)});
  Instances instances{
      .shared = shared, .most_units = static_cast<double>(work), .style = {"source", "node", true}};
  Demands demands{{view.node_count(), graph.largest_cost}};
  std::vector<std::uint32_t> sources;
  for (Random random(seed); sources.size() < std::clamp<std::size_t>(2'000'000 / work, 2, 64);) {
    const auto reach = graph_distances(view, sources.emplace_back(random_source(graph, random)));
    if (!reach)
      throw Error("{}: a path from node {} costs more than 32 bits hold; scale the costs down", file,
                  sources.back() + 1);
    Answer& answer = instances.answers.emplace_back(0);
    for (std::uint32_t node = 0; node < view.node_count(); ++node) {
      if (reach->distances[node] == detail::kUnreached) continue;
      answer += detail::fingerprint({reach->distances[node], node});
      ++instances.mean_units;
    }
    demands.largest_distance = std::max(demands.largest_distance, reach->largest_offer);
  }
  instances.mean_units /= static_cast<double>(sources.size());
  instances.header = std::make_shared<Json>(Json{{"problem", "graph"},
                                                 {"shared", shared->path()},
                                                 {"arcs", view.arcs.size()},
                                                 {"sources", sources},
                                                 {"demands", demands_json(demands)}});
  return instances;
}

class LoadedGraph final : public LoadedWorkload {
 public:
  LoadedGraph(const Kernel& kernel, const Json& header)
      : search_(hooks_of(kernel).search_graph),
        bounds_(bounds_for(kernel, header.at("demands"))),
        mapped_(header.at("shared")),
        graph_{mapped_.take<std::uint32_t>(bounds_.cell_count + 1),
               mapped_.take<detail::Arc>(header.at("arcs")), bounds_.largest_step},
        sources_(header.at("sources").get<std::vector<std::uint32_t>>()) {}

  std::size_t slots() const override { return sources_.size(); }
  Answer solve(std::size_t slot, int /*thread*/) override {
    return search_(graph_, sources_[slot], distances_);
  }
  bool prime() override {
    distances_.resize(graph_.node_count());
    return true;
  }

 private:
  decltype(detail::KernelHooks::search_graph) search_;
  QueueBounds bounds_;
  MappedBytes mapped_;
  detail::GraphView graph_;
  std::vector<std::uint32_t> sources_;
  std::vector<Distance> distances_;
};

}  // namespace

Workload graph_workload(const InputFile& input, std::uint64_t seed) {
  const Graph graph = read_dimacs(LineSource::open_gzip_or_plain(input.path));
  return {{"graph", "input", std::to_string(graph.view().node_count())},
          [instances = instances_of(graph, input.path, seed)] { return instances; },
          why_no_queue};
}

std::unique_ptr<LoadedWorkload> load_graph(const Kernel& kernel, const Json& header) {
  return std::make_unique<LoadedGraph>(kernel, header);
}

}  // namespace gridbench
