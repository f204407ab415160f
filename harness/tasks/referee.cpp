#include "tasks/referee.hpp"

#include "io/line_source.hpp"
#include "support/error.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "tasks/spots.hpp"
#include "tasks/steering.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostGeneratedBytes = std::size_t{128} << 20U;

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
  reference_ = build_for_task(task.reference, "answer.reference");
  checker_ = build_for_task(task.checker, "answer.checker");
  validator_ = build_for_task(task.validator, "validator");
  generator_ = build_for_task(task.generator, "generator");
  if (!checker_) return;
  const Program checker = checker_->program;
  const Shape shape = task.least_shape();
  const SharedTest probe =
      test_if_legal("the smallest input", task.made_legal({Grid(shape.rows, shape.cols, task.high())}));
  // Whatever it makes of these, short of accepting both, is its own affair.
  const auto passes = [&](const char* output) {
    return run_checker(checker, *probe, output, 0).verdict == Verdict::kAccepted;
  };
  if (probe && passes("") && passes("-987654321\n"))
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
  throw Error("the task {} is at fault, in \"{}\": {}", task_.argument, role, error.what());
}

Solution Referee::solution_of(const Program& program, bool counts_blocks) {
  const auto run = [this, program, counts_blocks](const SharedTest& test, int slot, double stretch) {
    Program stretched = program;
    stretched.limits.cpu_seconds *= stretch;
    Attempt attempt{test, run_on(stretched, test->input, slot)};
    if (ran_out_of_heap(attempt.run)) attempt.run.verdict = Verdict::kMemoryLimit;
    attempt.work = counts_blocks ? take_block_count(launchers_[slot].folder() / kBlockCountFile)
                                 : attempt.run.cpu_seconds;
    return attempt;
  };
  return {program.limits, run, counts_blocks};
}

// Each run has an empty folder for its files. A reference may use the standard streams instead.
Execution Referee::run_on(Program program, const std::string& input, int slot, bool is_reference) {
  Launcher& launcher = launchers_[slot];
  if (task_.input_file.empty() && task_.output_file.empty()) return launcher.execute(program, input);
  const fs::path folder = launcher.folder() / "files";
  fs::remove_all(folder);
  fs::create_directory(folder);
  program.folder = folder;
  if (!task_.input_file.empty()) write_file(folder / task_.input_file, input);
  Execution run = launcher.execute(program, is_reference || task_.input_file.empty() ? input : "");
  const fs::path output = folder / task_.output_file;
  if (!fs::is_regular_file(output)) {
    if (!is_reference && !task_.output_file.empty()) run.output.clear();
  } else if (fs::file_size(output) <= kMostOutputBytes) {
    run.output = read_file(output);
  } else if (run.verdict != Verdict::kTimeLimit) {
    run.verdict = Verdict::kOutputLimit;
    run.ending = fmt::format("wrote more than {} MB to {}", kMostOutputBytes >> 20U, task_.output_file);
  }
  return run;
}

std::string Referee::answer_to(const Test& test, int slot) {
  throw_if_interrupted();
  if (!reference_) {
    Costs costs(test.cases.size());
    std::ranges::transform(test.cases, costs.begin(), [&](const Board& board) -> Costs::value_type {
      if (task_.is_plain()) return reference_cost(task_.problem->rules, board);
      const std::optional<TripPath> trip = best_trip(task_, board);
      return trip ? std::optional(trip->cost) : std::nullopt;
    });
    return answers_text(task_, costs);
  }
  const Execution run = run_on(reference_->program, test.exact_input(), slot, true);
  if (run.verdict != Verdict::kAccepted) throw task_fault(task_, "reference " + run.ending, test, run);
  if (significant_lines(run.output).empty()) throw task_fault(task_, "reference printed nothing", test, run);
  return run.output;
}

// What the task's validator said, if it refuses the input.
std::optional<std::string> Referee::refusal_of(const Test& test, int slot) {
  if (!validator_) return std::nullopt;
  const Execution run = launchers_[slot].execute(validator_->program, test.exact_input());
  if (run.verdict == Verdict::kAccepted || run.exit_status == 42) return std::nullopt;
  // A failed assertion is the usual way to refuse.
  if (run.verdict != Verdict::kRuntimeError) throw task_fault(task_, "validator " + run.ending, test, run);
  const std::string words = run.output + run.errors;
  return words.empty() ? "it " + run.ending
                       : excerpt(words.substr(0, words.find_last_not_of(" \r\n") + 1), 500);
}

// With no answer yet.
Test Referee::draft_of(const Recipe& recipe, int slot) {
  Test test{recipe.label(), {}, {}, {}};
  if (recipe.family == kGenerator) {
    if (!generator_) throw Error(R"(the task {} has no "generator")", task_.argument);
    Program program = generator_->program;
    program.most_output_bytes = kMostGeneratedBytes;
    for (const std::uint64_t number : {recipe.seed, recipe.shape.rows, recipe.shape.cols})
      program.command.push_back(std::to_string(number));
    Execution run = launchers_[slot].execute(program, "");
    if (run.verdict != Verdict::kAccepted) throw task_fault(task_, "generator " + run.ending, test, run);
    SavedInput made = parse_input(
        task_, fmt::format("the task {} is at fault: the output of its {}", task_.argument, test.label),
        std::move(run.output));
    return {test.label, std::move(made.cases), std::move(made.tidied.empty() ? made.bytes : made.tidied), {}};
  }
  if (recipe.family == kLargestAnswer) {
    std::unique_lock lock(mutex_);
    test.cases = searched_[test.label];
    lock.unlock();
    if (test.cases.empty()) test.cases = cases_of_largest_answer(*this, recipe, slot);
    lock.lock();
    searched_[test.label] = test.cases;
  } else {
    test.cases = recipe.make(task_);
  }
  test.input = input_text(task_, test.cases);
  try {
    require_legal_text(task_, test.input);
  } catch (const BadInput& bad) {
    throw Error("the task {} refuses its own test '{}': line {}: {}", task_.argument, test.label, bad.line,
                bad.what());
  }
  return test;
}

SharedTest Referee::test_of(const Recipe& recipe, int slot) {
  constexpr std::size_t kMostKeptBytes = 4096;
  Test test = draft_of(recipe, slot);
  // A generator that ignores its seed may give another input this time.
  const std::string key = fmt::format("{} {}", test.label, std::hash<std::string>()(test.input));
  std::unique_lock lock(mutex_);
  const auto known = answers_.find(key);
  std::optional<std::string> answer;
  if (known != answers_.end()) {
    answer = known->second;
  } else {
    lock.unlock();
    const std::optional<std::string> refusal = refusal_of(test, slot);
    if (!refusal) answer = answer_to(test, slot);
    lock.lock();
    if (!answer || answer->size() <= kMostKeptBytes) answers_[key] = answer;
    if (recipe.family != kGenerator) {
      ++offered_;
      refused_ += refusal ? 1 : 0;
    }
    if (refusal) last_refusal_ = *refusal;
  }
  if (!answer) return nullptr;
  test.answer = std::move(*answer);
  return std::make_shared<const Test>(std::move(test));
}

SharedTest Referee::test_if_legal(const std::string& label, Boards cases, int slot) try {
  std::string input = input_text(task_, cases);
  require_legal_text(task_, input);
  Test test{label, std::move(cases), std::move(input), {}};
  if (refusal_of(test, slot)) return nullptr;
  test.answer = answer_to(test, slot);
  return std::make_shared<const Test>(std::move(test));
} catch (const BadInput&) {
  return nullptr;
}

void Referee::require_valid(const Test& test, int slot) {
  if (const auto refusal = refusal_of(test, slot))
    throw Error("{}: the task's validator refuses it: {}", name_of_input(test.label), *refusal);
}

SharedTest Referee::test_of(SavedInput saved, int slot) {
  Test test{
      std::move(saved.name), std::move(saved.cases), std::move(saved.bytes), {}, std::move(saved.tidied)};
  require_valid(test, slot);
  test.answer = answer_to(test, slot);
  return std::make_shared<const Test>(std::move(test));
}

void Referee::warn_if_mostly_refused() const {
  if (offered_ == 0 || refused_ < offered_ * 9 / 10 || refused_ == 0) return;
  warn(fmt::format(
      R"(the task's validator refused {} of our {} inputs, so the tests may be weak. State its rules in the task file, or add a "generator". It last said: {})",
      refused_, offered_, last_refusal_));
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
