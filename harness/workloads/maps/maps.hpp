// A scenario's queries as a workload. An instance is one query, and its answer is the route's length.
#pragma once

#include "maps/map_solver.hpp"
#include "workloads/kinds.hpp"

namespace gridbench {

inline constexpr const char* kMapKind = "map";

// Among a kernel's counts.
inline constexpr const char* kPrepareSeconds = "prepare_seconds";
inline constexpr const char* kPreparedBytes = "prepared_bytes";

Kind map_kind();

struct SolvedRoutes {
  Map map;
  Neighbours neighbours;
  std::vector<Query> queries;
  std::vector<std::optional<Length>> lengths;  // the reference's
};

SolvedRoutes solved_routes(Map map, Neighbours neighbours, std::vector<Query> queries);
Instances instances_of(const SolvedRoutes& routes);
std::unique_ptr<LoadedWorkload> load_map(const Kernel& kernel, const Json& header, Connection& connection);

SharedCase map_case(SolvedRoutes routes);

// Small maps with walls and water, with a few queries each.
std::vector<Stage> small_map_stages(const CheckEffort& effort);

}  // namespace gridbench
