// Boost.Heap under the shared driver. The d-ary heaps plug in as they are; the others get a handle a cell.
#include <boost/heap/d_ary_heap.hpp>
#include <boost/heap/fibonacci_heap.hpp>
#include <boost/heap/pairing_heap.hpp>
#include <functional>
#include <vector>

#include "builtin.hpp"
#include "gridbench/dijkstra_kernel.hpp"

namespace gridbench {
namespace {

using LeastFirst = boost::heap::compare<Later>;

template <unsigned kArity, class... Options>
using DaryHeap = boost::heap::d_ary_heap<Entry, boost::heap::arity<kArity>, LeastFirst, Options...>;

template <class Heap>
class WithHandles {
 public:
  explicit WithHandles(QueueBounds bounds) : handles_(bounds.cell_count) {}

  void push(Entry entry) { handles_[entry.cell] = heap_.push(entry); }
  // Boost speaks of priority: under std::greater a smaller distance is an increase.
  void decrease_key(Entry entry) { heap_.increase(handles_[entry.cell], entry); }
  Entry top() const { return heap_.top(); }
  void pop() { heap_.pop(); }
  bool empty() const { return heap_.empty(); }

 private:
  Heap heap_;
  std::vector<typename Heap::handle_type> handles_;
};

// Newer Boost frees a pairing heap by recursion, which overflows the stack on a deep one.
struct PairingHeap : boost::heap::pairing_heap<Entry, LeastFirst> {
  ~PairingHeap() {
    while (!empty()) pop();
  }
};

using MutableHeap = DaryHeap<4, boost::heap::mutable_<true>>;
using FibonacciHeap = boost::heap::fibonacci_heap<Entry, LeastFirst>;

}  // namespace

std::vector<KernelRow> boost_heap_kernels() {
  const Listing minor{.minor = true};
  return {
      {queue_kernel<DaryHeap<2>>("boost-dary2", kGeneralQueue, "Boost binary heap, stale entries skipped"),
       minor},
      {queue_kernel<DaryHeap<4>>("boost-dary4", kGeneralQueue, "Boost 4-ary heap, stale entries skipped")},
      {queue_kernel<DaryHeap<8>>("boost-dary8", kGeneralQueue, "Boost 8-ary heap, stale entries skipped"),
       minor},
      {queue_kernel<WithHandles<MutableHeap>>("boost-dary4-mutable", kGeneralQueue,
                                              "Boost 4-ary heap with decrease-key"),
       minor},
      {queue_kernel<WithHandles<PairingHeap>>("boost-pairing", kGeneralQueue,
                                              "Boost pairing heap with decrease-key")},
      {queue_kernel<WithHandles<FibonacciHeap>>("boost-fibonacci", kGeneralQueue,
                                                "Boost Fibonacci heap with decrease-key"),
       minor},
  };
}

}  // namespace gridbench
