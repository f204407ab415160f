#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "check/checker.hpp"
#include "io/format.hpp"
#include "workloads/selection.hpp"
#include "workloads/shard.hpp"

namespace gridbench {

struct CheckOptions {
  Selection selection{};
  InputFile input{};
  std::size_t cases = 400;
  std::uint64_t seed = 1;
  std::size_t queue_entries = 1'100'000;
  double timeout_seconds = kDefaultTimeoutSeconds;
  Shard shard{};
  int threads = 1;
};

// One kernel in one stage.
struct CheckResult {
  std::string kernel;
  std::string stage;
  const ProblemSpec* problem;  // null unless the stage's inputs are grids
  Selection repeat;            // the narrowest selection that runs this stage
  double seconds = 0;
  std::size_t inputs = 0;
  std::string refusal{};  // why it declined an input, if it did
  std::optional<Failure> failure{};
  bool lazy = false;  // its queue has no decrease_key
};

// A kernel's first failure ends its checks, and is shrunk. Ctrl-C ends them all, and what was found is kept.
std::vector<CheckResult> run_checks(Kernels table, const CheckOptions& options);

// Throws if nothing was checked, or nothing of a kernel that was asked for by name.
void require_work_done(const std::vector<CheckResult>& results, const CheckOptions& options);

}  // namespace gridbench
