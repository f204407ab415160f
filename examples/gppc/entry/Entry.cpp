// Stands in for a real entry: Dijkstra's algorithm, from the goal back to the start.
#include "Entry.h"

#include <cmath>
#include <limits>
#include <queue>
#include <utility>

namespace {

struct Terrain {
  std::vector<bool> open;
  int width;
  int height;

  bool is_open(int x, int y) const {
    return x >= 0 && y >= 0 && x < width && y < height && open[y * width + x];
  }
};

}  // namespace

void PreprocessMap(const std::vector<bool>& /*open*/, int /*width*/, int /*height*/,
                   const std::string& /*index_file*/) {}

void* PrepareForSearch(const std::vector<bool>& open, int width, int height,
                       const std::string& /*index_file*/) {
  static Terrain terrain;
  return &(terrain = {open, width, height});
}

bool GetPath(void* data, xyLoc start, xyLoc goal, std::vector<xyLoc>& path) {
  const Terrain& terrain = *static_cast<Terrain*>(data);
  const int width = terrain.width;
  const int first = start.y * width + start.x;
  std::vector<double> best(terrain.open.size(), std::numeric_limits<double>::infinity());
  std::vector<int> onward(best.size(), -1);
  std::priority_queue<std::pair<double, int>> queue;  // by the negated length
  best[goal.y * width + goal.x] = 0;
  for (queue.emplace(0, goal.y * width + goal.x); !queue.empty() && queue.top().second != first;) {
    const int cell = queue.top().second;
    queue.pop();
    for (int move = 0; move < 9; ++move) {
      const int x = cell % width + move % 3 - 1;
      const int y = cell / width + move / 3 - 1;
      if (!terrain.is_open(x, y) || !terrain.is_open(x, cell / width) || !terrain.is_open(cell % width, y))
        continue;
      const double length = best[cell] + (move % 2 == 0 ? std::sqrt(2.0) : 1);
      if (length >= best[y * width + x]) continue;
      onward[y * width + x] = cell;
      queue.emplace(-(best[y * width + x] = length), y * width + x);
    }
  }
  for (int cell = first; !queue.empty() && cell != -1; cell = onward[cell])
    path.push_back({static_cast<std::int16_t>(cell % width), static_cast<std::int16_t>(cell / width)});
  return true;
}

std::string GetName() { return "Dijkstra's algorithm"; }
