// Finds which members a queue or a heap has.
#pragma once

#include <concepts>
#include <optional>
#include <type_traits>
#include <vector>

#include "gridbench/detail/operation.hpp"

namespace gridbench::detail {

template <class Heap, class Item>
using HandleOf = decltype(std::declval<Heap&>().push(std::declval<Item>()));

// A handle for each cell.
template <class Handle>
class Handles {
 public:
  [[gnu::noinline]] void make_room(std::size_t cells) {
    if (cells > slots_.size()) slots_ = decltype(slots_)(cells);
  }

  void set(std::uint32_t cell, Handle&& handle) {
    if constexpr (kPlain)
      slots_[cell] = std::move(handle);
    else
      slots_[cell].emplace(std::move(handle));
  }

  Handle& operator[](std::uint32_t cell) {
    if constexpr (kPlain)
      return slots_[cell];
    else
      return *slots_[cell];  // NOLINT(bugprone-unchecked-optional-access): the cell has been pushed
  }

  std::size_t size() const { return slots_.size(); }

 private:
  static constexpr bool kPlain = std::is_default_constructible_v<Handle> && std::is_move_assignable_v<Handle>;
  std::vector<std::conditional_t<kPlain, Handle, std::optional<Handle>>> slots_;
};

// A class without a move is copied in its place, and then handles do not follow. One that has both finds
// this ambiguous.
template <class Heap>
struct CopiedOrMoved {
  operator const Heap&();
  operator Heap&&();
};

template <class Queue>
inline constexpr Calls kMembersOfQueue =
    calls(Operation::kPush, Operation::kTop, Operation::kDrop, Operation::kPop, Operation::kEmpty) |
    (HasDecreaseKey<Queue> ? calls(Operation::kDecrease) : 0);

template <class Heap, class Item>
constexpr Calls members_of_heap() {
  using enum Operation::Kind;
  using Handle = HandleOf<Heap, Item>;
  Calls members = calls(kPush, kTop, kDrop, kPop, kEmpty, kSwitch);
  const auto note = [&](Calls some, bool present) { members |= present ? some : 0; };
  note(calls(kPushNamed, kPopTwin), requires(Heap heap, const Item& item) { heap.push(item); });
  note(
      calls(kEmplace), requires(Heap heap) {
        { heap.emplace(Item{}) } -> std::same_as<Handle>;
      });
  note(calls(kSize), requires(Heap heap) { static_cast<std::size_t>(heap.size()); });
  note(calls(kClear), requires(Heap heap) { heap.clear(); });
  note(calls(kSwap, kSwapSelf), requires(Heap heap) { heap.swap(heap); });
  // One that takes a constant heap cannot be emptying it.
  constexpr bool kMergesACopy = requires(Heap heap, const Heap& other) { heap.merge(other); };
  note(calls(kMerge), !kMergesACopy && requires(Heap heap) { heap.merge(heap); });

  constexpr bool kCopiesNew = std::is_copy_constructible_v<Heap>;
  constexpr bool kAssigns = std::is_copy_assignable_v<Heap>;
  note(calls(kCopyNew), kCopiesNew);
  note(calls(kCopy, kCopySelf), kAssigns);
  note(calls(kMoveNew), std::is_move_constructible_v<Heap> &&
                            !(kCopiesNew && std::is_constructible_v<Heap, CopiedOrMoved<Heap>>));
  note(calls(kMove),
       std::is_move_assignable_v<Heap> && !(kAssigns && std::is_assignable_v<Heap&, CopiedOrMoved<Heap>>));

  if constexpr (std::is_object_v<Handle>) {
    note(calls(kDecrease), requires(Heap heap, Handle handle) { heap.increase(handle, Item{}); });
    note(calls(kIncrease), requires(Heap heap, Handle handle) { heap.decrease(handle, Item{}); });
    note(calls(kUpdate), requires(Heap heap, Handle handle) { heap.update(handle, Item{}); });
    note(calls(kErase), requires(Heap heap, Handle handle) { heap.erase(handle); });
    if constexpr (requires(Handle handle) { *handle; }) {
      using Target = decltype(*std::declval<Handle&>());
      note(calls(kRead), std::same_as<std::remove_cvref_t<Target>, Item>);
      if constexpr (std::same_as<Target, Item&>) {
        note(calls(kDecreaseInPlace), requires(Heap heap, Handle handle) { heap.increase(handle); });
        note(calls(kIncreaseInPlace), requires(Heap heap, Handle handle) { heap.decrease(handle); });
        note(calls(kUpdateInPlace), requires(Heap heap, Handle handle) { heap.update(handle); });
      }
    }
  }
  return members;
}

// The changes and erasures that must leave a stale entry behind, for want of a member.
constexpr Calls done_lazily(Calls members) {
  constexpr Calls kOneWay = calls(Operation::kDecrease, Operation::kIncrease);
  return (kOneWay | calls(Operation::kUpdate, Operation::kErase)) &
         ~(members | (has(members, Operation::kUpdate) ? kOneWay : 0));
}

// Those of the wanted calls for which there is neither a member nor a stand-in.
constexpr Calls lacking(Calls members, Calls wanted) {
  using enum Operation::Kind;
  Calls stand_ins = kPushes | calls(kSize, kDecrease, kErase);
  // A queue that keeps each cell's place cannot hold the cell twice.
  if (has(members, kSwitch) || !has(members, kDecrease)) stand_ins |= calls(kIncrease, kUpdate);
  if (has(members, kSwitch)) stand_ins |= calls(kClear, kMerge);
  // These two go by an entry's cell, which a copy shares.
  if ((wanted & (kCopies | calls(kPopTwin))) != 0) stand_ins &= ~(done_lazily(members) | calls(kMerge));
  return wanted & ~(members | stand_ins);
}

struct WithDecreaseKey {
  int decrease_key;
};

template <class Queue>
struct BothDecreaseKeys : Queue, WithDecreaseKey {};

// In any form: a name that two bases share is ambiguous.
template <class Queue>
constexpr bool names_decrease_key() {
  if constexpr (std::is_class_v<Queue> && !std::is_final_v<Queue>)
    return !requires { &BothDecreaseKeys<Queue>::decrease_key; };
  else
    return requires { &Queue::decrease_key; };
}

}  // namespace gridbench::detail
