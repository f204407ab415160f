// What `check` does, in order.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "check/check.hpp"

namespace gridbench {

inline constexpr const char* kQueueStage = "queue";
inline constexpr const char* kSmallMapsStage = "map/small";

using Examination = std::function<std::optional<Failure>(Checker&)>;

struct Stage {
  std::string name;
  const ProblemSpec* problem;  // null unless its inputs are grids
  Selection repeat;
  std::function<std::optional<std::string>(const Kernel&)> rules_out;
  std::size_t batches;

  // Draws a batch for all the kernels to share, or all that have these limits if it goes by them.
  std::function<Examination(std::size_t batch, const QueueLimits&)> prepare;
  bool goes_by_limits = false;
};

// The stages whose failures are easiest to read come first. They refer to `options`. Throws if a kernel that
// it names is ruled out of all the workloads.
std::vector<Stage> plan_stages(Kernels table, const CheckOptions& options);

}  // namespace gridbench
