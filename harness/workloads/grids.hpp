// Grids as a workload, at both ends of a worker's socket.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "workloads/selection.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

// Grids from consecutive seeds, too many for the branch predictor to learn.
Workload family_workload(const ProblemSpec& problem, const Family& family, std::size_t size,
                         std::uint64_t seed);

// A user's grids. The family is `input`, and the size is the largest grid's.
Workload input_workload(const ProblemSpec& problem, const std::shared_ptr<const std::vector<Grid>>& grids);

// For a worker that is then sent grids one at a time.
Instances no_grids(const ProblemSpec& problem);

// A grid travels as [rows, cols] and then its values.
Json shape_of(const Grid& grid);
std::string_view bytes_of(const Grid& grid);
Grid read_grid(const Json& shape, const ReadBytes& read);

// Throws Declined.
std::unique_ptr<LoadedWorkload> load_grids(const Kernel& kernel, const Json& header, const ReadBytes& read,
                                           int threads);

}  // namespace gridbench
