// A setter's two commands: `judge` and `validate`.
#include "judge/judge.hpp"

#include "cli/commands.hpp"
#include "judge/package.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "tasks/task_file.hpp"

namespace gridbench {

int run_command(const Invocation& /*invocation*/, const JudgeFlags& flags) {
  const Task task = find_task(flags.task);
  for (const std::string& source : flags.sources)
    is_c_or_cpp(source);  // throws now for a file that is no source
  if (!flags.package.empty()) require_room_for_package(flags.package);
  const std::vector<ListedTest> tests =
      list_tests(task, flags.tests, flags.no_saved ? "" : kFailureFolder, flags.seed);
  std::vector<std::string> inputs = files_of(tests);
  for (const auto& more : {task.files(), flags.sources})
    inputs.insert(inputs.end(), more.begin(), more.end());
  Outputs outputs({inputs, {flags.json}, flags.package});

  Referee referee(task, granted_threads(flags.threads.value_or(default_threads())));
  const Scoreboard board = judge(referee, flags.sources, flags.build, tests);
  bool packed = false;
  outputs.attempt([&] {
    if (flags.package.empty()) return;
    write_package(flags.package, referee, tests, board);
    packed = true;
  });
  outputs.write(flags.json, board.json());
  outputs.say(board.text() +
              (packed
                   ? printable(fmt::format(
                         "Wrote the package to {}; fill in its statement and problem.yaml.\n", flags.package))
                   : ""));
  const auto passed = [](const Submission& submission) { return submission.verdict() == Verdict::kAccepted; };
  return outputs.finish(
      std::all_of(board.submissions.begin(), board.submissions.end(), passed) ? kExitOk : kExitFinding);
}

int run_command(const Invocation& /*invocation*/, const ValidateFlags& flags) {
  const Task task = find_task(flags.task);
  std::vector<std::string> inputs = task.files();
  inputs.push_back(flags.file);
  Outputs outputs({inputs});
  outputs.say(fmt::format("valid: {}\n", counted(validate_file(task, flags.file), "case")));
  return kExitOk;
}

}  // namespace gridbench
