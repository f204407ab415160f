// `bench`'s results for people.
#pragma once

#include <string>
#include <vector>

#include "results/bench_file.hpp"

namespace gridbench {

std::string failures_text(const WorkloadName& workload, const std::vector<KernelFailure>& failures);

// A table for each ranking, and a line for each failure.
std::string race_text(const RaceResult& race);

// The fastest kernel and the fastest general-purpose heap on each workload, in sentences.
std::string summary_text(const BenchResult& result);

}  // namespace gridbench
