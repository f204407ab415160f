#include "bench/bench.hpp"

#include <algorithm>
#include <set>

#include "bench/race.hpp"
#include "kernel_table.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "workloads/suite.hpp"

namespace gridbench {
namespace {

Budget budget_for(const BenchOptions& options, const Instances& instances, std::size_t sides) {
  const double round_seconds = options.min_seconds * static_cast<double>(sides);
  Budget budget{options.min_seconds, kFewestSamples, kMostSamples,
                std::max(40 * options.min_seconds, 8 * round_seconds)};
  if (instances.mean_units > 1e6)
    budget = {options.min_seconds, kFewestLargeSamples, kFewestSamples, 70 * round_seconds};
  if (options.repetitions > 0) budget.least_samples = budget.most_samples = options.repetitions;
  // A queue that lives from turn to turn must fill the cache again after all the others.
  if (instances.style.one_list && instances.all_units() > 1e6) budget.turn_seconds = 0.05;
  return budget;
}

class Bench {
 public:
  Bench(Kernels table, const BenchOptions& options, BenchResult& result)
      : options_(options),
        baseline_(options.baseline.empty() ? nullptr : &find_kernel(table, options.baseline)),
        result_(result) {}

  void run(const Contest& contest, const std::string& place) {
    const std::string name = contest.workload.name.text();
    progress_.show(fmt::format("bench {} {}: verifying", place, name));
    const Instances instances = contest.workload.make();
    const std::vector<Side> sides = sides_of(contest);
    const Budget budget = budget_for(options_, instances, sides.size());
    Sampler sampler(sides, instances.answers.size(), rig_for(instances, options_.timeout_seconds),
                    options_.run.seed);
    sampler.try_out(budget);
    progress_.show(fmt::format("bench {} {}: timing", place, name));
    sampler.sample(budget);
    progress_.clear();

    for (const Entrant& entrant : sampler.entrants()) take_note(entrant, name);
    warn_of_idle_threads(sampler.entrants(), name);
    const RaceResult race =
        rank_entrants({contest.workload.name, instances.extent(), instances.mean_units, instances.style},
                      sampler.entrants(), baseline_ != nullptr ? baseline_->name : kBaselineKernel,
                      options_.threshold_percent / 100);
    for (const Ranking& ranking : race.rankings) {
      if (baseline_ != nullptr && ranking.baseline != baseline_->name)
        warn_once(fmt::format("{} has no time on {}, so the fastest kernel is the baseline there",
                              baseline_->name, name));
    }
    result_.races.push_back({race, budget});
    result_.warnings = build_warnings(result_.builds);
    for (const std::string& warning : result_.warnings) warn_once(warning);
    result_.warnings.insert(result_.warnings.end(), thread_warnings_.begin(), thread_warnings_.end());
  }

  void require_work_done() const {
    for (const auto& [kernel, reason] : declines_) {
      const bool asked_for = contains(options_.selection.kernels, kernel);
      if (ran_.empty() || (asked_for && !ran_.contains(kernel) && options_.shard.count == 1))
        throw Error("{}; it takes no workload of the selection", reason);
    }
  }

 private:
  std::vector<Side> sides_of(const Contest& planned) {
    Contest contest{planned.workload, {}};
    for (const auto [kernel, wanted] : planned.starters) {
      contest.enter(*kernel, really(wanted));
      if (baseline_ != nullptr) contest.enter(*baseline_, really(wanted));
    }
    std::vector<Side> sides;
    sides.reserve(contest.starters.size());
    for (const auto [kernel, threads] : contest.starters)
      sides.push_back({.kernel = kernel->name, .threads = threads});
    return sides;
  }

  int really(int wanted) {
    const auto [granted, is_new] = granted_.try_emplace(wanted);
    if (is_new) granted->second = granted_threads(wanted);
    if (is_new && granted->second != wanted) {
      warn_once(thread_warnings_.emplace_back(fmt::format("OpenMP gives {} where {} were asked for",
                                                          counted(granted->second, "thread"), wanted)));
    }
    return granted->second;
  }

  void take_note(const Entrant& entrant, const std::string& workload) {
    const std::string& kernel = entrant.side.kernel;
    if (!entrant.build.compiler.empty()) result_.builds[kernel] = entrant.build;
    if (entrant.declined)
      warn_once(declines_[kernel] = fmt::format("{} declines {}: {}", kernel, workload, *entrant.declined));
    else
      ran_.insert(kernel);
  }

  // Threads are timed on the wall clock, so other work on the machine counts against them.
  void warn_of_idle_threads(const std::vector<Entrant>& entrants, const std::string& workload) {
    constexpr double kLeastShare = 0.7;
    std::map<int, Reading> totals;
    for (const Entrant& entrant : entrants) {
      for (const Sample& sample : entrant.samples) {
        totals[entrant.side.threads].cpu += sample.total(&Reading::cpu);
        totals[entrant.side.threads].wall += sample.total(&Reading::wall);
      }
    }
    for (const auto& [threads, total] : totals) {
      if (threads == 1 || total.cpu >= kLeastShare * threads * total.wall || !idle_.insert(threads).second)
        continue;
      warn_once(thread_warnings_.emplace_back(
          fmt::format("{} threads kept only {:.1f} CPUs busy, first on {}. If the machine had other work, "
                      "or has fewer CPUs, times on {} threads are too long",
                      threads, total.cpu / total.wall, workload, threads)));
    }
  }

  void warn_once(const std::string& warning) {
    if (!warned_.insert(warning).second) return;
    progress_.clear();
    warn(warning);
  }

  const BenchOptions& options_;
  const Kernel* baseline_;
  BenchResult& result_;
  Progress progress_;
  std::map<int, int> granted_;
  std::set<int> idle_;                           // thread counts that were warned of
  std::map<std::string, std::string> declines_;  // each kernel's last
  std::set<std::string> ran_;
  std::set<std::string> warned_;
  std::vector<std::string> thread_warnings_;
};

}  // namespace

void bench(Kernels table, const BenchOptions& options, BenchResult& result,
           const std::function<void()>& on_race) {
  const std::vector<Contest> contests = plan_contests(table, options.suite, options.selection, options.input,
                                                      options.threads, options.run.seed);
  options.shard.require_some_of(contests.size(), "workload");
  result = {options.run, options.shard, options.threshold_percent};
  Bench bench(table, options, result);
  for (std::size_t index = 0; index < contests.size(); ++index) {
    if (!options.shard.owns(index)) continue;
    bench.run(contests[index], fmt::format("[{}/{}]", index + 1, contests.size()));
    result.complete = index + options.shard.count >= contests.size();
    on_race();
  }
  bench.require_work_done();
}

}  // namespace gridbench
