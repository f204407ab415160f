// A user's graph as a workload: from each of some seeded sources, the distance of every node.
#pragma once

#include "io/format.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

Workload graph_workload(const InputFile& input, std::uint64_t seed);
std::unique_ptr<LoadedWorkload> load_graph(const Kernel& kernel, const Json& header);

}  // namespace gridbench
