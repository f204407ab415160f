// The parts that the kernel table is made of. Each is defined in the file of its name.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "kernel_table.hpp"
#include "maps/map_solver.hpp"

namespace gridbench {

Solver make_textbook_solver(Problem problem);
Solver make_dial_tuned_solver(Problem problem);
Solver make_row_dp_solver(Problem problem);
Solver make_row_dp_simd_solver(Problem problem);
Solver make_sweep_solver(Problem problem);
Solver make_auto_solver(Problem problem);

Path row_dp_path(Problem problem, const Grid& grid);
PreparedMap prepare_textbook(const Map& map, Neighbours neighbours);
PreparedMap prepare_bgl(const Map& map, Neighbours neighbours);

std::vector<Kernel> boost_heap_kernels();
std::vector<Kernel> library_heap_kernels();
Kernel bgl_kernel();
Kernel lemon_kernel();

inline constexpr QueueLimits kGeneralQueue{.largest_distance = detail::kUnreached, .any_order = true};

// A type of our own, so that the linker cannot swap in a user's copy of a queue, compiled in their way.
struct Later : std::greater<> {};

template <class Change>
Kernel with_hooks(Kernel kernel, Change change) {
  auto hooks = std::make_shared<detail::KernelHooks>(hooks_of(kernel));
  change(*hooks);
  kernel.hooks = std::move(hooks);
  return kernel;
}

inline Kernel as_minor(Kernel kernel) {
  return with_hooks(std::move(kernel),
                    [](detail::KernelHooks& hooks) { hooks.quick_reach = detail::Reach::kSmallGrids; });
}

}  // namespace gridbench
