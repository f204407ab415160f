// A queue on its own as a workload: a pattern or a trace. Its instances are stretches of one list of
// operations.
#pragma once

#include "methods.hpp"
#include "operation_list.hpp"
#include "workloads/kinds.hpp"

namespace gridbench {

Kind queue_kind();
Kind trace_kind();

// The whole list as one instance, which only an audit answers.
Instances audited_list(const Operations& operations);

// The list must end with the queue empty.
Instances timed_list(std::string_view problem, const Operations& operations);

std::unique_ptr<LoadedWorkload> load_operations(const Kernel& kernel, const Json& header,
                                                Connection& connection);

// A case for each that is not empty.
Batch list_cases(std::vector<Operations> lists);

// Holds a queue to a list pop by pop, since a broken heap can still give right distances. It says what the
// queue did wrong, and at which operation; or nothing.
std::optional<std::string> hold_to_model(const detail::QueueMethod& method, QueueBounds bounds,
                                         std::span<const Operation> operations,
                                         const std::function<void()>& still_alive);

// Short lists, from rapidcheck's state machine.
std::vector<Operations> machine_lists(const QueueLimits& limits, Draws draws);

inline constexpr std::size_t kSizeSweepParts = 12;

// Part `part` of a sweep that holds the queue at every size to 1,100, and around each larger power of two up
// to `most_entries`. `effort` scales how often it pops at each size.
std::vector<Operations> size_sweep(const QueueLimits& limits, std::size_t part, std::size_t effort,
                                   std::size_t most_entries, std::uint64_t seed);

std::optional<std::string> why_no_queue(const Kernel& kernel);

Json demands_json(const Demands& demands);

// The bounds to make the kernel's queue with. Throws Declined if the demands are beyond its limits.
QueueBounds bounds_for(const Kernel& kernel, const Json& demands);

}  // namespace gridbench
