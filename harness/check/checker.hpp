// One stage of `check` on one kernel: one worker, and one solver that is kept from grid to grid as it is in
// real use.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "check/properties.hpp"
#include "measure/worker_process.hpp"
#include "operation_list.hpp"
#include "workloads/maps.hpp"

namespace gridbench {

// Its input is a grid, a list of operations, a map, or none of them.
struct Failure {
  KernelFault fault;
  std::optional<Grid> grid{};
  std::vector<Grid> earlier{};  // that the same solver was given first
  Operations operations{};
  std::optional<MapCase> routes{};  // the last query failed
  bool repeats = true;              // in a new worker, after `earlier`
};

class Checker {
 public:
  Checker(std::string kernel, double timeout_seconds)
      : kernel_(std::move(kernel)), timeout_seconds_(timeout_seconds) {}

  // These stop at the first failure. What the kernel declines is passed over. Keep to one problem.
  std::optional<Failure> try_cases(const ProblemSpec& problem, const std::vector<Case>& cases);
  std::optional<Failure> try_lists(const std::vector<Operations>& lists);
  std::optional<Failure> try_routes(const MapCase& routes);
  std::optional<Failure> try_instances(const Instances& instances);

  // Only a program that is built with LeakSanitizer can fail this.
  std::optional<Failure> look_for_leaks();

  std::size_t inputs() const { return inputs_; }
  const std::string& last_refusal() const { return last_refusal_; }

 private:
  WorkerProcess& worker(const ProblemSpec& problem = kProblems[0]);
  std::optional<Failure> attempt(const std::function<void()>& work);

  std::string kernel_;
  double timeout_seconds_;
  Instances no_grids_;
  std::optional<WorkerProcess> worker_;
  std::size_t inputs_ = 0;
  std::string last_refusal_;
};

}  // namespace gridbench
