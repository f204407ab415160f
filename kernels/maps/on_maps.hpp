// Any kernel of the table, on a map.
#pragma once

#include "maps/routers.hpp"
#include "methods.hpp"

namespace gridbench {

std::optional<std::string> why_no_maps(const Kernel& kernel);

// The kernel's own reason, if it has one.
std::optional<std::string> why_declined(const Kernel& kernel, const Map& map, Neighbours neighbours);

// Why a queue's keys cannot hold a shortest route of this length, or cannot prove it the shortest.
std::optional<std::string> why_too_long(const Kernel& kernel, const Map& map, Neighbours neighbours,
                                        double length);

// The kernel must take the map, which must outlive the router. To a queue, a goal beyond its largest key is
// one that cannot be reached.
OwnRouter prepare_map(const Kernel& kernel, const Map& map, Neighbours neighbours, const Demand& demand = {});

}  // namespace gridbench
