// A search over a map's corners. They make a graph (corners.hpp), which is contracted (hierarchy.hpp) down to
// a core (core.hpp). A query joins each end to the corners that it sees, goes up from both, and crosses the
// core. Every stage keeps some shortest route, and lengths are whole numbers, so it is exact.
//
// Preparing is linear, since every stage has a budget. It loses to `jump` on few queries, and in the open
// among slanting walls, where each cell sees hundreds of corners.
#pragma once

#include "maps/moves.hpp"

namespace gridbench {

// For each cell of the map. Where corners are few, each stands for only so many cells.
struct Effort {
  double contraction_links = 1000;  // looked at
  double table_entries = 4;
  double table_links = 800;  // looked at, in filling it
};

// What must be beaten. Its cost for a query is in the units of auto.cpp.
struct Rival {
  const std::vector<Query>& queries;
  double cost;
  double demand;  // the number of queries to come
};

// Null if there is a rival that would answer them all sooner.
OwnRouter prepare_corner_search(std::shared_ptr<const MoveTable> moves, Effort effort = {},
                                const Rival* rival = nullptr);

}  // namespace gridbench
