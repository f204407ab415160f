// `auto` on a map. The corners (corners.hpp) make a graph, which is contracted (hierarchy.hpp) down to a core
// (core.hpp). A query joins each end to the corners that it sees, goes up from both, and crosses the core.
// Every stage keeps some shortest route, and lengths are whole numbers, so it is exact.
//
// Preparing is linear in the cells, since every stage has a budget. It loses to `jump` on few queries. It
// gains least among scattered obstacles, where no narrow places part the map and the core stays large.
#pragma once

#include "maps/routers.hpp"

namespace gridbench {

// For each cell of the map.
struct Effort {
  double contraction_links = 1000;  // looked at
  double table_entries = 4;
  double table_links = 800;  // looked at, in filling it
};

OwnRouter prepare_corner_search(const Map& map, Neighbours neighbours, Effort effort = {});

}  // namespace gridbench
