// `auto` on a map: jump point search, or the hierarchy of corners where that is worth building.
//
// It tries a few of the queries by jumps, and counts the work. All the queries together would take so long,
// and that is what the hierarchy could save. Each stage of building it is begun only if its cost fits the
// saving, and contraction is given up when it has used most of that, so a wrong guess wastes less than the
// jumps take. Last, the same queries are counted on the hierarchy.
//
// Work is counted, and not timed, so that one input always gets one choice. The weights are nanoseconds on
// one x86 server; only their ratios matter.
#include <cmath>

#include "maps/corner_search.hpp"
#include "maps/jump.hpp"

namespace gridbench {
namespace {

// Those of the demand, evenly spaced; or else ones between cells that are spread over the map.
std::vector<Query> trial_queries(const Map& map, const Demand& demand) {
  const std::size_t wanted = std::min<std::size_t>(demand.count / 8, 32);
  const auto cells = static_cast<std::uint64_t>(map.width()) * map.height();
  std::vector<Query> queries;
  std::vector<Point> ends;
  for (std::uint64_t tries = 0; queries.size() < wanted && tries < (demand.query ? wanted : 400 * wanted);
       ++tries) {
    if (demand.query) {
      const Query query = demand.query((2 * tries + 1) * demand.count / (2 * wanted));
      if (!why_unfit(map, query)) queries.push_back(query);
      continue;
    }
    const auto cell =
        static_cast<int>(((tries + 1) * (tries + 7) * 0x9E3779B97F4A7C15 >> 32U) * cells >> 32U);
    if (const Point point{cell % map.width(), cell / map.width()}; map.at(point) != Ground::kWall)
      ends.push_back(point);
    if (ends.size() == 2 * queries.size() + 2) queries.push_back({ends[ends.size() - 2], ends.back()});
  }
  return queries;
}

double jump_cost(JumpSearch& jumps, const std::vector<Query>& queries) {
  double total = 0;
  for (const auto [start, goal] : queries) {
    const JumpSearch::Work before = jumps.work();
    jumps.length(start, goal);
    const auto queued = static_cast<double>(jumps.work().queued - before.queued);
    total += 100 + queued * (5 + 8 * std::log2(queued + 1)) +
             5 * static_cast<double>(jumps.work().turns - before.turns);
  }
  return total / static_cast<double>(queries.size());
}

}  // namespace

OwnRouter prepare_auto(const Map& map, Neighbours neighbours, const Demand& demand) {
  const auto moves = std::make_shared<const MoveTable>(map, neighbours);
  JumpSearch jumps(moves);
  if (const std::vector<Query> queries = trial_queries(map, demand); !queries.empty()) {
    const Rival rival{queries, jump_cost(jumps, queries), static_cast<double>(demand.count)};
    if (OwnRouter corners = prepare_corner_search(moves, {}, &rival)) return corners;
  }
  return make_router<JumpSearch>(std::move(jumps));
}

}  // namespace gridbench
