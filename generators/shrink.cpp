#include "shrink.hpp"

#include <rapidcheck/Seq.h>
#include <rapidcheck/Shrinkable.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>
#include <tuple>
#include <utility>

namespace gridbench {
namespace {

template <class Item>
struct Step {
  using Order = std::tuple<int, std::ptrdiff_t, std::size_t>;  // the kind, its size negated, and its place

  Order order;
  std::function<Item(const Item&)> apply;
};

// After a step that kept the failure, the search goes on from that step and comes round to the earlier ones.
// Starting again each time would spend a slow solution's runs on steps that have just failed.
template <class Item>
class Search {
 public:
  using Steps = std::vector<Step<Item>>;

  Search(std::function<Steps(const Item&)> steps_for, const std::function<bool()>& out_of_time)
      : steps_for_(std::move(steps_for)), out_of_time_(out_of_time) {}

  Item smallest(Item item, const std::function<bool(const Item&)>& still_fails) const {
    const auto test = [&](const Shared& candidate) { return still_fails(*candidate); };
    return *rc::shrinkable::findLocalMin(tree(std::make_shared<Item>(std::move(item)), {}), test).first;
  }

 private:
  using Shared = std::shared_ptr<const Item>;

  rc::Shrinkable<Shared> tree(const Shared& item, Step<Item>::Order last) const {
    const auto take = [this, item](const Step<Item>& step) -> rc::Maybe<rc::Shrinkable<Shared>> {
      const Shared next = std::make_shared<Item>(step.apply(*item));
      if (*next == *item) return rc::Nothing;
      return tree(next, step.order);
    };
    return rc::shrinkable::lambda(
        [item] { return item; },
        [this, item, last, take] {
          Steps steps = steps_for_(*item);
          const auto done = [&](const Step<Item>& step) { return step.order < last; };
          std::rotate(steps.begin(), std::find_if_not(steps.begin(), steps.end(), done), steps.end());
          const auto in_time = [this](const Step<Item>&) { return !out_of_time_(); };
          return rc::seq::mapMaybe(rc::seq::takeWhile(rc::seq::fromContainer(std::move(steps)), in_time),
                                   take);
        });
  }

  std::function<Steps(const Item&)> steps_for_;
  const std::function<bool()>& out_of_time_;
};

using GridSteps = Search<Grid>::Steps;

struct Cut {
  std::size_t first = 0;
  std::size_t count = 0;

  std::size_t source(std::size_t index) const { return index < first ? index : index + count; }
};

Grid without(const Grid& grid, Cut rows, Cut cols) {
  Grid rest(grid.rows() - rows.count, grid.cols() - cols.count);
  for (std::size_t row = 0; row < rest.rows(); ++row) {
    for (std::size_t col = 0; col < rest.cols(); ++col)
      rest(row, col) = grid(rows.source(row), cols.source(col));
  }
  return rest;
}

// At every place, or only at the ends and the middle.
std::vector<Cut> cuts_of(std::size_t side, std::size_t count, bool everywhere) {
  const std::size_t last = side - count;
  if (count == 0) return {Cut{}};
  if (!everywhere) return {{last, count}, {0, count}, {last / 2, count}};
  std::vector<Cut> cuts;
  for (std::size_t first = last + 1; first-- > 0;) cuts.push_back({first, count});
  return cuts;
}

// Halves the cut each time. `in_rows` and `in_cols` are 1 where it cuts, and 0 where it does not.
void add_cuts(GridSteps& steps, int kind, const Grid& grid, std::size_t in_rows, std::size_t in_cols,
              std::size_t least_side, bool thorough) {
  for (std::size_t count = std::bit_floor(std::max(grid.rows(), grid.cols())); count > 0; count /= 2) {
    if (grid.rows() < in_rows * (least_side + count) || grid.cols() < in_cols * (least_side + count))
      continue;
    for (const Cut rows : cuts_of(grid.rows(), in_rows * count, thorough && grid.rows() <= 12)) {
      for (const Cut cols : cuts_of(grid.cols(), in_cols * count, thorough && grid.cols() <= 12)) {
        if (in_rows == in_cols && (!thorough || grid.rows() > 32) && rows.first != cols.first) continue;
        steps.push_back({{kind, -static_cast<std::ptrdiff_t>(count), 0},
                         [rows, cols](const Grid& whole) { return without(whole, rows, cols); }});
      }
    }
  }
}

// Brings a run of cells nearer the least value: each keeps (excess - minus) / divisor of its excess.
Grid lowered(const Grid& grid, Cut run, Value least, int minus, int divisor) {
  std::vector<Value> values(grid.values().begin(), grid.values().end());
  for (std::size_t cell = run.first; cell < std::min(run.first + run.count, values.size()); ++cell)
    values[cell] = static_cast<Value>(least + std::max(0, values[cell] - least - minus) / divisor);
  return {grid.rows(), grid.cols(), std::move(values)};
}

void add_lowerings(GridSteps& steps, int kind, const Grid& grid, Value least) {
  constexpr int kEverything = 65'536;
  int largest_fall = 1;
  for (const Value value : grid.values()) {
    while (8 * largest_fall <= value - least) largest_fall *= 4;
  }
  // Nobody reads a large grid cell by cell, so it gets only a few broad tries.
  const std::size_t shortest_run = grid.size() <= 400 ? 1 : grid.size() / 8;
  for (std::size_t count = std::bit_ceil(grid.size()); count >= shortest_run; count /= 2) {
    std::size_t place = 0;
    for (std::size_t first = 0; first < grid.size(); first += count) {
      const auto add = [&](int minus, int divisor) {
        steps.push_back({{kind, -static_cast<std::ptrdiff_t>(count), place++}, [=](const Grid& whole) {
                           return lowered(whole, {first, count}, least, minus, divisor);
                         }});
      };
      add(kEverything, 1);
      if (count > 1 && count < grid.size()) continue;
      add(0, 2);
      for (int minus = largest_fall; minus > 0 && shortest_run == 1; minus /= 4) add(minus, 1);
    }
  }
}

// Few cuts come first, so that a slow solution gets to the values in time.
GridSteps steps_for(const Grid& grid, const ShrinkRules& rules) {
  GridSteps steps;
  int kind = 0;
  for (const bool thorough : {false, true}) {
    add_cuts(steps, ++kind, grid, 1, rules.keep_square ? 1 : 0, rules.least_side, thorough);
    if (!rules.keep_square) add_cuts(steps, ++kind, grid, 0, 1, rules.least_side, thorough);
    if (rules.simplify_values && !thorough) add_lowerings(steps, ++kind, grid, rules.least_value);
  }
  return steps;
}

Search<Positions>::Steps drops_for(const Positions& list) {
  Search<Positions>::Steps steps;
  // A long list gets no fine tries: there would never be time for them.
  for (auto count = static_cast<std::ptrdiff_t>(std::bit_ceil(list.size())); count > std::ssize(list) / 8192;
       count /= 2) {
    for (std::ptrdiff_t first = 0; first < std::ssize(list); first += count) {
      steps.push_back({{1, -count, first}, [first, count](Positions rest) {
                         rest.erase(rest.begin() + first,
                                    rest.begin() + std::min(first + count, std::ssize(rest)));
                         return rest;
                       }});
    }
  }
  // Some items can go only together, as a push and its pop.
  for (std::ptrdiff_t second = 1; second < std::ssize(list) && list.size() <= 48; ++second) {
    for (std::ptrdiff_t first = 0; first < second; ++first) {
      steps.push_back({{2, second, first}, [first, second](Positions rest) {
                         rest.erase(rest.begin() + second);
                         rest.erase(rest.begin() + first);
                         return rest;
                       }});
    }
  }
  return steps;
}

}  // namespace

Grid shrink_grid(Grid grid, const ShrinkRules& rules) {
  const Search<Grid> search([&](const Grid& current) { return steps_for(current, rules); },
                            rules.out_of_time);
  return search.smallest(std::move(grid), rules.still_fails);
}

Positions shrink_list(std::size_t count, const std::function<bool(const Positions&)>& still_fails,
                      const std::function<bool()>& out_of_time) {
  Positions all(count);
  std::iota(all.begin(), all.end(), 0);
  return Search<Positions>(drops_for, out_of_time).smallest(std::move(all), still_fails);
}

}  // namespace gridbench
