#include "judge/judge.hpp"

#include <fmt/format.h>

#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace gridbench {
namespace {

Mark mark_of(const Attempt& attempt) {
  return {attempt.verdict(), attempt.run.cpu_seconds, attempt.run.megabytes, attempt.checker_says};
}

// Until one is beyond doubt. Running the rest again would cost much, and change no solution's verdict.
void confirm_time_outs(Referee& referee, Submission& submission, const std::vector<ListedTest>& tests,
                       Progress& progress) {
  const Solution solution = referee.solution_of(submission.build.program);
  for (std::size_t index = 0; index < submission.marks.size(); ++index) {
    if (submission.marks[index].verdict != Verdict::kTimeLimit) continue;
    progress.show(fmt::format("judge {} alone on {}", submission.source, tests[index].name));
    const Attempt again = referee.attempt_alone(solution, tests[index].make(referee, 0));
    submission.marks[index] = mark_of(again);
    if (timed_out_widely(again, solution.limits)) return;
  }
}

}  // namespace

Scoreboard judge(Referee& referee, const std::vector<std::string>& sources, const BuildOptions& options,
                 const std::vector<ListedTest>& tests) {
  Scoreboard board{referee.task().name, options.limits(referee.limits()).cpu_seconds};
  for (const ListedTest& test : tests) board.tests.push_back(test.name);
  Progress progress;
  for (const std::string& source : sources) {
    progress.show("judge compiling " + source);
    Submission& submission =
        board.submissions.emplace_back(Submission{source, referee.build({source}, options)});
    if (!submission.build.compiler_errors) submission.marks.resize(tests.size());
  }
  parallel_for(tests.size(), referee.slots(), [&](std::size_t index, int slot) {
    progress.show(fmt::format("judge [{}/{}] {}", index + 1, tests.size(), tests[index].name));
    const SharedTest test = tests[index].make(referee, slot);
    for (Submission& submission : board.submissions) {
      if (!submission.marks.empty())
        submission.marks[index] =
            mark_of(referee.attempt(referee.solution_of(submission.build.program), test, slot));
    }
  });
  for (Submission& submission : board.submissions) confirm_time_outs(referee, submission, tests, progress);
  return board;
}

}  // namespace gridbench
