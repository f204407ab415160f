#include "sweep/sweep.hpp"

#include <algorithm>

#include "builtin.hpp"
#include "core/grid_tools.hpp"
#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sweep/sweep.cpp"
#include <hwy/foreach_target.h>

#include "sweep/front-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

template <class Lane, Cost kCost>
Outcome sweep_in(SweepJob& job, Sweeps::Buffers& buffers) {
  for (;; job.first_depth *= 4) {
    Sweeper<Lane, kCost> sweeper(job, buffers);
    const Outcome outcome = sweeper.run();
    if (outcome == Outcome::kSolved) job.answer = sweeper.distance(job.grid.rows() - 1, job.grid.cols() - 1);
    if (outcome != Outcome::kLost || !job.budget.starts_again || job.first_depth >= job.budget.most_depth)
      return outcome;
  }
}

void sweep_grid(Cost cost, SweepJob& job, Sweeps::Buffers& buffers) {
  const bool cells = cost == Cost::kCell;
  const auto narrow = cells ? sweep_in<std::uint16_t, Cost::kCell> : sweep_in<std::uint16_t, Cost::kClimb>;
  const auto wide = cells ? sweep_in<std::uint32_t, Cost::kCell> : sweep_in<std::uint32_t, Cost::kClimb>;
  if (narrow(job, buffers) == Outcome::kLanesTooNarrow) wide(job, buffers);
}

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {
namespace {

// What every path pays: for its two ends, or for its least number of steps and its net climb.
std::int64_t unavoidable_cost(Cost cost, const Grid& grid) {
  const std::int64_t first = grid.values().front();
  const std::int64_t last = grid.values().back();
  if (cost == Cost::kCell) return first + last;
  return std::max<std::int64_t>(0, static_cast<std::int64_t>(grid.rows() + grid.cols() - 2) + last - first);
}

}  // namespace

GridBounds Sweeps::survey(const Grid& grid) {
  constexpr std::size_t kCachedCells = std::size_t{1} << 19U;
  return grid.size() > kCachedCells ? wave_.bounds_of(grid) : GridBounds{largest_value(grid)};
}

std::optional<Distance> Sweeps::solve(const Grid& grid, GridBounds bounds, SweepBudget budget) {
  if (bounds.right_down_cost <= unavoidable_cost(cost_, grid)) return bounds.right_down_cost;
  constexpr std::size_t kFirstDepth = 128;
  SweepJob job{grid, bounds, budget, kFirstDepth, wave_};
  GRIDBENCH_DISPATCH(sweep_grid)(cost_, job, buffers_);
  return job.answer;
}

Solver make_sweep_solver(Problem problem) {
  return [sweeps = Sweeps(problem.cost)](const Grid& grid) mutable {
    return sweeps.solve(grid, sweeps.survey(grid), kUnlimitedSweeps).value();
  };
}

}  // namespace gridbench
#endif
