#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "gridbench/detail/build.hpp"
#include "gridbench/grid.hpp"
#include "gridbench/problem.hpp"

namespace gridbench {

namespace detail {
struct Methods;
}

// Gives the cost of a grid's cheapest path. One thread uses it for many grids, so it may keep buffers.
using Solver = std::function<Distance(const Grid&)>;

struct Kernel {
  std::string name;
  std::string description;

  // Called once for each thread, possibly at the same time.
  std::function<Solver(Problem)> make_solver = nullptr;

  // Why the kernel cannot solve this input exactly, or nothing if it can. Unset, it takes every input.
  std::function<std::optional<std::string>(Problem, const Grid&)> declines = nullptr;

  // Set by gridbench; leave them alone.
  std::shared_ptr<const detail::Methods> hooks = nullptr;
  detail::Build build = detail::kThisBuild;
};

}  // namespace gridbench
