#include "solve/solve.hpp"

#include <utility>

#include "cli/commands.hpp"
#include "io/writer.hpp"
#include "kernel_table.hpp"
#include "solve/routes.hpp"
#include "support/files.hpp"
#include "support/parallel.hpp"
#include "tasks/task.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {

std::optional<Query> EndFlags::query(const std::string& problem, const InputFile& input) const {
  if (problem != kMapKind && (from || input.map != MapOptions()))
    throw Error("--from, --to, --map and --neighbours are for maps, and {} is none", problem);
  if (problem == kMapKind &&
      (input.format != Format::kJudge || input.labels.header || input.labels.row_labels))
    throw Error("a map has one format; leave out --format and the flags for labels");
  return from && to ? std::optional(Query{*from, *to}) : std::nullopt;
}

int run_command(const Invocation& invocation, const SolveFlags& flags) {
  constexpr std::size_t kBufferBytes = 16'384;
  const std::optional<Query> query = flags.ends.query(flags.problem, flags.input);
  const int threads = flags.threads ? *flags.threads : default_threads();
  const Outputs apart_from_the_input({{flags.input.path}});
  if (flags.problem == kMapKind) {
    if (flags.strict) throw Error("--strict is for a judge's limits, and a map has none");
    print_routes(flags.input, query, find_kernel(invocation.kernels, flags.kernel), threads, flags.path);
    return kExitOk;
  }
  const ProblemSpec& problem = find_problem(flags.problem);
  const Kernel& kernel = find_kernel(invocation.kernels, flags.kernel);
  if (const auto reason = why_declined(kernel, problem.rules))
    throw Error("{} declines {}: {}", kernel.name, problem.name, *reason);
  const InputRules limits = task_of(problem).input;
  const auto reader = GridReader::open(flags.input, flags.strict ? &limits : nullptr);

  std::string pending;
  std::size_t solved = 0;
  const AnswerSink sink = [&](std::span<const Path> answers) {
    for (const auto& [cost, cells] : answers) {
      pending += flags.input.format == Format::kJudge ? answer_line(problem, ++solved, cost)
                                                      : fmt::format("{}\n", cost);
      for (const Cell& cell : cells)
        fmt::format_to(std::back_inserter(pending), "{},{}{}", cell.row, cell.col,
                       &cell == &cells.back() ? '\n' : ' ');
    }
    if (pending.size() >= kBufferBytes) print(std::exchange(pending, {}));
  };
  try {
    solve_all(*reader, kernel, problem.rules, threads, flags.path, sink);
  } catch (...) {
    print(pending);  // the answers before the fault still hold
    throw;
  }
  print(pending);
  return kExitOk;
}

}  // namespace gridbench
