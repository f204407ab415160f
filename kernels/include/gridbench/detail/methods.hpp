// What a kernel can do: it has a method for each kind of work that it takes.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "gridbench/detail/graph_driver.hpp"
#include "gridbench/detail/map_driver.hpp"
#include "gridbench/detail/replay.hpp"
#include "gridbench/kernel.hpp"
#include "gridbench/queue.hpp"

namespace gridbench::detail {

// A queue behind virtual calls, for the model test and for counting. It is never timed.
class AnyQueue {
 public:
  virtual ~AnyQueue() = default;
  virtual void push(Entry entry) = 0;
  virtual void decrease_key(Entry entry) = 0;  // a push, for a queue that has no decrease_key
  virtual Entry top() = 0;
  virtual void pop() = 0;
  virtual bool empty() = 0;
};

// A queue, compiled into each of the loops that use one.
struct QueueMethod {
  QueueLimits limits;
  bool has_decrease_key;
  std::unique_ptr<AnyQueue> (*make)(QueueBounds);
  std::unique_ptr<AnyReplay> (*make_replay)(QueueBounds, bool with_decreases);
  std::uint64_t (*search_graph)(const GraphView&, std::uint32_t source, std::vector<Distance>& buffer);
  Distance (*search_map)(const MapQuery&, std::vector<Distance>& buffer);
};

struct GridMethod;
struct MapMethod;

struct Methods {
  const GridMethod* grids = nullptr;  // where Kernel::make_solver does not say it all
  std::optional<QueueMethod> queue = std::nullopt;
  const MapMethod* maps = nullptr;  // a queue takes maps without one
};

template <class Queue>
class ErasedQueue final : public AnyQueue {
 public:
  explicit ErasedQueue(QueueBounds bounds) : queue_(make_queue<Queue>(bounds)) {}
  void push(Entry entry) override { queue_.push(Entry{entry}); }
  void decrease_key(Entry entry) override {
    if constexpr (HasDecreaseKey<Queue>) {
      queue_.decrease_key(Entry{entry});
    } else {
      push(entry);
    }
  }
  Entry top() override { return queue_.top(); }
  void pop() override { queue_.pop(); }
  bool empty() override { return static_cast<bool>(queue_.empty()); }

 private:
  Queue queue_;
};

}  // namespace gridbench::detail
