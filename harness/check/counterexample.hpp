// From a failure to the smallest input that fails in the same way. One that does not repeat stands as it was
// seen.
#pragma once

#include <algorithm>
#include <string>

#include "check/checker.hpp"

namespace gridbench {

inline constexpr double kShrinkSeconds = 5;

// For a try while shrinking. It takes a slow solve for a hang, so a hang must be confirmed afterwards.
inline double hasty_timeout(const Failure& failure, double timeout_seconds) {
  return std::min(timeout_seconds, failure.fault.kind == KernelFault::Kind::kHung ? 0.2 : 2);
}

Failure shrink_grids(Failure failure, const std::string& kernel, const ProblemSpec& problem,
                     double timeout_seconds);
Failure shrink_map(Failure failure, const std::string& kernel, double timeout_seconds);
Failure shrink_operations(Failure failure, const std::string& kernel, const QueueLimits& limits,
                          double timeout_seconds);

}  // namespace gridbench
