#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

class Model {
 public:
  Model(const detail::QueueMethod& method, QueueBounds bounds)
      : lazy_(!method.has_decrease_key), cells_(bounds.cell_count), queue_(method.make(bounds)) {}

  std::optional<std::string> apply(Operation operation) {
    if (operation.kind == Operation::kPop) return pop(operation.distance);
    Cell& cell = cells_[operation.cell];
    cell.distance = operation.distance;
    if (operation.kind == Operation::kPush) {
      cell.waiting = true;
      ++held_;
      queue_->push(operation.entry());
    } else {
      cell.stale += lazy_ ? 1 : 0;
      held_ += lazy_ ? 1 : 0;
      queue_->decrease_key(operation.entry());
    }
    return std::nullopt;
  }

 private:
  struct Cell {
    Distance distance = 0;
    std::uint32_t stale : 31 = 0;  // entries of it that a lazy queue still holds
    bool waiting : 1 = false;
  };

  std::optional<std::string> pop(Distance least) {
    for (;;) {
      if (queue_->empty())
        return fmt::format(
            "the queue lost entries: expected distance {}, but empty() is true with {} still to come", least,
            held_);
      const Entry entry = queue_->top();
      queue_->pop();
      Cell unknown;
      Cell& cell = entry.cell < cells_.size() ? cells_[entry.cell] : unknown;
      const bool stale = cell.stale > 0 && entry.distance > cell.distance;
      if (!stale && (!cell.waiting || entry.distance != cell.distance))
        return fmt::format("expected distance {}, got distance {} with cell {}, which is not in the queue",
                           least, entry.distance, entry.cell);
      if (entry.distance > least)
        return fmt::format("pops are out of order: expected distance {}, got {}", least, entry.distance);
      if (--held_ == 0 && !queue_->empty()) return "empty() is false after every entry was popped";
      if (!stale) {
        cell.waiting = false;
        return std::nullopt;
      }
      --cell.stale;
    }
  }

  bool lazy_;
  std::vector<Cell> cells_;
  std::unique_ptr<detail::AnyQueue> queue_;
  std::size_t held_ = 0;
};

}  // namespace

std::optional<std::string> hold_to_model(const detail::QueueMethod& method, QueueBounds bounds,
                                         std::span<const Operation> operations,
                                         const std::function<void()>& still_alive) {
  Model model(method, bounds);
  for (std::size_t index = 0; index < operations.size(); ++index) {
    if (index % 256 == 0) still_alive();
    if (const auto fault = model.apply(operations[index]))
      return fmt::format("{}, at operation {}", *fault, index + 1);
  }
  return std::nullopt;
}

}  // namespace gridbench
