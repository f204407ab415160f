// Any kernel of the table, on a map.
#pragma once

#include "maps/map_solver.hpp"
#include "methods.hpp"

namespace gridbench {

struct detail::MapMethod {
  PreparedMap (*prepare)(const Map&, Neighbours, std::size_t expected_queries);
};

std::optional<std::string> why_no_maps(const Kernel& kernel);

// Why the kernel's keys cannot hold a shortest route of this length, or cannot prove it the shortest.
std::optional<std::string> why_declined(const Kernel& kernel, const Map& map, Neighbours neighbours,
                                        Length length);

// The kernel must take maps. To a queue, a goal beyond its largest key is one that cannot be reached.
PreparedMap prepare_map(const Kernel& kernel, const Map& map, Neighbours neighbours,
                        std::size_t expected_queries = SIZE_MAX);

}  // namespace gridbench
