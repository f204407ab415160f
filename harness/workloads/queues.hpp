// A queue on its own as a workload: a pattern or a trace. Its instances are stretches of one list of
// operations.
#pragma once

#include "io/format.hpp"
#include "operation_list.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

std::vector<FamilyName> pattern_names();
Workload pattern_workload(std::string_view family, std::size_t entries, std::uint64_t seed);
Workload trace_workload(const InputFile& input, std::uint64_t seed);
std::unique_ptr<LoadedWorkload> load_operations(const Kernel& kernel, const Json& header);

std::optional<std::string> why_no_queue(const Kernel& kernel);

Json demands_json(const Demands& demands);

// The bounds to make the kernel's queue with. Throws Declined if the demands are beyond its limits.
QueueBounds bounds_for(const Kernel& kernel, const Json& demands);

}  // namespace gridbench
