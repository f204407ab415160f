#include "workloads/drawing.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {
namespace {

namespace gen = rc::gen;

constexpr std::size_t kQueries = 8;

// Walls stand where a family's grid is highest, so they are scattered, or in lumps, or corridors.
Map drawn_map() {
  const std::uint32_t most = *gen::element(4U, 8U, 8U, 12U, 16U, 40U);
  const std::uint32_t height = *between(1, most);
  const std::uint32_t width = *between(1, most);
  const Family& family = families()[*between(0, 1) == 0 ? 0 : *between(0, families().size() - 1)];
  const Grid heights = generate(family, Cost::kCell, 0, 99, {height, width}, *between(0, 1U << 30U));
  const std::uint32_t lowest_wall = *between(55, 100);
  const std::uint32_t lowest_land = *gen::element(0U, 0U, 0U, 25U);
  Map map(static_cast<int>(width), static_cast<int>(height));
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x)
      map.set({x, y}, heights(y, x) >= lowest_wall   ? Ground::kWall
                      : heights(y, x) >= lowest_land ? Ground::kLand
                                                     : Ground::kWater);
  }
  return map;
}

Point open_point(Map& map) {
  const int x = static_cast<int>(*between(0, map.width() - 1));
  const Point point{x, static_cast<int>(*between(0, map.height() - 1))};
  if (map.at(point) == Ground::kWall) map.set(point, Ground::kLand);
  return point;
}

Batch small_maps(Draws draws, const Kernel& /*kernel*/) {
  const rc::Gen<SolvedRoutes> cases = gen::exec([] {
    Map map = drawn_map();
    std::vector<Query> queries;
    while (queries.size() < kQueries) queries.push_back({open_point(map), open_point(map)});
    return solved_routes(std::move(map), *between(0, 3) == 0 ? Neighbours::kFour : Neighbours::kEight,
                         std::move(queries));
  });
  Batch batch;
  for (SolvedRoutes& routes : draw(cases, draws, 9)) batch.push_back(map_case(std::move(routes)));
  return batch;
}

}  // namespace

std::vector<Stage> small_map_stages(const CheckEffort& effort) {
  return {drawn_stage("map/small", Stage::kWorkloadsTurn + 1, effort.cases / 2 + 1, effort.seed, small_maps)};
}

}  // namespace gridbench
