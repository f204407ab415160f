// The one shrinker, on rapidcheck's search. It knows nothing of inputs: each kind offers its own smaller
// ones.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

namespace gridbench {

// One way to make an input smaller. It gives nothing if it would change nothing, or make the input illegal.
template <class Input>
struct Step {
  std::pair<std::ptrdiff_t, std::size_t> place;  // a pass's steps rise by this, whatever the input
  std::function<std::optional<Input>()> take;
};

template <class Input>
using Steps = std::vector<Step<Input>>;

// An input's smaller neighbours, in order: a pass is the steps of one sort. They may refer to the input.
template <class Input>
using Passes = std::vector<std::function<Steps<Input>()>>;

// Adds a part's passes to the whole's. `put` makes a whole, or nothing, of a smaller part.
template <class Whole, class Part, class Put>
void add_passes(Passes<Whole>& passes, const Passes<Part>& of_part, const Put& put) {
  for (const auto& pass : of_part) {
    passes.emplace_back([pass, put] {
      Steps<Whole> steps;
      for (Step<Part>& step : pass()) {
        steps.push_back({step.place, [take = std::move(step.take), put]() -> std::optional<Whole> {
                           std::optional<Part> part = take();
                           if (!part) return std::nullopt;
                           return put(std::move(*part));
                         }});
      }
      return steps;
    });
  }
}

using AnyInput = std::shared_ptr<const void>;

AnyInput shrink_any(AnyInput input, const std::function<Passes<AnyInput>(const void*)>& smaller,
                    const std::function<bool(const void*)>& still_fails, double seconds);

// Takes steps for as long as the input still fails. It starts no try after `seconds`.
template <class Input, class Smaller, class Test>
Input shrink(Input input, const Smaller& smaller, const Test& still_fails, double seconds) {
  const auto erased = [](Input one) -> AnyInput { return std::make_shared<Input>(std::move(one)); };
  const auto passes_of = [&](const void* one) {
    Passes<AnyInput> passes;
    add_passes(passes, smaller(*static_cast<const Input*>(one)), erased);
    return passes;
  };
  const auto test = [&](const void* one) { return still_fails(*static_cast<const Input*>(one)); };
  return *static_cast<const Input*>(shrink_any(erased(std::move(input)), passes_of, test, seconds).get());
}

}  // namespace gridbench
