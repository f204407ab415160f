#include "search/counterexample.hpp"

#include <fmt/format.h>

#include "smaller.hpp"

namespace gridbench {

std::optional<std::string> why_not_to_shrink(Referee& referee, const Solution& solution,
                                             const Attempt& failure) {
  if (failure.verdict() == Verdict::kTimeLimit && !timed_out_widely(failure, solution.limits)) {
    return fmt::format(
        "It ended within {:g} times the limit, after {:.2f} s of CPU time, so it may pass on a faster or "
        "quieter machine.",
        kWideMargin, failure.run.cpu_seconds);
  }
  const Test& test = *failure.test;
  if (test.tidied.empty()) return std::nullopt;
  const auto tidy = std::make_shared<const Test>(Test{test.label, test.cases, test.tidied, test.answer});
  if (referee.attempt(solution, tidy).verdict() != Verdict::kAccepted) return std::nullopt;
  return "It passes once the file is tidied: it trips on the spelling, such as a trailing space, a blank "
         "line or a carriage return.";
}

// What shrinks is the failing cases, before the task's corners and repeats are put in.
void shrink_attempt(Referee& referee, const Solution& solution, Attempt& failure, double seconds) {
  const Task& task = referee.task();
  const bool timed_out = failure.verdict() == Verdict::kTimeLimit;
  const auto least_side = static_cast<std::size_t>(std::min(task.input.rows.least, task.input.cols.least));
  const auto smaller = [&](const std::vector<Grid>& cases) {
    // Each try at a time-out is dear, so that keeps its values.
    return smaller_grid_lists(cases, failure.suspect(),
                              {task.input.square, least_side, task.low(), !timed_out});
  };
  const auto still_fails = [&](const std::vector<Grid>& cases) {
    std::vector<Grid> legal = task.made_legal(cases);
    if (legal == failure.test->cases) return true;
    const SharedTest test = referee.test_if_legal("a smaller form of the failing input", std::move(legal));
    if (!test) return false;
    Attempt attempt = timed_out ? referee.attempt_alone(solution, test) : referee.attempt(solution, test);
    if (timed_out ? !timed_out_widely(attempt, solution.limits) : attempt.verdict() != failure.verdict())
      return false;
    failure = std::move(attempt);
    return true;
  };
  shrink(failure.test->cases, smaller, still_fails, seconds);
}

}  // namespace gridbench
