#include "shrink.hpp"

#include <rapidcheck/Seq.h>
#include <rapidcheck/Shrinkable.h>
#include <rapidcheck/seq/Create.h>
#include <rapidcheck/seq/Transform.h>
#include <rapidcheck/shrinkable/Create.h>
#include <rapidcheck/shrinkable/Operations.h>

#include <algorithm>
#include <chrono>

namespace gridbench {
namespace {

using Place = decltype(Step<AnyInput>::place);

struct Descent {
  std::function<Steps<AnyInput>(const AnyInput&)> steps_of;
  std::function<bool()> in_time;

  // After a step that kept the failure, the search goes on from that step and comes round to the earlier
  // ones. Starting again each time would spend a slow solution's runs on steps that have just failed.
  rc::Shrinkable<AnyInput> tree(const AnyInput& input, std::optional<Place> last) const {
    const auto take = [this, input](const Step<AnyInput>& step) -> rc::Maybe<rc::Shrinkable<AnyInput>> {
      if (const std::optional<AnyInput> next = step.take()) return tree(*next, step.place);
      return rc::Nothing;
    };
    const auto children = [this, input, last, take] {
      Steps<AnyInput> steps = steps_of(input);
      const auto done = [&](const Step<AnyInput>& step) { return step.place < last; };
      std::rotate(steps.begin(), std::find_if_not(steps.begin(), steps.end(), done), steps.end());
      const auto goes_on = [this](const Step<AnyInput>&) { return in_time(); };
      return rc::seq::mapMaybe(rc::seq::takeWhile(rc::seq::fromContainer(std::move(steps)), goes_on), take);
    };
    return rc::shrinkable::lambda([input] { return input; }, children);
  }
};

}  // namespace

AnyInput shrink_any(AnyInput input, const std::function<Passes<AnyInput>(const void*)>& smaller,
                    const std::function<bool(const void*)>& still_fails, double seconds) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  Passes<AnyInput> passes = smaller(input.get());
  std::size_t pass = 0;
  std::size_t tried = 0;  // passes that have had a turn at the input as it stands
  const auto steps_of = [&](const AnyInput& one) {
    if (one != input) {
      input = one;
      passes = smaller(input.get());
      tried = 0;
    }
    return pass < passes.size() ? passes[pass]() : Steps<AnyInput>();
  };
  const Descent descent{steps_of, [end] { return std::chrono::steady_clock::now() < end; }};
  const auto test = [&](const AnyInput& one) { return still_fails(one.get()); };
  for (; tried < passes.size() && descent.in_time(); ++tried, ++pass) {
    if (pass >= passes.size()) pass = 0;
    rc::shrinkable::findLocalMin(descent.tree(input, std::nullopt), test);
  }
  return input;
}

}  // namespace gridbench
