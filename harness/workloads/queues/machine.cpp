// The lists of operations that `check` gives a queue.
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include "patterns.hpp"
#include "workloads/drawing.hpp"
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

struct ListModel {
  OperationList list;
  QueueLimits limits;
};

// The queue itself is in a worker, and is given the finished list.
struct Remote {};
using QueueCommand = rc::state::Command<ListModel, Remote>;

Distance any_distance(const ListModel& model) {
  const auto [least, most] = allowed_distances(model.list, model.limits);
  const Distance front = model.list.last_popped();
  const rc::Gen<Distance> anywhere = between(least, most);
  return *rc::gen::oneOf(anywhere, anywhere, anywhere, rc::gen::element(least, most),
                         between(front, front + std::min(most - front, 3U)));
}

struct Push : QueueCommand {
  // Scattered, so that the order of cells says nothing of the order of pushes.
  explicit Push(const ListModel& model)
      : entry{any_distance(model), static_cast<std::uint32_t>(model.list.so_far().pushes * 167 % 256)} {}
  void apply(ListModel& model) const override { model.list.push(entry); }
  Entry entry;
};

struct Pop : QueueCommand {
  explicit Pop(const ListModel& /*model*/) {}
  void checkPreconditions(const ListModel& model) const override { RC_PRE(model.list.size() > 0); }
  void apply(ListModel& model) const override { model.list.pop(); }
};

struct Decrease : QueueCommand {
  explicit Decrease(const ListModel& model) {
    const Distance least = allowed_distances(model.list, model.limits).first;
    std::vector<std::uint32_t> cells;
    for (const Operation operation : model.list.so_far().list) {
      if (model.list.surely_waits(operation.cell) && model.list.distance_of(operation.cell) > least)
        cells.push_back(operation.cell);
    }
    RC_PRE(!cells.empty());
    entry.cell = *rc::gen::elementOf(cells);
    entry.distance = *between(least, model.list.distance_of(entry.cell) - 1);
  }
  void apply(ListModel& model) const override { model.list.decrease(entry); }
  Entry entry{};
};

rc::Gen<Operations> machine_runs(const QueueLimits& limits) {
  return rc::gen::exec([limits] {
    ListModel model{{}, limits};
    const Distance step =
        *rc::gen::element(0U, 1U, 2U, 9U, 63U, 64U, 222U, 4096U, 65'536U, limits.largest_step);
    model.limits.largest_step = std::min(step, limits.largest_step);
    model.limits.any_order = limits.any_order && *rc::gen::arbitrary<bool>();
    const auto commands = *rc::state::gen::commands(
        model, rc::state::gen::execOneOfWithArgs<Push, Push, Push, Pop, Pop, Decrease>());
    rc::state::applyAll(commands, model);
    if (*between(0, 3) != 0) model.list.drain();
    return std::move(model.list).finish();
  });
}

}  // namespace

std::vector<Operations> machine_lists(const QueueLimits& limits, Draws draws) {
  return draw(machine_runs(limits), draws, 5);
}

std::vector<Operations> size_sweep(const QueueLimits& limits, std::size_t part, std::size_t effort,
                                   std::size_t most_entries, std::uint64_t seed) {
  constexpr std::size_t kSizesInPart = 100;
  // Keys in any order would leave the old entries lying still, so most runs keep to the driver's promises.
  const QueueLimits in_order{limits.largest_distance, false,
                             limits.any_order ? 1U << 20U : limits.largest_step};
  std::vector<Operations> lists;
  if (part + 1 < kSizeSweepParts) {
    for (std::size_t size = part * kSizesInPart + 1; size <= (part + 1) * kSizesInPart; ++size) {
      lists.push_back(dwell_at(size, 20 + effort * (500 + 2 * size), in_order, seed));
      if (limits.any_order) lists.push_back(dwell_at(size, 50, limits, seed));
    }
    return lists;
  }
  lists.push_back(
      rise_to_the_limit({limits.largest_distance, false, std::min(in_order.largest_step, 1U << 20U)}, seed));
  for (std::size_t power = 2048; power <= most_entries; power *= 2) {
    const bool dear = power > 32'768;  // one fill must then do for all the sizes near it
    for (std::size_t size = dear ? power + 2 : power - 2; size <= power + 2; ++size)
      lists.push_back(dwell_at(size, 20 + effort * std::min<std::size_t>(4 * power, 32'768), in_order, seed));
    if (limits.any_order && !dear) lists.push_back(dwell_at(power + 2, 1000, limits, seed));
  }
  return lists;
}

}  // namespace gridbench
