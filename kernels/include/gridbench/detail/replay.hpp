// A queue or a heap on its own: a list of operations, drawn beforehand, with the queue compiled into the
// loop.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "gridbench/detail/elements.hpp"
#include "gridbench/detail/members.hpp"
#include "gridbench/detail/placement.hpp"

namespace gridbench::detail {

// What a call showed: an entry, or a number in place of the key. One that shows nothing gives back its own.
struct Seen {
  std::uint64_t key;
  std::uint32_t cell;
  bool was_empty = false;
};

// Keys are given as their bits.
class AnyReplay {
 public:
  virtual ~AnyReplay() = default;

  // The queue lives from the one to the other, and keeps its entries. It may then be opened again.
  virtual void open() = 0;
  virtual void close() = 0;

  // Only wide keys are read from `keys`, which then has one for each operation.
  virtual Pops run(std::span<const Operation> operations, const std::uint64_t* keys, Pops pops) = 0;

  virtual Seen call(Operation::Kind kind, Seen given) = 0;
};

// Where a member is missing it does what a user would. A changed key is pushed again, and a stale or erased
// entry is passed over when it reaches the top, as in Dijkstra's algorithm. Merging pops one heap into the
// other.
template <class Queue, class Item, Calls kMembers>
class Replay final : public AnyReplay {
  using enum Operation::Kind;
  using Key = decltype(Item::distance);

  static constexpr bool kIsHeap = has(kMembers, kSwitch);
  static constexpr bool kHasHandles = kIsHeap && (kMembers & kByCell) != 0;
  static constexpr Calls kLazily = done_lazily(kMembers);
  static constexpr Calls kPlainCalls = calls(kPush, kPop);
  static constexpr Calls kDijkstrasCalls = calls(kPush, kPop, kDecrease);

 public:
  Replay(QueueBounds bounds, Calls wanted)
      : bounds_(bounds),
        wanted_(wanted),
        current_((wanted & kLazily) != 0 ? bounds.cell_count : 0),
        gone_((wanted & kByCell) != calls(kDecrease) ? current_.size() : 0) {
    if (kHasHandles && (wanted & kByCell) != 0) handles_.make_room(bounds.cell_count);
  }

  void open() override {
    std::fill(gone_.begin(), gone_.end(), 0);
    queue_ = make();
    if ((wanted_ & kWithOther) != 0) other_ = make();
  }

  void close() override {
    other_.reset();
    queue_.reset();
  }

  Pops run(std::span<const Operation> operations, const std::uint64_t* keys, Pops pops) override {
    if constexpr (std::same_as<Item, Owner>) {
      for (const Operation operation : operations) call(operation.kind, {operation.distance, operation.cell});
      return pops;
    } else {
      if ((wanted_ & ~kPlainCalls) == 0) return run_placed<loop<kPlainCalls>>(*this, operations, keys, pops);
      if ((wanted_ & ~kDijkstrasCalls) == 0)
        return run_placed<loop<kDijkstrasCalls>>(*this, operations, keys, pops);
      return run_placed<loop<~Calls{0}>>(*this, operations, keys, pops);
    }
  }

  [[gnu::noinline]] Seen call(Operation::Kind kind, Seen given) override {
    if (has(kPushes | kByCell, kind)) return with_cell(kind, given);
    if (kind == kTop && !skips_stale()) return read_top(*queue_);
    if (kind == kPop || kind == kTop || (kind == kDrop && skips_stale())) {
      const Seen seen = top(*queue_);
      if (kind == kTop || seen.was_empty) return seen;
      queue_->pop();
      note_gone(seen);
      return seen;
    }
    if (kind == kDrop) queue_->pop();
    // Stale entries would be counted too.
    if (kind == kEmpty && !skips_stale()) return {static_cast<bool>(queue_->empty()), 0};
    if constexpr (kIsHeap)
      return with_whole_heap(kind, given);
    else
      return given;
  }

 private:
  // The list's calls choose the loop, so every queue gets the same one, and keeps no note that it does not
  // need.
  template <Calls kCalls>
  [[gnu::always_inline]] static Pops loop(Replay& self, std::span<const Operation> operations,
                                          const std::uint64_t* keys, Pops pops) {
    constexpr bool kAnyCall = (kCalls & ~kDijkstrasCalls) != 0;
    constexpr bool kLeavesStale = (kCalls & kLazily) != 0;
    constexpr bool kPushesAgain = has(kLazily, kDecrease);
    Queue* queue = self.queue_.get();
    for (const Operation operation : operations) {
      const Seen given{sizeof(Key) == sizeof(Distance) ? operation.distance : *keys++, operation.cell};
      if (operation.kind == kPop) {
        while (!queue->empty()) {
          const Seen seen = read_top(*queue);
          queue->pop();
          if (kLeavesStale && self.is_stale<kAnyCall>(seen)) continue;
          if (kAnyCall) self.note_gone(seen);
          pops.add(seen.key, seen.cell);
          break;
        }
      } else if constexpr (kCalls == kPlainCalls) {
        static_cast<void>(queue->push(item(given)));
      } else if (kAnyCall && !has(kDijkstrasCalls, operation.kind)) {
        const Seen seen = self.call(operation.kind, given);
        pops.order += seen.key != given.key || seen.was_empty ? 1 : 0;
        queue = self.queue_.get();
      } else {
        if constexpr (kLeavesStale) self.note_key(given);
        if (kPushesAgain || operation.kind == kPush)
          self.push(*queue, given);
        else
          self.change<kDecrease>(*queue, given);
      }
    }
    return pops;
  }

  std::unique_ptr<Queue> make() const {
    if constexpr (!kIsHeap && TakesBounds<Queue>)
      return std::make_unique<Queue>(QueueBounds{bounds_});
    else
      return std::make_unique<Queue>();
  }

  static Item item(Seen given) {
    if constexpr (sizeof(Key) == sizeof(Distance))
      return {static_cast<Distance>(given.key), given.cell};
    else
      return {std::bit_cast<Key>(given.key), given.cell};
  }

  static Seen read(const Item& item) {
    if constexpr (std::same_as<Item, Owner>) item.note_read();
    if constexpr (sizeof(Key) == sizeof(Distance))
      return {item.distance, item.cell};
    else
      return {std::bit_cast<std::uint64_t>(item.distance), item.cell};
  }

  static Seen read_top(Queue& queue) {
    if constexpr (kIsHeap) {
      return read(queue.top());
    } else {
      Entry entry{};  // a queue's top need only be assignable to one
      entry = queue.top();
      return read(entry);
    }
  }

  bool skips_stale() const { return kLazily != 0 && !current_.empty(); }

  void note_key(Seen given) {
    if (skips_stale()) current_[given.cell] = static_cast<Bits>(given.key);
  }

  template <bool kMayBeGone = true>
  [[gnu::always_inline]] bool is_stale(Seen seen) const {
    if (kLazily == 0 || seen.cell >= current_.size()) return false;
    return seen.key != current_[seen.cell] || (kMayBeGone && !gone_.empty() && gone_[seen.cell] != 0);
  }

  // A key that has changed and changed back has two entries, of which only the first counts.
  [[gnu::always_inline]] void note_gone(Seen seen) {
    if (kLazily != 0 && seen.cell < gone_.size()) gone_[seen.cell] = 1;
  }

  Seen top(Queue& queue) {
    for (; !queue.empty(); queue.pop()) {
      if (const Seen seen = read_top(queue); !is_stale(seen)) return seen;
    }
    return {0, 0, true};
  }

  template <Operation::Kind kHow>
  static decltype(auto) insert(Queue& queue, Item&& item) {
    if constexpr (kHow == kPushNamed)
      return queue.push(std::as_const(item));
    else if constexpr (kHow == kEmplace)
      return queue.emplace(std::move(item));
    else
      return queue.push(std::move(item));
  }

  template <Operation::Kind kHow = kPush>
  [[gnu::always_inline]] void push(Queue& queue, Seen given) {
    if constexpr (kHasHandles) {
      auto handle = insert<kHow>(queue, item(given));
      if (given.cell < handles_.size()) handles_.set(given.cell, std::move(handle));
    } else {
      static_cast<void>(insert<kHow>(queue, item(given)));
    }
  }

  template <Operation::Kind kHow>
  [[gnu::always_inline]] void change(Queue& queue, Seen given) {
    if constexpr (has(kLazily, kHow))
      push(queue, given);
    else if constexpr (!kIsHeap)
      queue.decrease_key(item(given));
    else if constexpr (kHow == kUpdate || !has(kMembers, kHow))
      queue.update(handles_[given.cell], item(given));
    else if constexpr (kHow == kDecrease)
      queue.increase(handles_[given.cell], item(given));
    else
      queue.decrease(handles_[given.cell], item(given));
  }

  template <Operation::Kind kHow>
  void change_in_place(Seen given) {
    if constexpr (has(kMembers, kHow)) {
      auto& handle = handles_[given.cell];
      *handle = item(given);
      if constexpr (kHow == kDecreaseInPlace) queue_->increase(handle);
      if constexpr (kHow == kIncreaseInPlace) queue_->decrease(handle);
      if constexpr (kHow == kUpdateInPlace) queue_->update(handle);
    }
  }

  Seen with_cell(Operation::Kind kind, Seen given) {
    if (has(kPushes | kChanges, kind)) note_key(given);
    if (has(calls(kPush) | (kPushes & ~kMembers) | (kLazily & kChanges), kind)) {
      push(*queue_, given);
      return given;
    }
    if constexpr (has(kMembers, kPushNamed)) {
      if (kind == kPushNamed) push<kPushNamed>(*queue_, given);
    }
    if constexpr (has(kMembers, kEmplace)) {
      if (kind == kEmplace) push<kEmplace>(*queue_, given);
    }
    if constexpr (!has(kLazily, kDecrease)) {
      if (kind == kDecrease) change<kDecrease>(*queue_, given);
    }
    if constexpr (!has(kLazily, kIncrease)) {
      if (kind == kIncrease) change<kIncrease>(*queue_, given);
    }
    if constexpr (has(kMembers, kUpdate)) {
      if (kind == kUpdate) change<kUpdate>(*queue_, given);
    }
    if (kind == kDecreaseInPlace) change_in_place<kDecreaseInPlace>(given);
    if (kind == kIncreaseInPlace) change_in_place<kIncreaseInPlace>(given);
    if (kind == kUpdateInPlace) change_in_place<kUpdateInPlace>(given);
    if (kind == kErase && skips_stale()) gone_[given.cell] = 1;
    if constexpr (has(kMembers, kErase)) {
      if (kind == kErase) queue_->erase(handles_[given.cell]);
    }
    if constexpr (has(kMembers, kRead)) {
      if (kind == kRead) return read(*handles_[given.cell]);
    }
    return given;
  }

  Seen with_whole_heap(Operation::Kind kind, Seen given) {
    if (kind == kSwitch) queue_.swap(other_);
    if (kind == kClear) clear();
    if (kind == kMerge) merge();
    if constexpr (has(kMembers, kSize)) {
      if (kind == kSize && !skips_stale()) return {static_cast<std::size_t>(queue_->size()), 0};
    }
    if constexpr (has(kMembers, kPopTwin)) {
      if (kind == kPopTwin) return pop_twin(given);
    }
    if constexpr (has(kMembers, kSwap)) {
      if (kind == kSwap || kind == kSwapSelf) queue_->swap(kind == kSwap ? *other_ : *queue_);
    }
    if constexpr (has(kMembers, kCopy)) {
      if (kind == kCopy || kind == kCopySelf) (kind == kCopy ? *other_ : *queue_) = std::as_const(*queue_);
    }
    if constexpr (has(kMembers, kCopyNew)) {
      if (kind == kCopyNew) other_ = std::make_unique<Queue>(std::as_const(*queue_));
    }
    if constexpr (has(kMembers, kMove)) {
      if (kind == kMove) *other_ = std::move(*queue_);
    }
    if constexpr (has(kMembers, kMoveNew)) {
      if (kind == kMoveNew) other_ = std::make_unique<Queue>(std::move(*queue_));
    }
    // What a heap holds after a move is its own affair, but it can be cleared and used again.
    if (has(kMoves, kind) && has(kMembers, kClear)) clear();
    if (has(kMoves, kind) && !has(kMembers, kClear)) queue_ = make();
    return given;
  }

  Seen pop_twin(Seen given) {
    static_cast<void>(queue_->push(static_cast<const Item&>(queue_->top())));
    const Seen first = read_top(*queue_);
    if (first.key != given.key) return first;
    queue_->pop();
    const Seen second = read_top(*queue_);
    queue_->pop();
    return second;
  }

  void clear() {
    if constexpr (has(kMembers, kClear))
      queue_->clear();
    else
      while (!queue_->empty()) queue_->pop();
  }

  void merge() {
    if constexpr (has(kMembers, kMerge)) {
      queue_->merge(*other_);
    } else {
      for (Seen seen = top(*other_); !seen.was_empty; seen = top(*other_)) {
        other_->pop();
        note_key(seen);
        push(*queue_, seen);
      }
    }
  }

  using Bits = std::conditional_t<sizeof(Key) == sizeof(Distance), Distance, std::uint64_t>;

  QueueBounds bounds_;
  Calls wanted_;
  Handles<std::conditional_t<kHasHandles, HandleOf<Queue, Item>, char>> handles_;
  std::vector<Bits> current_;       // each cell's key, if entries can go stale
  std::vector<std::uint8_t> gone_;  // not needed while keys only fall
  std::unique_ptr<Queue> queue_;
  std::unique_ptr<Queue> other_;
};

template <class Queue, class Item, Calls kMembers>
std::unique_ptr<AnyReplay> make_replay(QueueBounds bounds, Calls wanted) {
  return std::make_unique<Replay<Queue, Item, kMembers>>(bounds, wanted);
}

}  // namespace gridbench::detail
