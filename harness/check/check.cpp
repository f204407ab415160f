#include "check/check.hpp"

#include <algorithm>
#include <memory>

#include "check/counterexample.hpp"
#include "check/stages.hpp"
#include "kernel_table.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace gridbench {
namespace {

// One kernel in one stage. It keeps its worker to the stage's end.
struct StageRun {
  const Kernel* kernel;
  CheckResult result;
  std::unique_ptr<Checker> checker;

  void take(const Examination& examine, bool last) {
    const Stopwatch clock;
    unless_interrupted([&] {
      result.failure = examine(*checker);
      if (last && !result.failure) result.failure = checker->look_for_leaks();
    });
    result.inputs = checker->inputs();
    result.refusal = checker->last_refusal();
    result.seconds += clock.seconds();
    if (last || result.failure) checker.reset();
  }
};

// Inputs are drawn here, on one thread, and then given to the kernels side by side.
void run_batch(const Stage& stage, std::size_t batch, std::vector<StageRun>& runs, int threads) {
  std::vector<QueueLimits> distinct;
  std::vector<Examination> examinations;
  std::vector<std::pair<StageRun*, std::size_t>> work;
  for (StageRun& run : runs) {
    if (run.result.failure) continue;
    const QueueLimits limits = stage.goes_by_limits ? hooks_of(*run.kernel).limits : QueueLimits();
    add_new(distinct, limits);
    if (examinations.size() < distinct.size()) examinations.push_back(stage.prepare(batch, limits));
    work.emplace_back(&run, std::find(distinct.begin(), distinct.end(), limits) - distinct.begin());
  }
  parallel_for(work.size(), threads, [&](std::size_t index, int) {
    work[index].first->take(examinations[work[index].second], batch + 1 == stage.batches);
  });
}

void shrink(StageRun& run, double timeout_seconds) {
  auto& failure = run.result.failure;
  if (failure && failure->grid)
    failure = shrink_grids(*failure, run.kernel->name, *run.result.problem, timeout_seconds);
  else if (failure && failure->routes)
    failure = shrink_map(*failure, run.kernel->name, timeout_seconds);
  else if (failure && !failure->operations.list.empty())
    failure = shrink_operations(*failure, run.kernel->name, hooks_of(*run.kernel).limits, timeout_seconds);
}

}  // namespace

std::vector<CheckResult> run_checks(Kernels table, const CheckOptions& options) {
  std::vector<const Kernel*> standing = select_kernels(table, options.selection.kernels);
  const std::vector<Stage> stages = plan_stages(table, options);
  options.shard.require_some_of(stages.size(), "stage");
  std::vector<CheckResult> results;
  Progress progress;
  for (std::size_t index = 0; index < stages.size() && !interrupted(); ++index) {
    const Stage& stage = stages[index];
    std::vector<StageRun> runs;
    for (const Kernel* kernel : standing) {
      if (!options.shard.owns(index) || stage.rules_out(*kernel)) continue;
      runs.push_back({kernel,
                      {kernel->name, stage.name, stage.problem, stage.repeat},
                      std::make_unique<Checker>(kernel->name, options.timeout_seconds)});
      runs.back().result.repeat.kernels = {kernel->name};
      runs.back().result.lazy = !hooks_of(*kernel).has_decrease_key;
    }
    if (!runs.empty()) progress.show(fmt::format("check [{}/{}] {}", index + 1, stages.size(), stage.name));
    for (std::size_t batch = 0; batch < stage.batches && !interrupted(); ++batch)
      run_batch(stage, batch, runs, options.threads);
    for (StageRun& run : runs) {
      shrink(run, options.timeout_seconds);
      if (run.result.failure) std::erase(standing, run.kernel);
      results.push_back(std::move(run.result));
    }
  }
  return results;
}

void require_work_done(const std::vector<CheckResult>& results, const CheckOptions& options) {
  const auto ran = [](const CheckResult& result) { return result.inputs > 0; };
  for (const std::string& kernel :
       options.shard.count == 1 ? options.selection.kernels : std::vector<std::string>()) {
    const auto solved = [&](const CheckResult& result) {
      return result.kernel == kernel && ran(result) && result.stage != kQueueStage &&
             (result.stage != kSmallMapsStage || contains(options.selection.problems, kMapKind));
    };
    if (std::any_of(results.begin(), results.end(), solved)) continue;
    for (const CheckResult& result : results) {
      if (result.kernel == kernel && !result.refusal.empty())
        throw Error(
            "{} declines every {} that was tried: {}{}", kernel, result.problem != nullptr ? "grid" : "input",
            result.refusal,
            result.problem != nullptr && options.input.path.empty() ? "; name a --size that it takes" : "");
    }
  }
  if (std::none_of(results.begin(), results.end(), ran))
    throw Error("nothing was checked: the selected kernels decline every input{}",
                options.shard.count > 1 ? " of this shard" : "");
}

}  // namespace gridbench
