// A kernel in a worker, standing in for a contestant's program.
#pragma once

#include <memory>
#include <vector>

#include "measure/worker_process.hpp"
#include "search/finding.hpp"

namespace gridbench {

class KernelSolution {
 public:
  // Throws unless the task's answers are a built-in problem's.
  KernelSolution(const Task& task, const SearchOptions& options);

  // An input that the kernel declines passes, with no work.
  Solution solution();

  // For when it has done no work on any large input.
  [[noreturn]] void throw_refusal() const;

 private:
  struct Slot {
    Instances instances;
    std::unique_ptr<WorkerProcess> worker;
    std::string refusal;
  };

  Attempt run(const SharedTest& test, Slot& slot);

  const Task& task_;
  std::string kernel_;
  Limits limits_;
  std::vector<Slot> slots_;
};

}  // namespace gridbench
