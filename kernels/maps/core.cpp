#include "maps/core.hpp"

namespace gridbench {
namespace {

// Dijkstra's algorithm. `distances` has an item for each node of the core, all kNever.
void fill_distances(const Hierarchy& hierarchy, Node source, std::span<Ticks> distances, Frontier& frontier) {
  const Node first = hierarchy.first_of_core();
  distances[source - first] = 0;
  for (frontier.push({0, source}); !frontier.empty();) {
    const auto [ticks, node, stamp] = frontier.pop();
    if (ticks > distances[node - first]) continue;
    for (const Link& link : hierarchy.links_of(node)) {
      const Ticks offered = ticks + link.ticks;
      if (offered >= distances[link.to - first]) continue;
      distances[link.to - first] = offered;
      frontier.push({offered, link.to});
    }
  }
}

class TableCore final : public Core {
 public:
  TableCore(const Hierarchy& hierarchy, const Corners& corners)
      : hierarchy_(hierarchy),
        moves_(corners.moves()),
        first_(hierarchy.first_of_core()),
        size_(hierarchy.size() - first_),
        table_(size_ * size_, kNever) {
    Frontier frontier;
    for (Node source = 0; source < size_; ++source) {
      fill_distances(hierarchy, first_ + source, std::span(table_).subspan(source * size_, size_), frontier);
      points_.push_back(moves_.point(corners.cell_of(first_ + source)));
    }
  }

  void cross(UpwardSearch& start, UpwardSearch& goal, Frontier& /*frontier*/, Crossing& best) const override {
    if (start.entries.empty() || goal.entries.empty()) return;
    if (start.entries.size() * goal.entries.size() > kFewPairs) {
      // One good route rules out most entries: those that lie the wrong way.
      const Exit far = best_exit(best_exit(goal.entries.back(), start).node, goal);
      try_far(far.node, start, goal, best);
      drop_hopeless(start, goal.point, best.ticks);
      drop_hopeless(goal, start.point, best.ticks);
    }
    for (const Node far : goal.entries) try_far(far, start, goal, best);
  }

  void bridge(const Crossing& crossing, std::vector<Node>& chain) const override {
    for (Node here = crossing.near; here != crossing.far; chain.push_back(here)) {
      const std::span<const Link> links = hierarchy_.links_of(here);
      const Ticks left = between(crossing.far, here);
      here = std::find_if(links.begin(), links.end(), [&](const Link& link) {
               return link.ticks + between(crossing.far, link.to) == left;
             })->to;
    }
  }

 private:
  static constexpr std::size_t kFewPairs = 100;

  struct Exit {
    Ticks ticks = kNever;
    Node node = kNoNode;
  };

  // The best way from a node of the core to this end.
  Exit best_exit(Node from, const UpwardSearch& end) const {
    Exit best;
    for (const Node entry : end.entries) {
      const Ticks ticks = between(from, entry) + end.labels[entry];
      best.node = ticks < best.ticks ? entry : best.node;
      best.ticks = std::min(best.ticks, ticks);
    }
    return best;
  }

  void try_far(Node far, const UpwardSearch& start, const UpwardSearch& goal, Crossing& best) const {
    const Exit near = best_exit(far, start);
    if (near.ticks + goal.labels[far] < best.ticks) best = {near.ticks + goal.labels[far], near.node, far};
  }

  void drop_hopeless(UpwardSearch& end, Point other, Ticks to_beat) const {
    std::size_t kept = 0;
    for (const Node entry : end.entries) {
      end.entries[kept] = entry;
      kept += end.labels[entry] + moves_.open_ticks(points_[entry - first_], other) < to_beat ? 1 : 0;
    }
    end.entries.resize(kept);
  }

  Ticks between(Node from, Node to) const { return table_[(from - first_) * size_ + to - first_]; }

  const Hierarchy& hierarchy_;
  const MoveTable& moves_;
  Node first_;
  std::size_t size_;
  std::vector<Point> points_;
  std::vector<Ticks> table_;
};

class LandmarkCore final : public Core {
 public:
  // Each landmark is the node farthest from those before it.
  explicit LandmarkCore(const Hierarchy& hierarchy)
      : hierarchy_(hierarchy), first_(hierarchy.first_of_core()), bearings_(hierarchy.size() - first_) {
    Frontier frontier;
    std::vector<Ticks> nearest(bearings_.size(), kNever);
    std::vector<std::vector<Ticks>> distances(kLandmarks, nearest);
    Ticks farthest = 0;
    for (std::vector<Ticks>& own : distances) {
      fill_distances(hierarchy, first_ + (std::max_element(nearest.begin(), nearest.end()) - nearest.begin()),
                     own, frontier);
      for (std::size_t node = 0; node < own.size(); ++node) {
        nearest[node] = std::min(nearest[node], own[node]);
        // All that a landmark cannot reach are alike to it.
        if (own[node] == kNever) own[node] = 0;
        farthest = std::max(farthest, own[node]);
      }
    }
    grain_ = farthest / INT16_MAX + 1;
    for (std::size_t node = 0; node < bearings_.size(); ++node) {
      for (std::size_t mark = 0; mark < kLandmarks; ++mark)
        bearings_[node].grains[mark] = static_cast<std::int16_t>(distances[mark][node] / grain_);
    }
  }

  // Rounding makes the bounds inconsistent, so a node may be expanded again. They never overshoot.
  void cross(UpwardSearch& start, UpwardSearch& goal, Frontier& frontier, Crossing& best) const override {
    if (goal.entries.empty()) return;
    const Bearing target = bearing_of(goal);
    const auto offer = [&](Node node, Ticks ticks) {
      if (const Ticks key = ticks + bound(bearings_[node - first_], target); key < best.ticks)
        frontier.push({key, node, static_cast<std::uint32_t>(ticks)});
    };
    frontier.clear();
    for (const Node entry : start.entries) offer(entry, start.labels[entry]);
    while (!frontier.empty()) {
      const auto [key, node, stamp] = frontier.pop();
      if (key >= best.ticks) return;
      const Ticks ticks = start.labels[node];
      if (stamp != static_cast<std::uint32_t>(ticks)) continue;
      if (ticks + goal.labels[node] < best.ticks) best = {ticks + goal.labels[node], node, node};
      start.relax(node, hierarchy_.links_of(node), offer);
    }
  }

  void bridge(const Crossing& /*crossing*/, std::vector<Node>& /*chain*/) const override {
  }  // the labels hold it all

 private:
  // The distances from the landmarks, rounded down. They fill a line of the cache.
  struct alignas(64) Bearing {
    std::array<std::int16_t, kLandmarks> grains;
  };

  // Every route from a landmark comes down through one of the entries. Capping a distance weakens a bound.
  Bearing bearing_of(const UpwardSearch& goal) const {
    Bearing bearing{};
    bearing.grains.fill(INT16_MAX);
    for (const Node entry : goal.entries) {
      const int rest = static_cast<int>(std::min<Ticks>(goal.labels[entry] / grain_, INT16_MAX));
      for (std::size_t mark = 0; mark < kLandmarks; ++mark)
        bearing.grains[mark] = static_cast<std::int16_t>(
            std::min<int>(bearing.grains[mark], bearings_[entry - first_].grains[mark] + rest));
    }
    return bearing;
  }

  // The goal's bearing was rounded twice.
  Ticks bound(const Bearing& from, const Bearing& to) const {
    std::int16_t widest = 2;
    // Unrolled first, as it would be, the loop is not vectorised.
#pragma GCC unroll 1
    for (std::size_t mark = 0; mark < kLandmarks; ++mark) {
      const std::int16_t here = from.grains[mark];
      const std::int16_t there = to.grains[mark];
      widest = std::max(widest, static_cast<std::int16_t>(std::max(here, there) - std::min(here, there)));
    }
    return (widest - 2) * grain_;
  }

  const Hierarchy& hierarchy_;
  Node first_;
  std::vector<Bearing> bearings_;
  Ticks grain_ = 1;
};

}  // namespace

std::unique_ptr<Core> make_table_core(const Hierarchy& hierarchy, const Corners& corners) {
  return std::make_unique<TableCore>(hierarchy, corners);
}

std::unique_ptr<Core> make_landmark_core(const Hierarchy& hierarchy) {
  return std::make_unique<LandmarkCore>(hierarchy);
}

}  // namespace gridbench
