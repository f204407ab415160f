#include "check/counterexample.hpp"
#include "reference/reference.hpp"
#include "shrink.hpp"

namespace gridbench {
namespace {

class GridShrinker {
 public:
  GridShrinker(Failure failure, const std::string& kernel, const ProblemSpec& problem)
      : failure_(std::move(failure)), kernel_(kernel), problem_(problem) {}

  // Keeps these grids if the last, and no other, fails as the first failure did.
  bool adopt(const std::vector<Grid>& earlier, const Grid& last, double timeout_seconds) {
    std::vector<Case> cases;
    cases.reserve(earlier.size() + 1);
    for (const Grid& grid : earlier) cases.push_back({grid, reference_cost(problem_.rules, grid)});
    cases.push_back({last, reference_cost(problem_.rules, last)});
    auto again = Checker(kernel_, timeout_seconds).try_cases(problem_, cases);
    if (!again || again->fault.kind != failure_.fault.kind || again->earlier.size() != earlier.size())
      return false;
    failure_ = std::move(*again);
    return true;
  }

  void shrink(Grid last, double timeout_seconds) {
    const Stopwatch clock;
    const std::function out_of_time = [&] { return clock.seconds() > kShrinkSeconds; };
    const std::vector<Grid> all = failure_.earlier;
    const auto fails_after = [&](const Positions& kept) {
      std::vector<Grid> earlier;
      for (const std::size_t position : kept) earlier.push_back(all[position]);
      return adopt(earlier, last, timeout_seconds);
    };
    shrink_list(all.size(), fails_after, out_of_time);
    std::vector<Grid> earlier = failure_.earlier;
    const auto fails_on = [&](const Grid& grid) { return adopt(earlier, grid, timeout_seconds); };
    last = shrink_grid(last, {fails_on, out_of_time});
    for (std::size_t index = 0; index < earlier.size(); ++index) {
      const auto fails_with = [&](const Grid& grid) {
        earlier[index] = grid;
        return adopt(earlier, last, timeout_seconds);
      };
      earlier[index] = shrink_grid(earlier[index], {fails_with, out_of_time});
    }
  }

  const Failure& failure() const { return failure_; }

 private:
  Failure failure_;
  const std::string& kernel_;
  const ProblemSpec& problem_;
};

Failure not_repeating(Failure failure) {
  failure.earlier.clear();
  failure.repeats = false;
  return failure;
}

}  // namespace

Failure shrink_grids(Failure failure, const std::string& kernel, const ProblemSpec& problem,
                     double timeout_seconds) {
  if (!failure.grid) return failure;
  const Grid grid = *failure.grid;
  const bool hung = failure.fault.kind == KernelFault::Kind::kHung;
  const double hasty = hasty_timeout(failure, timeout_seconds);
  GridShrinker shrinker(failure, kernel, problem);
  try {
    const double first_try = hung ? hasty : timeout_seconds;
    if (!shrinker.adopt({}, grid, first_try) && !shrinker.adopt(failure.earlier, grid, first_try))
      return not_repeating(failure);
    shrinker.shrink(grid, hasty);
    const Failure found = shrinker.failure();
    if (hung && !shrinker.adopt(found.earlier, found.grid.value_or(grid), timeout_seconds) &&
        !shrinker.adopt({}, grid, timeout_seconds))
      return not_repeating(failure);
  } catch (const Interrupted&) {
    failure = hung ? failure : shrinker.failure();
    failure.earlier.clear();
    return failure;
  }
  return shrinker.failure();
}

}  // namespace gridbench
