#include "hunt/kernel_solution.hpp"

#include "support/json.hpp"
#include "workloads/grids/grids.hpp"

namespace gridbench {

KernelSolution::KernelSolution(const Task& task, const SearchOptions& options)
    : task_(task),
      kernel_(options.kernel),
      limits_(options.build.limits({kDefaultTimeoutSeconds, task.megabytes})),
      slots_(options.threads) {
  if (task.problem == nullptr)
    throw Error("kernels solve only the built-in problems, and the answers of {} come from a reference",
                task.argument);
  if (!task.is_plain())
    throw Error("kernels go from corner to corner and know no wall, unlike {}", task.argument);
  if (options.build.megabytes) throw Error("--memory-limit is for a SOURCE or a COMMAND; a kernel has none");
}

Solution KernelSolution::solution() {
  return {limits_, [this](const SharedTest& test, int slot, double stretch) {
            // A run that is to confirm something gets a fresh process, as a program's does.
            if (stretch > 1) slots_[slot].worker.reset();
            return run(test, slots_[slot]);
          }};
}

Attempt KernelSolution::run(const SharedTest& test, Slot& slot) {
  const double patience_seconds = kWideMargin * limits_.cpu_seconds;
  Attempt attempt{test, {}};
  Costs costs;
  try {
    slot.instances = without_answers(*task_.problem, {test->cases.begin(), test->cases.end()},
                                     Solving::kOneByOneWithLastSolver);
    if (slot.worker)
      slot.worker->reload();
    else
      slot.worker = std::make_unique<WorkerProcess>(Side{kernel_}, slot.instances, patience_seconds);
    while (costs.size() < test->cases.size()) {
      const Json reply = slot.worker->ask({{"audit", costs.size()}, {"timed", true}}, "", 0);
      costs.emplace_back(reply.at("answer").get<std::uint64_t>());
      attempt.work += reply.at("cpu_seconds").get<double>();
    }
    attempt.run.cpu_seconds = attempt.work;
    attempt.run.output = answers_text(task_, costs);
    if (attempt.work > limits_.cpu_seconds) attempt.run.verdict = Verdict::kTimeLimit;
  } catch (const Declined& reason) {
    slot.refusal = reason.what();
    attempt.work = 0;
    attempt.run.output = test->answer;
  } catch (const KernelFault& fault) {
    slot.worker.reset();
    const bool hung = fault.how == KernelFault::How::kHung;
    attempt.run.verdict = hung ? Verdict::kTimeLimit : Verdict::kRuntimeError;
    attempt.run.ending = fault.what();
    attempt.run.cpu_seconds = hung ? patience_seconds : 0;
  }
  return attempt;
}

void KernelSolution::throw_refusal() const {
  const auto refused =
      std::find_if(slots_.begin(), slots_.end(), [](const Slot& slot) { return !slot.refusal.empty(); });
  throw Error("{} declines the large inputs of {}, so there is nothing to hunt: {}", kernel_, task_.argument,
              refused == slots_.end() ? "" : refused->refusal);
}

}  // namespace gridbench
