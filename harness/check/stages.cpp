#include "check/stages.hpp"

#include <algorithm>

#include "check/queue_machine.hpp"
#include "check/small_maps.hpp"
#include "kernel_table.hpp"
#include "maps/map_kernel.hpp"
#include "reference/reference.hpp"
#include "workloads/kinds.hpp"
#include "workloads/queues.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kDefaultSize = 125;
constexpr std::size_t kDrawsInBatch = 1000;

std::size_t batches_for(std::size_t draws) { return (draws + kDrawsInBatch - 1) / kDrawsInBatch; }

Draws draws_of(std::size_t batch, std::size_t draws, std::uint64_t seed) {
  return {seed, batch * kDrawsInBatch, std::min(kDrawsInBatch, draws - batch * kDrawsInBatch)};
}

Examination examination_on(const ProblemSpec& problem, std::vector<Case> cases) {
  return [&problem, cases = std::move(cases)](Checker& checker) { return checker.try_cases(problem, cases); };
}

Examination examination_on(std::vector<Operations> lists) {
  return [lists = std::move(lists)](Checker& checker) { return checker.try_lists(lists); };
}

Examination examination_on(std::vector<MapCase> cases) {
  return [cases = std::move(cases)](Checker& checker) {
    std::optional<Failure> failure;
    for (auto routes = cases.begin(); routes != cases.end() && !failure; ++routes)
      failure = checker.try_routes(*routes);
    return failure;
  };
}

Stage small_maps_stage(const CheckOptions& options) {
  const std::size_t draws = options.cases / 2 + 1;
  return {kSmallMapsStage,
          nullptr,
          {{kMapKind}},
          why_no_maps,
          batches_for(draws),
          [&options, draws](std::size_t batch, const QueueLimits&) {
            return examination_on(small_maps(draws_of(batch, draws, options.seed)));
          }};
}

Stage queue_stage(const CheckOptions& options) {
  const std::size_t short_batches = batches_for(options.cases);
  const auto prepare = [&options, short_batches](std::size_t batch, const QueueLimits& limits) {
    if (batch < short_batches)
      return examination_on(machine_lists(limits, draws_of(batch, options.cases, options.seed)));
    const std::size_t effort = std::min<std::size_t>(options.cases / 100, 16);
    return examination_on(
        size_sweep(limits, batch - short_batches, effort, options.queue_entries, options.seed));
  };
  return {kQueueStage, nullptr, options.selection, why_no_queue, short_batches + kSizeSweepParts,
          prepare,     true};
}

Stage property_stage(const ProblemSpec& problem, const char* name, std::size_t draws,
                     decltype(&small_cases) draw, const CheckOptions& options) {
  Selection repeat = options.selection;
  if (std::none_of(repeat.problems.begin(), repeat.problems.end(), kind_named))
    repeat.problems = {std::string(problem.name)};
  return {fmt::format("{}/{}", problem.name, name),
          &problem,
          repeat,
          [&problem](const Kernel& kernel) { return why_declined(kernel, problem.rules); },
          batches_for(draws),
          [=, &problem, &options](std::size_t batch, const QueueLimits&) {
            return examination_on(problem, draw(problem, draws_of(batch, draws, options.seed)));
          }};
}

Stage workload_stage(const Workload& workload, const CheckOptions& options) {
  const auto& [problem_name, family, size] = workload.name;
  const ProblemSpec* const problem = workload.grids ? &find_problem(problem_name) : nullptr;
  const auto prepare = [workload, problem](std::size_t, const QueueLimits&) -> Examination {
    if (workload.lists) return examination_on(workload.lists());
    if (workload.routes) return examination_on(std::vector{*workload.routes()});
    if (problem == nullptr)
      return [instances = workload.make()](Checker& checker) { return checker.try_instances(instances); };
    std::vector<Case> cases;
    for (const Grid& grid : workload.grids()) cases.push_back({grid, reference_cost(problem->rules, grid)});
    return examination_on(*problem, std::move(cases));
  };
  const Selection repeat = options.input.path.empty()
                               ? Selection{{problem_name}, {family}, {std::stoull(size)}}
                               : Selection{{problem_name}};
  return {workload.name.text(), problem, repeat, workload.rules_out, 1, prepare};
}

}  // namespace

std::vector<Stage> plan_stages(Kernels table, const CheckOptions& options) {
  // With no scenario, maps are drawn.
  Selection rest = options.selection;
  const bool draws_maps =
      options.input.path.empty() && (rest.problems.empty() || std::erase(rest.problems, kMapKind) > 0);
  const bool only_maps = rest.problems.empty() && !options.selection.problems.empty();
  const std::vector<Workload> workloads =
      only_maps ? std::vector<Workload>()
                : select_workloads(rest, {.sizes = {kDefaultSize}}, options.input, options.seed);
  std::vector<Workload> served = workloads;
  if (draws_maps) served.insert(served.begin(), {{kMapKind, "small", ""}, nullptr, why_no_maps});
  for (const std::string& kernel : options.selection.kernels)
    require_serves_one(find_kernel(table, kernel), served);

  std::vector<Stage> stages;
  if (options.input.path.empty() && !only_maps) {
    std::vector<const ProblemSpec*> problems;
    for (const Workload& workload : workloads) {
      if (workload.grids) add_new(problems, &find_problem(workload.name.problem));
    }
    stages.push_back(queue_stage(options));
    const auto add = [&](const char* name, std::size_t draws, decltype(&small_cases) draw) {
      for (const ProblemSpec* problem : problems)
        stages.push_back(property_stage(*problem, name, draws, draw, options));
    };
    add("small", options.cases, small_cases);
    add("laws", options.cases / 4 + 1, law_cases);
    add("edges", options.cases / 4 + 1, edge_cases);
  }
  for (const Workload& workload : workloads) stages.push_back(workload_stage(workload, options));
  if (draws_maps) stages.push_back(small_maps_stage(options));
  return stages;
}

}  // namespace gridbench
