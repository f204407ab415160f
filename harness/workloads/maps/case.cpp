#include <numeric>

#include "io/moving_ai.hpp"
#include "smaller.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {
namespace {

// A map is shrunk as a grid, in which the start and the goal are marks on two cells.
constexpr std::array kGrounds{Ground::kLand, Ground::kWall, Ground::kWater};  // the simplest first
constexpr Value kStart = 100;
constexpr Value kGoal = 200;

Grid as_grid(const Map& map, Query query) {
  Grid grid(map.height(), map.width());
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x)
      grid(y, x) = std::find(kGrounds.begin(), kGrounds.end(), map.at({x, y})) - kGrounds.begin();
  }
  grid(query.start.y, query.start.x) += kStart;
  grid(query.goal.y, query.goal.x) += kGoal;
  return grid;
}

// Nothing, if a mark was lost.
std::optional<SharedCase> as_case(const Grid& grid, Neighbours neighbours) {
  Map map(static_cast<int>(grid.cols()), static_cast<int>(grid.rows()));
  Query query{{-1, -1}, {-1, -1}};
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (grid(y, x) % kStart >= std::ssize(kGrounds)) return std::nullopt;
      map.set({x, y}, kGrounds[grid(y, x) % kStart]);
      if (grid(y, x) % kGoal >= kStart) query.start = {x, y};
      if (grid(y, x) >= kGoal) query.goal = {x, y};
    }
  }
  if (why_unfit(map, query)) return std::nullopt;
  return map_case(solved_routes(std::move(map), neighbours, {query}));
}

class MapCase final : public Case {
 public:
  explicit MapCase(SolvedRoutes routes) : routes_(std::move(routes)), places_(routes_.queries.size()) {
    std::iota(places_.begin(), places_.end(), 0);
  }

  Instances instances() const override { return instances_of(routes_); }
  SharedCase up_to(std::size_t instance) const override {
    return only(std::span(places_).first(instance + 1));
  }

  Passes<SharedCase> smaller(const Kernel& /*kernel*/) const override {
    Passes<SharedCase> passes;
    add_passes(passes, shorter_lists(places_, places_.size() - 1),
               [this](const std::vector<std::size_t>& kept) { return only(kept); });
    if (places_.size() > 1) return passes;
    const auto grid = std::make_shared<const Grid>(as_grid(routes_.map, routes_.queries[0]));
    add_passes(passes, smaller_grids(*grid),
               [this, grid](const Grid& less) { return as_case(less, routes_.neighbours); });
    return passes;
  }

  std::string describe(const Scene& scene) const override {
    constexpr int kMostPrinted = 2500;  // cells
    const auto& [map, neighbours, queries, lengths] = routes_;
    const std::filesystem::path saved =
        scene.outputs.keep(scene.kernel.name + "-map", {{".map", map_text(map)}});
    const std::string scenario = scene.outputs.keep(
        saved.filename(), {{".scen", scenario_text(saved.filename(), map, queries, lengths)}});
    std::string text =
        !scene.repeats ? ""
        : queries.size() > 1
            ? "It did not repeat on that query alone: state is left over from those before it.\n"
            : fmt::format("The smallest failing map found is {} wide and {} high.\n", map.width(),
                          map.height());
    if (map.width() * map.height() <= kMostPrinted) text += map_text(map);
    return text + scene.replay(kMapKind, {.path = scenario, .map = {.neighbours = neighbours}});
  }

 private:
  SharedCase only(std::span<const std::size_t> places) const {
    SolvedRoutes kept{routes_.map, routes_.neighbours, {}, {}};
    for (const std::size_t place : places) {
      kept.queries.push_back(routes_.queries[place]);
      kept.lengths.push_back(routes_.lengths[place]);
    }
    return map_case(std::move(kept));
  }

  SolvedRoutes routes_;
  std::vector<std::size_t> places_;
};

}  // namespace

SharedCase map_case(SolvedRoutes routes) { return std::make_shared<MapCase>(std::move(routes)); }

}  // namespace gridbench
