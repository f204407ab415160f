#include "patterns.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "random.hpp"

namespace gridbench {

// What a pattern writes with. Cells are numbered as they are pushed.
class Script {
 public:
  Script(const QueueLimits& limits, std::uint64_t seed) : random(seed), limits_(limits) {}

  void push() {
    const auto [least, most] = allowed_distances(list, limits_);
    push(random.between(least, most));
  }

  // So many keys in 16 are early, and so many late. An early one rises all the way, which steers the next pop
  // to the last slots; a late one stays there, and disturbs nothing.
  void push_awkwardly(std::uint32_t early, std::uint32_t late) {
    const auto [least, most] = allowed_distances(list, limits_);
    const Distance front = list.last_popped();
    const Distance spacing = std::min<std::size_t>(most - front, (most - front) / (list.size() + 1) + 2);
    const std::uint32_t kind = random.below(16);
    if (kind < early)
      push(kind == 0 ? least : front + random.between(0, spacing));
    else if (kind < early + late)
      push(kind == early ? most : most - random.between(0, spacing));
    else
      push(random.between(least, most));
  }

  // Lowers one of the cells pushed last, if it finds one that is waiting.
  void decrease() {
    const std::size_t pushes = list.so_far().pushes;
    for (int tries = 0; tries < 4 && list.size() > 0; ++tries) {
      const auto cell =
          static_cast<std::uint32_t>(pushes - 1 - random.below(std::min(pushes, 2 * list.size())));
      const Distance least = allowed_distances(list, limits_).first;
      if (list.distance_of(cell) <= least || !list.surely_waits(cell)) continue;
      list.decrease({random.between(least, list.distance_of(cell) - 1), cell});
      return;
    }
  }

  void fill(std::size_t entries) {
    while (list.size() < entries) push();
  }

  OperationList list;
  Random random;

 private:
  void push(Distance distance) { list.push({distance, static_cast<std::uint32_t>(list.so_far().pushes)}); }

  QueueLimits limits_;
};

namespace {

void hold(Script& script, std::size_t entries) {
  script.fill(entries);
  const std::size_t holds = std::max(entries, std::clamp<std::size_t>(8 * entries, 1U << 14U, 1U << 21U));
  for (std::size_t done = 0; done < holds; ++done) {
    script.list.pop();
    script.push();
  }
  script.list.drain();
}

void heapsort(Script& script, std::size_t entries) {
  script.fill(entries);
  script.list.drain();
}

// Three steps in four go the way that the queue is going.
void wiggle(Script& script, std::size_t entries) {
  for (const bool growing : {true, false}) {
    while (script.list.size() != (growing ? entries : 0)) {
      const bool pushes = (script.random.below(4) != 0) == growing;
      if (script.list.size() == 0 || (pushes && script.list.size() < entries))
        script.push();
      else
        script.list.pop();
    }
  }
}

void decrease(Script& script, std::size_t entries) {
  script.fill(entries);
  for (std::size_t done = 0; done < entries; ++done) {
    script.decrease();
    script.decrease();
    if (done % 2 == 0) continue;
    script.list.pop();
    script.push();
  }
  script.list.drain();
}

}  // namespace

std::span<const Pattern> patterns() {
  static constexpr std::array kTable{
      Pattern{"hold", "an event queue: pop, then push a later key, at a steady size", hold},
      Pattern{"heapsort", "push them all, then pop them all", heapsort},
      Pattern{"wiggle", "grow and drain, with pushes and pops mixed", wiggle},
      Pattern{"decrease", "a full queue in which keys fall more often than they are popped", decrease},
      Pattern{"any-order", "wiggle with 31-bit keys in any order, for general priority queues", wiggle, true},
  };
  return kTable;
}

Operations generate(const Pattern& pattern, std::size_t entries, std::uint64_t seed) {
  constexpr std::size_t kLeastOperations = std::size_t{1} << 18U;
  // A tiny queue's keys rise fast, so it takes shorter steps.
  const auto step = static_cast<Distance>(std::min<std::size_t>(65'535, 1024 * entries));
  Script script({std::numeric_limits<std::int32_t>::max(), pattern.any_order, step}, seed);
  while (script.list.so_far().list.size() < kLeastOperations) pattern.round(script, entries);
  return std::move(script.list).finish();
}

Operations dwell_at(std::size_t entries, std::size_t pops, const QueueLimits& limits, std::uint64_t seed) {
  QueueLimits slowly = limits;
  slowly.largest_step = std::min(limits.largest_step, limits.largest_distance / 256 + 1);
  Script script(slowly, seed + entries);
  script.fill(entries);
  // An entry that is misplaced in the last slots shows only when its turn comes, a whole queue of pops later.
  // A deeper pop would move it first, so those wait for the last quarter.
  std::uint32_t habit = 0;
  for (std::size_t done = 0; done < pops; ++done) {
    if (done % 64 == 0) habit = script.random.below(6);
    while (script.list.size() < entries)
      script.push_awkwardly(habit % 3 == 0 ? 5 : 0, habit % 3 == 1 ? 12 : 1);
    const bool restless = done > pops / 4 * 3;
    if (restless && habit < 3 && script.random.below(4) == 0) script.decrease();
    script.list.pop();
    while (restless && script.list.size() > 0 && script.random.below(4) == 0) script.list.pop();
  }
  script.list.drain();
  return std::move(script.list).finish();
}

Operations rise_to_the_limit(const QueueLimits& limits, std::uint64_t seed) {
  constexpr std::size_t kMostPushes = 600'000;
  Script script(limits, seed);
  while (script.list.last_popped() < limits.largest_distance && script.list.so_far().pushes < kMostPushes) {
    script.fill(2 + script.random.below(2));
    script.list.pop();
  }
  script.list.drain();
  return std::move(script.list).finish();
}

}  // namespace gridbench
