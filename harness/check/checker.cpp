#include "check/checker.hpp"

#include "io/moving_ai.hpp"
#include "support/json.hpp"
#include "workloads/grids.hpp"
#include "workloads/queues.hpp"

namespace gridbench {

WorkerProcess& Checker::worker(const ProblemSpec& problem) {
  if (worker_) return *worker_;
  no_grids_ = no_grids(problem);
  return worker_.emplace(Side{kernel_}, no_grids_, timeout_seconds_);
}

std::optional<Failure> Checker::attempt(const std::function<void()>& work) {
  try {
    work();
    ++inputs_;
  } catch (const Declined& reason) {
    last_refusal_ = reason.what();
  } catch (const KernelFault& fault) {
    ++inputs_;
    return Failure{fault};
  }
  return std::nullopt;
}

std::optional<Failure> Checker::try_cases(const ProblemSpec& problem, const std::vector<Case>& cases) {
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Case& one = cases[index];
    auto failure = attempt([&] {
      const Distance answer =
          worker(problem)
              .ask({{"solve", shape_of(one.grid)}}, bytes_of(one.grid), static_cast<double>(one.grid.size()))
              .at("answer");
      if (answer == one.expected) return;
      throw KernelFault(KernelFault::Kind::kWrong,
                        fmt::format("wrong answer: expected {}, got {}{}", one.expected, answer,
                                    one.law.empty() ? "" : fmt::format(" ({})", one.law)));
    });
    if (!failure) continue;
    failure->grid = one.grid;
    for (const Case& before : std::span(cases).first(index)) failure->earlier.push_back(before.grid);
    return failure;
  }
  return std::nullopt;
}

std::optional<Failure> Checker::try_lists(const std::vector<Operations>& lists) {
  for (const Operations& operations : lists) {
    if (operations.list.empty()) continue;
    const std::span<const Operation> list = operations.list;
    auto failure = attempt([&] {
      worker().ask({{"operations", list.size()}, {"demands", demands_json(operations.demands)}},
                   {reinterpret_cast<const char*>(list.data()), list.size_bytes()},
                   static_cast<double>(operations.peak));
    });
    if (!failure) continue;
    failure->operations = operations;
    return failure;
  }
  return std::nullopt;
}

std::optional<Failure> Checker::try_routes(const MapCase& routes) {
  const Instances instances = instances_of(routes);
  std::size_t asked = 0;
  auto failure = attempt([&] {
    worker().ask({{"reload", *instances.header}}, "", instances.most_units);
    while (asked < routes.queries.size()) {
      const auto [start, goal] = routes.queries[asked++];
      const std::optional<Length> length =
          length_of_answer(worker().ask({{"audit", asked - 1}}, "", instances.most_units).at("answer"));
      if (length == routes.lengths[asked - 1]) continue;
      throw KernelFault(
          KernelFault::Kind::kWrong,
          fmt::format("wrong answer from {},{} to {},{}: expected {}, got {}", start.x, start.y, goal.x,
                      goal.y, length_text(routes.lengths[asked - 1]), length_text(length)));
    }
  });
  asked = std::max<std::size_t>(asked, 1);
  inputs_ += asked - 1;
  if (!failure) return failure;
  MapCase& shown = failure->routes.emplace(routes);
  shown.queries.resize(asked);
  shown.lengths.resize(asked);
  return failure;
}

std::optional<Failure> Checker::try_instances(const Instances& instances) {
  return attempt([&] {
    WorkerProcess loaded({kernel_}, instances, timeout_seconds_);
    for (std::size_t index = 0; index < instances.answers.size(); ++index) loaded.solve(1);
    inputs_ += instances.answers.size() - 1;
  });
}

std::optional<Failure> Checker::look_for_leaks() try {
  constexpr double kUnits = 1e6;  // the search takes a while
  if (worker_) worker_->ask({{"leaks", true}}, "", kUnits);
  return std::nullopt;
} catch (const KernelFault& fault) {
  return Failure{fault};
}

}  // namespace gridbench
