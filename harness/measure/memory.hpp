// A kernel's allocations and peak bytes, counted in a worker of their own.
#pragma once

#include "measure/measurement.hpp"
#include "measure/worker_process.hpp"
#include "process/meter.hpp"

namespace gridbench {

// For one pass over the instances, by a side that has been tried out. It may throw Unmeasurable or
// KernelFault.
MemoryUse memory_use(const Measurement& tried, const Instances& instances, double timeout_seconds);

}  // namespace gridbench
