// Grids for problems with walls, where the highest value is the wall. Unlike the families, they differ widely
// from seed to seed, so that a few hundred small ones give many different answers.
#pragma once

#include "family.hpp"

namespace gridbench {

// Walls at random, from a few to most of the cells.
Grid scattered_walls(Shape shape, Value low, Value high, std::uint64_t seed);

// A corridor that wanders from corner to corner, between walls one or two cells thick. It may have dead ends,
// and may be blocked in a place or two.
Grid winding_corridor(Shape shape, Value low, Value high, std::uint64_t seed);

}  // namespace gridbench
