#include "tasks/referee.hpp"

#include "reference/reference.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

struct IllegalTest : Error {
  using Error::Error;
};

// The task's own programs need only be right.
TaskLimits generous(TaskLimits limits) {
  return {30 + 10 * limits.cpu_seconds, 4096 + limits.megabytes, std::nullopt, false};
}

Error task_fault(const Task& task, const std::string& what, const Test& test, const Execution& run) {
  return Error("the task {} is at fault: its {}, on {}\ninput:\n{}{}{}", task.argument, what, test.label,
               excerpt(test.input, 300), run.errors.empty() ? "" : "\nstderr:\n", excerpt(run.errors, 1500));
}

double take_block_count(const fs::path& file) {
  std::uint64_t blocks = 0;
  if (!fs::exists(file)) return 0;
  read_file(file).copy(reinterpret_cast<char*>(&blocks), sizeof blocks);
  fs::remove(file);
  return static_cast<double>(blocks);
}

// Java and Node stop at a heap limit of their own, before ours.
bool ran_out_of_heap(const Execution& run) {
  const auto said = [&](std::string_view words) { return run.errors.find(words) != std::string::npos; };
  return run.verdict == Verdict::kRuntimeError &&
         (said("java.lang.OutOfMemoryError") || said("JavaScript heap out of memory"));
}

}  // namespace

std::size_t Attempt::suspect() const {
  const std::size_t cases = test->cases.size();
  if (verdict() != Verdict::kWrongAnswer) return cases - 1;
  const std::size_t lines = significant_lines(test->answer).size();
  return lines % cases == 0 ? wrong_line / (lines / cases) : 0;
}

Referee::Referee(const Task& task, int slots) : task_(task) {
  for (int slot = 0; slot < slots; ++slot)
    launchers_.emplace_back(folder_.path() / fmt::format("run-{}", slot));
  reference_ = build_for_task(task.reference, "reference");
  checker_ = build_for_task(task.checker, "checker");
  if (!checker_) return;
  const Program checker = checker_->program;
  const Shape shape = task.least_shape();
  const SharedTest probe =
      test_of("the smallest input", task.made_legal({Grid(shape.rows, shape.cols, task.high())}));
  // Whatever it makes of these, short of accepting both, is its own affair.
  const auto passes = [&](const char* output) {
    return run_checker(checker, *probe, output, 0).verdict == Verdict::kAccepted;
  };
  if (passes("") && passes("-987654321\n"))
    warn("the task's checker accepts nonsense and no output at all, so a pass means little");
}

Build Referee::build(const Source& source, const BuildOptions& options, TaskLimits of_task) {
  Launcher workshop(folder_.path() / fmt::format("build-{}", builds_++));
  if (!source.text) return build_source(source.path, of_task, options, workshop);
  const fs::path copy = workshop.folder() / source.path.filename();
  write_file(copy, *source.text);
  return build_source(copy, of_task, options, workshop);
}

std::optional<Build> Referee::build_for_task(const std::optional<Source>& source, const char* role) try {
  if (!source) return std::nullopt;
  const TaskLimits roomy = generous(limits());
  Build built = build(*source, {.megabytes = roomy.megabytes}, roomy);
  if (built.compiler_errors) throw Error("it does not compile:\n{}", *built.compiler_errors);
  return built;
} catch (const Error& error) {
  throw Error("the task {} is at fault, in \"answer.{}\": {}", task_.argument, role, error.what());
}

Solution Referee::solution_of(const Program& program, bool counts_blocks) {
  const auto run = [this, program, counts_blocks](const SharedTest& test, int slot, double stretch) {
    Program stretched = program;
    stretched.limits.cpu_seconds *= stretch;
    Attempt attempt{test, launchers_[slot].execute(stretched, test->input)};
    if (ran_out_of_heap(attempt.run)) attempt.run.verdict = Verdict::kMemoryLimit;
    attempt.work = counts_blocks ? take_block_count(launchers_[slot].folder() / kBlockCountFile)
                                 : attempt.run.cpu_seconds;
    return attempt;
  };
  return {program.limits, run, counts_blocks};
}

std::string Referee::answer_to(const Test& test, int slot) {
  if (!reference_) {
    std::vector<Distance> costs(test.cases.size());
    std::transform(test.cases.begin(), test.cases.end(), costs.begin(),
                   [&](const Grid& grid) { return reference_cost(task_.problem->rules, grid); });
    return answers_text(task_, costs);
  }
  const Execution run = launchers_[slot].execute(reference_->program, test.exact_input());
  if (run.verdict != Verdict::kAccepted) throw task_fault(task_, "reference " + run.ending, test, run);
  if (significant_lines(run.output).empty()) throw task_fault(task_, "reference printed nothing", test, run);
  return run.output;
}

SharedTest Referee::test_of(const std::string& label, std::vector<Grid> cases, int slot) try {
  std::string bytes = input_text(task_, cases);
  count_legal_cases(task_, bytes);
  return test_of({label, std::move(bytes), std::move(cases)}, slot);
} catch (const BadInput& bad) {
  throw IllegalTest("the task {} refuses its own test '{}': line {}: {}", task_.argument, label, bad.line,
                    bad.what());
}

SharedTest Referee::test_if_legal(const std::string& label, std::vector<Grid> cases, int slot) try {
  return test_of(label, std::move(cases), slot);
} catch (const IllegalTest&) {
  return nullptr;
}

SharedTest Referee::test_of(SavedInput saved, int slot) {
  throw_if_interrupted();
  Test test{
      std::move(saved.name), std::move(saved.cases), std::move(saved.bytes), {}, std::move(saved.tidied)};
  test.answer = answer_to(test, slot);
  return std::make_shared<const Test>(std::move(test));
}

Execution Referee::run_checker(Program checker, const Test& test, const std::string& output, int slot) {
  for (const auto& [name, bytes] :
       {std::pair{"given", &test.exact_input()}, {"output", &output}, {"answer", &test.answer}})
    write_file(checker.command.emplace_back(launchers_[slot].folder() / name), *bytes);
  return launchers_[slot].execute(checker, "");
}

std::optional<std::string> Referee::objection_to(const Test& test, const std::string& output, int slot) {
  if (!checker_) {
    if (significant_lines(test.answer) == significant_lines(output)) return std::nullopt;
    return "";
  }
  const Program& checker = checker_->program;
  const Execution run = run_checker(checker, test, output, slot);
  if (run.verdict == Verdict::kAccepted) return std::nullopt;
  if (run.verdict != Verdict::kRuntimeError || run.exit_status < 0 ||
      (run.exit_status >= kCheckerFailures.least && run.exit_status <= kCheckerFailures.most))
    throw task_fault(task_, "checker " + run.ending, test, run);
  // A script that breaks exits as one that rejects does.
  if (const Execution own = run_checker(checker, test, test.answer, slot); own.verdict != Verdict::kAccepted)
    throw task_fault(task_, "checker does not accept the task's own answer; it " + own.ending, test, own);
  const std::string words = run.output + run.errors;
  return excerpt(words.substr(0, words.find_last_not_of(" \r\n") + 1), 500);
}

Attempt Referee::attempt(const Solution& solution, const SharedTest& test, int slot, double stretch) {
  Attempt result = solution.run(test, slot, stretch);
  if (result.verdict() != Verdict::kAccepted) return result;
  const std::optional<std::string> objection = objection_to(*test, result.run.output, slot);
  if (!objection) return result;
  result.checker_says = *objection;
  result.run.verdict = Verdict::kWrongAnswer;
  const auto wanted = significant_lines(test->answer);
  const auto got = significant_lines(result.run.output);
  const auto differs = std::mismatch(wanted.begin(), wanted.end(), got.begin(), got.end()).first;
  result.wrong_line = std::min<std::size_t>(differs - wanted.begin(), wanted.size() - 1);
  return result;
}

Attempt Referee::attempt_alone(const Solution& solution, const SharedTest& test) {
  Attempt result = attempt(solution, test, 0, kWideMargin);
  Execution& run = result.run;
  const Limits limits = solution.limits;
  if (run.cpu_seconds > limits.cpu_seconds)
    run.ending = fmt::format("used more than {:g} s of CPU time", limits.cpu_seconds);
  else if (run.wall_seconds > limits.wall_seconds())
    run.ending = fmt::format("was still running after {:g} s on the clock", limits.wall_seconds());
  else
    return result;
  run.verdict = Verdict::kTimeLimit;
  return result;
}

bool timed_out_widely(const Attempt& attempt, Limits limits) {
  limits.cpu_seconds *= kWideMargin;
  return attempt.verdict() == Verdict::kTimeLimit &&
         (attempt.run.cpu_seconds >= limits.cpu_seconds || attempt.run.wall_seconds >= limits.wall_seconds());
}

}  // namespace gridbench
