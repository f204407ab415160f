// The calls that a queue or a heap is given on its own, and the sums by which its answers are known.
#pragma once

#include <cstdint>

#include "gridbench/queue.hpp"

namespace gridbench::detail {

// One that looks at the queue holds what it must find: a number, or the entry that a queue which breaks ties
// by cell would give. A heap has a second one beside it, called the other.
struct Operation {
  // Released workers read the top two bits alone, which fixes kPush, kDecrease and kPop.
  enum Kind : std::uint32_t {
    kPush = 0,
    kPushNamed,  // an lvalue
    kEmplace,
    kTop,
    kDrop,  // pop() alone
    kEmpty,
    kSize,
    kPopTwin,  // push(top()), and then both are popped

    // These name a cell. Decrease and increase speak of the key, so Boost.Heap has them the other way round.
    kDecrease = 8,
    kIncrease,
    kUpdate,
    kDecreaseInPlace,  // the element is changed through its handle, and then the heap is told
    kIncreaseInPlace,
    kUpdateInPlace,
    kErase,
    kRead,

    kPop = 16,  // empty(), top() and pop()
    kSwitch,    // the two heaps change roles, with no call
    kClear,
    kSwap,
    kSwapSelf,
    kMerge,  // takes in the other
    kCopy,   // is assigned to the other
    kCopyNew,
    kCopySelf,
    kMove,
    kMoveNew,
    kKindCount
  };
  static constexpr std::uint32_t kMostCells = 1U << 27U;

  Distance distance;
  std::uint32_t cell : 27;
  Kind kind : 5;

  Entry entry() const { return {distance, cell}; }
  bool operator==(const Operation&) const = default;
};

// A set of kinds.
using Calls = std::uint32_t;

template <class... Kinds>
constexpr Calls calls(Kinds... kinds) {
  return ((Calls{1} << kinds) | ...);
}

constexpr bool has(Calls set, Operation::Kind kind) { return (set & calls(kind)) != 0; }

inline constexpr Calls kPushes = calls(Operation::kPush, Operation::kPushNamed, Operation::kEmplace);
inline constexpr Calls kChanges =
    calls(Operation::kDecrease, Operation::kIncrease, Operation::kUpdate, Operation::kDecreaseInPlace,
          Operation::kIncreaseInPlace, Operation::kUpdateInPlace);
inline constexpr Calls kByCell = kChanges | calls(Operation::kErase, Operation::kRead);
inline constexpr Calls kCopies = calls(Operation::kCopy, Operation::kCopyNew);
inline constexpr Calls kMoves = calls(Operation::kMove, Operation::kMoveNew);
inline constexpr Calls kWithOther =
    kCopies | kMoves | calls(Operation::kSwitch, Operation::kSwap, Operation::kMerge);

// Summed over entries, so that their order does not matter.
constexpr std::uint64_t fingerprint(Entry entry) {
  const std::uint64_t bits = ((std::uint64_t{entry.distance} << 32U | entry.cell) + 1) * 0x9E3779B97F4A7C15;
  return bits ^ bits >> 29U;
}

// What came out of a queue. Neither sum depends on how ties fell, once every entry has been popped.
struct Pops {
  std::uint64_t order = 0;
  std::uint64_t entries = 0;

  // A key is given as its bits.
  constexpr void add(std::uint64_t key, std::uint32_t cell) {
    order = order * 1'000'003 + key + 1;
    entries += fingerprint({static_cast<Distance>(key + (key >> 32U) * 3), cell});
  }
};

}  // namespace gridbench::detail
