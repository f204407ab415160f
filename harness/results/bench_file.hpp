// `bench`'s results as Google Benchmark's JSON, with rankings and failures added.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "measure/budget.hpp"
#include "results/context.hpp"
#include "results/ranking.hpp"
#include "workloads/shard.hpp"

namespace gridbench {

struct TimedRace {
  RaceResult result;
  Budget budget;  // a benchmark's name holds it
};

struct BenchResult {
  RunInfo run;
  Shard shard;
  double threshold_percent;
  std::vector<TimedRace> races{};
  std::map<std::string, KernelBuild> builds{};  // of the kernels that were started
  std::vector<std::string> warnings{};
  bool complete = false;
};

std::string bench_json(const BenchResult& result, std::span<const Kernel> table);

}  // namespace gridbench
