// A kernel on a map in this process, where no right answer is known beforehand: for `solve` and `show`.
#pragma once

#include "gridbench/kernel.hpp"
#include "maps/map_solver.hpp"

namespace gridbench {

class Routing {
 public:
  struct Found {
    std::optional<Length> length;
    Trail trail;
  };

  // It refers to the kernel and the map. Throws an Error if the kernel takes no maps.
  Routing(const Kernel& kernel, const Map& map, Neighbours neighbours, std::size_t queries = 1,
          int threads = 1);

  // Throws an Error if a point is not open, or the route does not fit the kernel's keys.
  Found find(Query query, bool with_trail, int thread = 0);

 private:
  const Kernel& kernel_;
  const Map& map_;
  Neighbours neighbours_;
  PreparedMap prepared_;
  std::vector<MapSolver> solvers_;
};

}  // namespace gridbench
