// A legal list of operations on a queue, built against a model of one. Every cell is pushed once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "gridbench/detail/replay.hpp"

namespace gridbench {

using detail::Operation;

// The standard hash of a number is the number, so keys at a stride of the table's size would share a bucket.
// This one scatters runs of 256, which keeps neighbours near each other in memory.
struct Scattered {
  std::size_t operator()(std::uint32_t key) const noexcept {
    return detail::fingerprint({0, key >> 8U}) + (key & 255U);
  }
};

// What a queue must be able to take.
struct Demands {
  QueueBounds bounds{1, 0};
  Distance largest_distance = 0;
  bool out_of_order = false;  // a key lies below the last one popped
};

struct Operations {
  std::vector<Operation> list;
  Demands demands;
  std::size_t pushes = 0;
  std::size_t decreases = 0;
  std::size_t peak = 0;
};

class OperationList {
 public:
  void push(Entry entry);

  // The cell must be surely waiting, at a greater distance.
  void decrease(Entry entry);

  // The queue must not be empty.
  void pop();
  void drain();

  // Pushed, and not at a distance that has been popped since: whichever way ties fell, it is still there.
  bool surely_waits(std::uint32_t cell) const;

  // It may have been popped, or not, as ties fell.
  bool is_contested(std::uint32_t cell) const;

  bool was_pushed(std::uint32_t cell) const { return cell < cells_.size() && cells_[cell].since != 0; }
  Distance distance_of(std::uint32_t cell) const { return cells_[cell].distance; }
  Distance last_popped() const { return last_; }
  std::size_t size() const { return size_; }
  const Operations& so_far() const { return operations_; }
  Operations finish() && { return std::move(operations_); }

 private:
  struct Cell {
    Distance distance = 0;
    std::uint32_t since : 31 = 0;  // the operation that set it, from 1
    std::uint32_t popped : 1 = 0;
  };

  void set(Entry entry, Operation::Kind kind);
  void drop_stale();

  Operations operations_;
  std::vector<Entry> heap_;  // with stale entries
  std::vector<Cell> cells_;
  // For a distance, the operation that last popped it and left an equal.
  std::unordered_map<Distance, std::size_t, Scattered> last_tie_;
  std::size_t size_ = 0;
  Distance last_ = 0;
};

// As much of the list as is legal: distances are brought within the limits, and impossible operations
// dropped.
Operations made_legal(std::span<const Operation> list, const QueueLimits& limits);

// The distances that a queue with these limits may be given now.
std::pair<Distance, Distance> allowed_distances(const OperationList& list, const QueueLimits& limits);

}  // namespace gridbench
