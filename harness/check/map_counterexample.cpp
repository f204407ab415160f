// A map is shrunk as a grid, in which the start and the goal are marks on two cells. A step that loses one is
// refused.
#include "check/counterexample.hpp"
#include "shrink.hpp"

namespace gridbench {
namespace {

constexpr std::array kGrounds{Ground::kLand, Ground::kWall, Ground::kWater};  // the simplest first
constexpr Value kStart = 100;
constexpr Value kGoal = 200;

Grid as_grid(const Map& map, Query query) {
  Grid grid(map.height(), map.width());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x)
      grid(y, x) = std::find(kGrounds.begin(), kGrounds.end(), map.at({x, y})) - kGrounds.begin();
  }
  grid(query.start.y, query.start.x) += kStart;
  grid(query.goal.y, query.goal.x) += kGoal;
  return grid;
}

std::optional<MapCase> as_case(const Grid& grid, Neighbours neighbours) {
  Map map(static_cast<int>(grid.cols()), static_cast<int>(grid.rows()));
  Query query{{-1, -1}, {-1, -1}};
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (grid(y, x) % kStart >= std::ssize(kGrounds)) return std::nullopt;
      map.set({x, y}, kGrounds[grid(y, x) % kStart]);
      if (grid(y, x) % kGoal >= kStart) query.start = {x, y};
      if (grid(y, x) >= kGoal) query.goal = {x, y};
    }
  }
  if (why_unfit(map, query)) return std::nullopt;
  return solved_case(std::move(map), neighbours, {query});
}

}  // namespace

Failure shrink_map(Failure failure, const std::string& kernel, double timeout_seconds) {
  if (!failure.routes) return failure;
  const MapCase first = *failure.routes;
  Failure smallest = failure;
  const auto adopt = [&](const std::optional<MapCase>& routes, double timeout) {
    auto again = routes ? Checker(kernel, timeout).try_routes(*routes) : std::nullopt;
    if (!again || again->fault.kind != failure.fault.kind) return false;
    smallest = std::move(*again);
    return true;
  };
  const bool hung = failure.fault.kind == KernelFault::Kind::kHung;
  const double hasty = hasty_timeout(failure, timeout_seconds);
  try {
    const Grid grid = as_grid(first.map, first.queries.back());
    if (!adopt(as_case(grid, first.neighbours), hung ? hasty : timeout_seconds)) {
      failure.repeats = adopt(first, timeout_seconds);
      return failure;
    }
    const Stopwatch clock;
    shrink_grid(grid, {[&](const Grid& smaller) { return adopt(as_case(smaller, first.neighbours), hasty); },
                       [&] { return clock.seconds() > kShrinkSeconds; }});
    return !hung || adopt(std::optional(smallest.routes), timeout_seconds) ? smallest : failure;
  } catch (const Interrupted&) {
    return hung ? failure : smallest;
  }
}

}  // namespace gridbench
