#pragma once

#include <string>
#include <vector>

#include "io/format.hpp"
#include "workloads/selection.hpp"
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

// `suite` is quick, full or a file, which a selection narrows. Without a suite a selection stands alone, with
// or without an input, and without any of these the suite is quick. `threads`, if given, replaces the
// suite's.
std::vector<Contest> plan_contests(Kernels table, const std::string& suite, const Selection& selection,
                                   const InputFile& input, const std::vector<int>& threads,
                                   std::uint64_t seed);

}  // namespace gridbench
