// A scenario's queries as a workload. An instance is one query, and its answer is the route's length.
#pragma once

#include "io/format.hpp"
#include "maps/map_solver.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

inline constexpr const char* kMapKind = "map";

// Among a kernel's counts.
inline constexpr const char* kPrepareSeconds = "prepare_seconds";
inline constexpr const char* kPreparedBytes = "prepared_bytes";

struct MapCase {
  Map map;
  Neighbours neighbours;
  std::vector<Query> queries;
  std::vector<std::optional<Length>> lengths;  // the reference's
};

MapCase solved_case(Map map, Neighbours neighbours, std::vector<Query> queries);
Instances instances_of(const MapCase& routes);
std::optional<Length> length_of_answer(Answer answer);

// The reference is held to the published lengths of the queries that are used: a difference is an Error.
Workload map_workload(const InputFile& input, std::uint64_t seed);

// The map that map_workload would read.
std::string map_file_of(const InputFile& input);

std::unique_ptr<LoadedWorkload> load_map(const Kernel& kernel, const Json& header);

}  // namespace gridbench
