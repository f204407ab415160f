#include <stdexcept>

#include "maps/routers.hpp"

namespace gridbench {
namespace {

std::size_t checked_cells(int width, int height) {
  const auto cells = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  if (std::min(width, height) < 1 || std::max(width, height) > static_cast<int>(kMaxSide) ||
      cells > kMaxMapCells) {
    throw std::invalid_argument("a map's sides must be 1 to " + std::to_string(kMaxSide) + ", with at most " +
                                std::to_string(kMaxMapCells) + " cells");
  }
  return cells;
}

std::string text_of(Point point) { return std::to_string(point.x) + "," + std::to_string(point.y); }

}  // namespace

Map::Map(int width, int height, Ground fill)
    : width_(width), height_(height), cells_(checked_cells(width, height), fill) {}

void Map::set(Point point, Ground ground) {
  if (!contains(point)) throw std::invalid_argument("the point " + text_of(point) + " is off the map");
  cells_[point.y * width_ + point.x] = ground;
}

std::optional<std::string> why_unfit(const Map& map, Query query) {
  for (const auto& [role, point] : {std::pair{"the start ", query.start}, {"the goal ", query.goal}}) {
    if (!map.contains(point))
      return role + text_of(point) + " is off the map, whose last column and row are " +
             text_of({map.width() - 1, map.height() - 1});
    if (map.at(point) == Ground::kWall) return role + text_of(point) + " is in a wall";
  }
  return std::nullopt;
}

Length length_of(const std::vector<Point>& points) {
  Length length;
  for (std::size_t step = 1; step < points.size(); ++step) {
    const bool diagonal = points[step].x != points[step - 1].x && points[step].y != points[step - 1].y;
    ++(diagonal ? length.diagonal : length.straight);
  }
  return length;
}

}  // namespace gridbench
