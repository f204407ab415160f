// What each command runs, unless the user says otherwise.
#pragma once

#include <string>
#include <vector>

#include "workloads/side.hpp"
#include "workloads/workload.hpp"

namespace gridbench {

// A workload with all that runs on it. It is never split, since only times from one machine compare.
struct Contest {
  Workload workload;
  std::vector<Side> sides;

  // Once, and only if the kernel is not ruled out.
  void enter(const Kernel& kernel, int threads);
};

// The first is the default.
std::vector<std::string> built_in_suites();

// `suite` is quick, full or a file, which a selection narrows. Without a suite a selection stands alone, and
// without either the suite is quick. `threads`, if given, replaces the suite's.
std::vector<Contest> plan_contests(Kernels table, const std::string& suite, Selection selection,
                                   const std::vector<int>& threads, std::uint64_t seed);

// The usual workloads of `compare` and `profile`, with whatever the selection names put in place of theirs.
std::vector<Workload> gate_workloads(const Selection& asked, const Kernel& candidate, std::uint64_t seed,
                                     bool for_pauses);
std::vector<Workload> profile_workloads(Kernels table, const Selection& selection, std::uint64_t seed);

}  // namespace gridbench
