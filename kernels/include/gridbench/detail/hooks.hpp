// What the harness may ask of a kernel besides an answer.
#pragma once

#include <functional>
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

// How far into the quick suite a kernel goes. Slow variants and peers stop early, to keep it quick.
enum class Reach { kSmallGrids, kEverywhere };

struct MapMethod;

struct KernelHooks {
  std::function<std::unique_ptr<AnyQueue>(QueueBounds)> make_queue = nullptr;
  bool has_decrease_key = false;
  QueueLimits limits{};
  std::unique_ptr<AnyReplay> (*make_replay)(QueueBounds, bool with_decreases) = nullptr;
  std::uint64_t (*search_graph)(const GraphView&, std::uint32_t source,
                                std::vector<Distance>& buffer) = nullptr;
  Distance (*search_map)(const MapQuery&, std::vector<Distance>& buffer) = nullptr;

  const MapMethod* map_method = nullptr;  // for a kernel that takes maps and is no queue

  // For graph libraries: builds the graph, which is not timed, and returns the search, which is.
  std::function<std::function<Distance()>(Problem, const Grid&)> prepare = nullptr;

  // Set if the kernel serves only these moves, with the reason.
  std::optional<Moves> only_moves = std::nullopt;
  const char* why_only = nullptr;

  bool streams_rows = false;  // on right/down moves it is the row wave, which can take rows as they are read
  Reach quick_reach = Reach::kEverywhere;
  bool yields_name = false;  // to a user's kernel, which may have had the name before we did

  // For reports.
  const char* kind = "yours";
  std::vector<const char*> calls{};  // the kernels that it chooses among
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
