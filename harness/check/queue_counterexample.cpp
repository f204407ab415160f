#include <algorithm>
#include <map>

#include "check/counterexample.hpp"
#include "random.hpp"
#include "shrink.hpp"

namespace gridbench {
namespace {

using List = std::vector<Operation>;

// The same order of distances, with the least numbers.
List with_small_distances(List list) {
  std::map<Distance, Distance> ranks;
  for (const Operation operation : list) ranks[operation.distance];
  Distance next = 0;
  for (auto& [distance, rank] : ranks) rank = next++;
  for (Operation& operation : list) operation.distance = ranks[operation.distance];
  return list;
}

List with_small_cells(List list) {
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (Operation& operation : list)
    operation.cell =
        numbers.emplace(operation.entry().cell, static_cast<std::uint32_t>(numbers.size())).first->second;
  return list;
}

// One operation fewer, two others changing places, and new distances for a few.
List cousin_of(List list, Random& random) {
  list.erase(list.begin() + random.below(list.size()));
  const std::size_t moved = random.below(list.size());
  std::swap(list[moved], list[random.below(list.size())]);
  for (std::uint32_t changes = random.below(4); changes > 0; --changes) {
    const Distance distance = list[random.below(list.size())].distance + random.below(2);
    list[random.below(list.size())].distance = distance;
  }
  return list;
}

class ListShrinker {
 public:
  ListShrinker(Failure failure, const std::string& kernel, const QueueLimits& limits)
      : failure_(std::move(failure)), kernel_(kernel), limits_(limits) {}

  // A worker is kept while lists pass, since most do and a new one costs far more than a list.
  bool adopt(const List& list, double timeout_seconds) {
    if (!checker_) checker_.emplace(kernel_, timeout_seconds);
    auto again = checker_->try_lists({made_legal(list, limits_)});
    if (again) checker_.reset();
    if (!again || again->fault.kind != failure_.fault.kind) return false;
    failure_ = std::move(*again);
    return true;
  }

  bool adopt_afresh(const List& list, double timeout_seconds) {
    checker_.reset();
    return adopt(list, timeout_seconds);
  }

  void shrink(double timeout_seconds) {
    Random random(1);
    const Stopwatch clock;
    const std::function out_of_time = [&] { return clock.seconds() > kShrinkSeconds; };
    for (std::size_t before = SIZE_MAX; list().size() < before && !out_of_time();) {
      const List all = list();
      before = all.size();
      const auto fails_with_only = [&](const Positions& kept) {
        List rest;
        for (const std::size_t position : kept) rest.push_back(all[position]);
        return adopt(rest, timeout_seconds);
      };
      shrink_list(all.size(), fails_with_only, out_of_time);
      adopt(with_small_distances(list()), timeout_seconds);
      adopt(with_small_cells(list()), timeout_seconds);
      // A short list that no cut improves may still have a shorter cousin.
      for (int tries = 0;
           tries < 3000 && list().size() == before && before > 4 && before <= 40 && !out_of_time(); ++tries)
        adopt(cousin_of(list(), random), timeout_seconds);
    }
  }

  const List& list() const { return failure_.operations.list; }
  const Failure& failure() const { return failure_; }

 private:
  Failure failure_;
  const std::string& kernel_;
  QueueLimits limits_;
  std::optional<Checker> checker_;
};

}  // namespace

Failure shrink_operations(Failure failure, const std::string& kernel, const QueueLimits& limits,
                          double timeout_seconds) {
  const double hasty = hasty_timeout(failure, timeout_seconds);
  ListShrinker shrinker(failure, kernel, limits);
  try {
    shrinker.shrink(hasty);
    // What a used worker did in haste must also hold in a new one, with the real time-out.
    if (shrinker.adopt_afresh(List(shrinker.list()), timeout_seconds) ||
        shrinker.adopt_afresh(failure.operations.list, timeout_seconds))
      return shrinker.failure();
    failure.repeats = false;
  } catch (const Interrupted&) {
    if (failure.fault.kind != KernelFault::Kind::kHung) return shrinker.failure();
  }
  return failure;
}

}  // namespace gridbench
