#include "check/check.hpp"

#include <set>

#include "methods.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "workloads/kinds.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kUsualSize = 125;

struct PlannedStage {
  Stage stage;
  Workload workload;  // for one of a kind's own stages, it has only what stands for the whole kind
  bool incidental = false;
};

// Throws if a kernel that the selection names is ruled out of all that it selects.
std::vector<PlannedStage> plan_stages(Kernels table, const CheckOptions& options) {
  const Selection& selection = options.selection;
  require_known_names(selection);
  Selection with_workloads = selection;
  // A kind that has stages of its own needs no input.
  std::erase_if(with_workloads.problems, [&](const std::string& problem) {
    return selection.inputs.empty() && !draws_for(find_kind(problem), selection) && find_kind(problem).stages;
  });
  std::vector<Workload> served;
  if (selection.problems.empty() || !with_workloads.problems.empty())
    served = select_workloads(with_workloads, {.sizes = {kUsualSize}}, options.effort.seed);

  std::vector<PlannedStage> plan;
  std::set<const Kind*> selected;
  for (const std::string& problem : selection.problems) selected.insert(&find_kind(problem));
  for (const Workload& workload : served) {
    // A lone workload is tried in full, so that any fault that the other commands meet on it is found.
    const auto draw = [cases = workload.cases, lone = served.size() == 1](std::size_t, const Kernel&) {
      return cases(lone);
    };
    plan.push_back({{workload.name.text(), Stage::kWorkloadsTurn, 1, draw}, workload});
    selected.insert(workload.kind);
  }
  for (const Kind& kind : kinds()) {
    const auto brings_it = [&](const Kind* other) {
      return other == &kind || other->checked_with == kind.name;
    };
    if (!kind.stages || !selection.inputs.empty()) continue;
    if (!selection.problems.empty() && std::none_of(selected.begin(), selected.end(), brings_it)) continue;
    const std::string name(kind.name);
    const Workload whole{{name, "", ""}, nullptr, nullptr, kind.rules_out, &kind, {{name}}};
    if (!kind.draw || kind.draws_on_request) served.insert(served.begin(), whole);
    CheckEffort effort = options.effort;
    effort.incidental = !selected.contains(&kind);
    for (Stage& stage : kind.stages(effort)) plan.push_back({std::move(stage), whole, effort.incidental});
  }
  for (const std::string& kernel : selection.kernels) require_serves_one(find_kernel(table, kernel), served);
  std::stable_sort(plan.begin(), plan.end(),
                   [](const auto& one, const auto& other) { return one.stage.turn < other.stage.turn; });
  return plan;
}

// One kernel in one stage.
struct StageRun {
  CheckResult result;
  std::unique_ptr<Checker> checker;
  Batch batch{};

  void take_batch(bool last) {
    const Stopwatch clock;
    unless_interrupted([&] {
      result.failure = checker->try_cases(std::exchange(batch, {}));
      if (last && !result.failure) result.failure = checker->look_for_leaks();
    });
    result.inputs = checker->inputs();
    result.coverage = checker->coverage();
    result.refusal = checker->last_refusal();
    result.seconds += clock.seconds();
    if (last || result.failure) checker.reset();
  }
};

// Inputs are drawn here, on one thread, and then given to the kernels side by side.
void run_batch(const Stage& stage, std::size_t batch, std::vector<StageRun>& runs, int threads) {
  std::vector<StageRun*> work;
  for (StageRun& run : runs) {
    if (run.result.failure) continue;
    const Kernel& kernel = *run.result.kernel;
    const auto like = std::find_if(work.begin(), work.end(), [&](const StageRun* other) {
      return stage.shared_by(kernel, *other->result.kernel);
    });
    run.batch = like != work.end() ? (*like)->batch : stage.draw(batch, kernel);
    work.push_back(&run);
  }
  parallel_for(work.size(), threads,
               [&](std::size_t index, int) { work[index]->take_batch(batch + 1 == stage.batches); });
}

}  // namespace

std::vector<CheckResult> run_checks(Kernels table, const CheckOptions& options) {
  std::vector<const Kernel*> standing = select_kernels(table, options.selection.kernels);
  const std::vector<PlannedStage> plan = plan_stages(table, options);
  options.shard.require_some_of(plan.size(), "stage");
  for (const Kernel* kernel : standing) {
    if (const auto caution = caution_for(*kernel)) warn(*caution);
  }
  std::vector<CheckResult> results;
  Progress progress;
  for (std::size_t index = 0; index < plan.size() && !interrupted(); ++index) {
    const auto& [stage, workload, incidental] = plan[index];
    std::vector<StageRun> runs;
    for (const Kernel* kernel : standing) {
      if (!options.shard.owns(index) || workload.rules_out(*kernel)) continue;
      runs.push_back({{kernel, stage.name, workload.kind, workload.alone, incidental},
                      std::make_unique<Checker>(kernel->name, options.timeout_seconds)});
    }
    if (!runs.empty()) progress.show(fmt::format("check [{}/{}] {}", index + 1, plan.size(), stage.name));
    for (std::size_t batch = 0; batch < stage.batches && !interrupted(); ++batch)
      run_batch(stage, batch, runs, options.threads);
    for (StageRun& run : runs) {
      std::optional<Failure>& failure = run.result.failure;
      if (failure && failure->input) failure = shrunk(*failure, *run.result.kernel, options.timeout_seconds);
      if (failure) std::erase(standing, run.result.kernel);
      results.push_back(std::move(run.result));
    }
  }
  return results;
}

void require_work_done(const std::vector<CheckResult>& results, const CheckOptions& options) {
  const auto ran = [](const CheckResult& result) { return result.inputs > 0; };
  for (const CheckResult& refused : results) {
    const auto solved = [&](const CheckResult& result) {
      return result.kernel == refused.kernel && ran(result) &&
             (!result.incidental || !result.kernel->make_solver);
    };
    if (options.shard.count > 1 || options.selection.kernels.empty() || refused.refusal.empty() ||
        std::any_of(results.begin(), results.end(), solved))
      continue;
    throw Error("{} declines every {} that was tried: {}{}", refused.kernel->name, refused.kind->noun,
                refused.refusal,
                refused.kind->draw && !refused.kind->draws_on_request && options.selection.inputs.empty()
                    ? "; name a --size that it takes"
                    : "");
  }
  if (std::none_of(results.begin(), results.end(), ran))
    throw Error("nothing was checked: the selected kernels decline every input{}",
                options.shard.count > 1 ? " of this shard" : "");
}

}  // namespace gridbench
