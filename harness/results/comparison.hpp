// What `compare` found.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "measure/measurement.hpp"
#include "measure/statistics.hpp"
#include "results/context.hpp"

namespace gridbench {

// The chance that any interval of a comparison misses its true ratio.
inline constexpr double kCompareRisk = 0.01;

enum class Metric { kTime, kInstructions };

struct ComparedCase {
  WorkloadName workload;
  Comparison verdict = Comparison::kWrong;
  std::optional<Interval> interval{};    // a wrong candidate gets none
  std::vector<Measurement> sides{};      // the base, then the candidate
  std::array<double, 2> instructions{};  // likewise, if they are the metric
  std::string note{};                    // why the figures are less sure than usual
};

struct SkippedCase {
  WorkloadName workload;
  std::string by;  // "base", "candidate" or "both"
  std::string reason;
};

struct CompareResult {
  std::string base;
  std::string candidate;
  std::string base_program;  // empty for this one
  double threshold_percent;
  double seconds;  // for each workload
  RunInfo run;
  Metric metric;

  Comparison verdict = Comparison::kEquivalent;
  bool complete = true;
  std::vector<ComparedCase> cases{};
  std::vector<SkippedCase> declined{};
  std::string fault{};  // why the candidate is wrong
  std::string error{};  // what ended the run early, unless the user did
  std::array<KernelBuild, 2> builds{};
  std::vector<std::string> warnings{};
};

std::string comparison_text(const CompareResult& result);
std::string comparison_markdown(const CompareResult& result);
std::string comparison_json(const CompareResult& result, std::span<const Kernel> table);

}  // namespace gridbench
