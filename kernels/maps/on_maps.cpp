#include "maps/on_maps.hpp"

#include <cmath>

#include "maps/moves.hpp"

namespace gridbench {
namespace {

using detail::kDiagonalKey;
using detail::kStraightKey;
using detail::kUnreached;

Distance largest_key(const Kernel& kernel) {
  return std::min(queue_of(kernel)->limits.largest_distance, kUnreached - 1);
}

// A route has a diagonal step in at most each open square of four cells.
std::size_t most_diagonals(const Map& map) {
  const MoveTable moves(map, Neighbours::kEight);
  return std::count_if(moves.masks().begin(), moves.masks().end(),
                       [](std::uint8_t mask) { return (mask & 16U) != 0; });
}

class QueueSearch {
 public:
  QueueSearch(const Kernel& kernel, const Map& map, Neighbours neighbours)
      : search_(queue_of(kernel)->search_map),
        largest_key_(largest_key(kernel)),
        moves_(std::make_shared<const MoveTable>(map, neighbours)) {}

  std::optional<double> length(Point start, Point goal) { return search(asking(start, goal, nullptr)); }

  std::optional<Route> route(Point start, Point goal, std::vector<Point>* expanded = nullptr) {
    std::vector<CellIndex> cells;
    const detail::MapQuery asked = asking(start, goal, expanded != nullptr ? &cells : nullptr);
    const std::optional<double> found = search(asked);
    for (std::size_t index = 0; expanded != nullptr && index < cells.size(); ++index)
      expanded->push_back(moves_->point(cells[index]));
    return found ? std::optional(Route{*found, walk_back(asked)}) : std::nullopt;
  }

 private:
  detail::MapQuery asking(Point start, Point goal, std::vector<CellIndex>* expanded) const {
    return {moves_->masks(), moves_->width(), moves_->diagonals(), moves_->index(start), moves_->index(goal),
            largest_key_,    expanded};
  }

  std::optional<double> search(const detail::MapQuery& asked) {
    const Distance key = search_(asked, keys_);
    if (key == kUnreached) return std::nullopt;
    const auto [x, y] = moves_->point(asked.start);
    return length_in<kStraightKey, kDiagonalKey>(Ticks{key} + detail::Estimate(asked)(x, y)).value();
  }

  // By steps that the keys pay for exactly. After a faulty queue there may be none, and the route ends short.
  std::vector<Point> walk_back(const detail::MapQuery& asked) const {
    const detail::Estimate estimate(asked);
    const auto walked = [&](CellIndex cell) {
      return std::int64_t{keys_[cell]} - estimate(moves_->point(cell).x, moves_->point(cell).y);
    };
    std::vector<Point> points{moves_->point(asked.goal)};
    CellIndex cell = asked.goal;
    for (int way = 0; cell != asked.start && way < (asked.diagonals ? 8 : 4); ++way) {
      const CellIndex before = moves_->after(cell, way);
      if (!moves_->allows(cell, way) || keys_[before] == kUnreached ||
          walked(before) + (way < 4 ? kStraightKey : kDiagonalKey) != walked(cell))
        continue;
      points.push_back(moves_->point(cell = before));
      way = -1;
    }
    return {points.rbegin(), points.rend()};
  }

  decltype(QueueMethod::search_map) search_;
  Distance largest_key_;
  std::shared_ptr<const MoveTable> moves_;
  std::vector<Distance> keys_;
};

}  // namespace

std::optional<std::string> why_no_maps(const Kernel& kernel) {
  if (map_method_of(kernel) != nullptr) return std::nullopt;
  if (queue_of(kernel) == nullptr) return "it is no queue, and has no method of its own for maps";
  return why_beyond(queue_of(kernel)->limits, 0, 2 * kDiagonalKey, false);
}

std::optional<std::string> why_declined(const Kernel& kernel, const Map& map, Neighbours neighbours) {
  if (auto reason = why_no_maps(kernel)) return reason;
  const detail::MapMethod* const method = map_method_of(kernel);
  return method != nullptr && method->declines != nullptr ? method->declines(map, neighbours) : std::nullopt;
}

std::optional<std::string> why_too_long(const Kernel& kernel, const Map& map, Neighbours neighbours,
                                        double length) {
  if (queue_of(kernel) == nullptr) return std::nullopt;
  const auto key = static_cast<Ticks>(std::ceil(length * kDiagonalKey / std::numbers::sqrt2));
  const std::string route = "a route of length " + std::to_string(length);
  if (key > largest_key(kernel))
    return route + " needs keys up to " + std::to_string(key) + ", and its limit is " +
           std::to_string(largest_key(kernel));
  if (length >= kDiagonalKey && neighbours == Neighbours::kEight && most_diagonals(map) >= kStraightKey)
    return route + " is too long for 32-bit keys to prove it the shortest; use auto or jump";
  return std::nullopt;
}

OwnRouter prepare_map(const Kernel& kernel, const Map& map, Neighbours neighbours, const Demand& demand) {
  if (const detail::MapMethod* const method = map_method_of(kernel))
    return method->prepare(map, neighbours, demand);
  return make_router<QueueSearch>(kernel, map, neighbours);
}

}  // namespace gridbench
