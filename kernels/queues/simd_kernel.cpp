#include "builtin.hpp"
#include "gridbench/heap_kernel.hpp"
#include "queues/simd_queue.hpp"

namespace gridbench {

Kernel simd_queue_kernel() {
  return heap_kernel<SimdQueue>("simd-pq", "a vector quickheap: our own queue for keys in any order");
}

}  // namespace gridbench
