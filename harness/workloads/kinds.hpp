// The kinds of workload beyond grids, and turning a selection into workloads of any kind.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "io/format.hpp"
#include "workloads/selection.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

// Its name goes where a problem's does. It is either drawn, by family and size, or read from a file.
struct WorkloadKind {
  std::string_view name;
  std::string_view description;
  std::unique_ptr<LoadedWorkload> (*load)(const Kernel&, const Json& header);
  Workload (*read)(const InputFile&, std::uint64_t seed) = nullptr;
  Workload (*draw)(std::string_view family, std::size_t size, std::uint64_t seed) = nullptr;
  std::vector<FamilyName> families{};
  std::vector<std::size_t> usual_sizes{};
  std::size_t largest_size = 0;
};

std::span<const WorkloadKind> workload_kinds();

// Null for a grid problem.
const WorkloadKind* kind_named(std::string_view problem);

// Throws if a problem or family is unknown, or a size is too large for all of the problems.
void require_known_names(const Selection& selection);

// Every combination, by size, problem and family. What the selection leaves out is the kind's own or, for
// grids, `usual`'s; what that leaves out is all grid problems, or all families. A file replaces families and
// sizes.
std::vector<Workload> select_workloads(const Selection& selection, const Selection& usual,
                                       const InputFile& input, std::uint64_t seed);

// The input, and any file that it names.
std::vector<std::string> files_read(const Selection& selection, const InputFile& input);

// Throws, with the kernel's reason, if it is ruled out of them all.
void require_serves_one(const Kernel& kernel, const std::vector<Workload>& workloads);

}  // namespace gridbench
