#include "family.hpp"

#include <algorithm>
#include <array>

#include "canvas.hpp"
#include "core/grid_tools.hpp"
#include "families/draw.hpp"

namespace gridbench {

std::span<const Family> families() {
  static constexpr std::array kTable{
      Family{"uniform", "nothing: independent random values, the usual benchmark", draw_uniform},
      Family{"smooth", "methods that look only nearby: random hills and valleys, with long detours",
             draw_smooth},
      Family{"flat", "tie handling, and equal neighbours taken as free: one value everywhere", draw_flat},
      Family{"plateaus", "relaxing with <=, which loops on free steps: patches of the lowest value",
             draw_plateaus},
      Family{"ramp", "re-expanding ties: a slope up to the target, on which every route ties", draw_ramp},
      Family{"gradient", "searching near the diagonal only: a slope down to one far corner", draw_gradient},
      Family{"snake", "missing left or up moves, and a fixed number of sweeps", draw_snake},
      Family{"snake-diagonal", "right/down DP and FIFO queues (SPFA)", draw_snake_diagonal},
      Family{"spiral", "any missing direction, and sweeps in a fixed order", draw_spiral},
      Family{"maze", "sweeps, recursion and branch prediction", draw_maze},
      Family{"comb", "heaps, and queues of a fixed size: most cells wait in the queue at once", draw_comb},
      Family{"decrease-key", "decrease-key, stale entries, and marking cells visited when pushed",
             draw_decrease_key},
      Family{"largest", "a small infinity and narrow integers: the largest answer there is", draw_largest},
      Family{"flood", "rings and arrays that hold a FIFO queue (SPFA): wave upon wave improves every cell",
             draw_flood},
  };
  return kTable;
}

Grid generate(const Family& family, Cost cost, Value low, Value high, Shape shape, std::uint64_t seed,
              bool solid_walls) {
  // Transposing changes no answer, so every family gets both orientations for nothing.
  const bool turned = seed % 2 == 1;
  if (turned) std::swap(shape.rows, shape.cols);
  Canvas canvas{
      Grid(shape.rows, shape.cols), shape.rows, shape.cols, cost, low, high, Random(seed), solid_walls};
  family.draw(canvas);
  return turned ? transposed(canvas.grid) : std::move(canvas.grid);
}

Grid generate(const Family& family, const ProblemSpec& problem, std::size_t size, std::uint64_t seed,
              std::optional<Value> max_value) {
  const Value high = max_value.value_or(problem.high);
  return generate(family, problem.rules.cost, std::min(problem.low, high), high, {size, size}, seed);
}

}  // namespace gridbench
