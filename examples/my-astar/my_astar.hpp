#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridbench/gridbench.hpp>
#include <numbers>
#include <optional>
#include <queue>
#include <utility>
#include <vector>

// A* with the octile distance. Each cell notes the search that last reached it, so nothing is ever cleared.
class MyAStar {
 public:
  using Point = gridbench::Point;

  MyAStar(const gridbench::Map& map, gridbench::Neighbours neighbours)
      : map_(map),
        diagonals_(neighbours == gridbench::Neighbours::kEight),
        nodes_(static_cast<std::size_t>(map.width()) * map.height()) {}

  std::optional<double> length(Point start, Point goal) {
    ++search_;
    Open open;
    node(start) = {search_, 0, start};
    for (open.push({0, start}); !open.empty();) {
      const Point here = open.top().point;
      open.pop();
      if (here == goal) return node(goal).length;
      if (!std::exchange(node(here).closed, true)) expand(here, goal, open);
    }
    return std::nullopt;
  }

  std::optional<gridbench::Route> route(Point start, Point goal) {
    const std::optional<double> found = length(start, goal);
    if (!found) return std::nullopt;
    std::vector<Point> points{goal};
    while (points.back() != start) points.push_back(node(points.back()).parent);
    return gridbench::Route{*found, {points.rbegin(), points.rend()}};
  }

 private:
  struct Node {
    std::uint64_t search = 0;
    double length = 0;
    Point parent{};
    bool closed = false;
  };

  struct Item {
    double key;
    Point point;

    bool operator<(const Item& other) const { return key > other.key; }
  };
  using Open = std::priority_queue<Item>;

  Node& node(Point point) { return nodes_[point.y * map_.width() + point.x]; }

  double estimate(Point from, Point goal) const {
    const int across = std::abs(from.x - goal.x);
    const int down = std::abs(from.y - goal.y);
    return std::max(across, down) + std::min(across, down) * (diagonals_ ? std::numbers::sqrt2 - 1 : 1);
  }

  // A move stays on land or on water, and so do both cells that a diagonal one passes between.
  bool can_move(Point from, Point to) const {
    const gridbench::Ground ground = map_.at(from);
    return map_.at(to) == ground && map_.at({to.x, from.y}) == ground && map_.at({from.x, to.y}) == ground;
  }

  void expand(Point here, Point goal, Open& open) {
    for (int down = -1; down <= 1; ++down) {
      for (int across = -1; across <= 1; ++across) {
        const Point next{here.x + across, here.y + down};
        const bool diagonal = across != 0 && down != 0;
        if ((diagonal && !diagonals_) || !can_move(here, next)) continue;
        const double offered = node(here).length + (diagonal ? std::numbers::sqrt2 : 1);
        if (node(next).search == search_ && (node(next).closed || node(next).length <= offered)) continue;
        node(next) = {search_, offered, here};
        open.push({offered + estimate(next, goal), next});
      }
    }
  }

  const gridbench::Map& map_;
  bool diagonals_;
  std::vector<Node> nodes_;
  std::uint64_t search_ = 0;
};
