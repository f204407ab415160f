// Boost.Graph's A* on a compressed sparse row graph of the map, with the octile distance in doubles.
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "builtin.hpp"
#include "reference/map_reference.hpp"

namespace gridbench {
namespace {

struct Step {
  double cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, std::uint32_t, std::uint32_t>;

struct Layout {
  int width;

  std::uint32_t index(Point point) const { return point.y * width + point.x; }
  Point point(std::uint32_t cell) const {
    return {static_cast<int>(cell % width), static_cast<int>(cell / width)};
  }
};

struct GoalReached : std::exception {};

struct StopAtGoal : boost::default_astar_visitor {
  void examine_vertex(std::uint32_t cell, const Graph& /*graph*/) const {
    if (cell == goal) throw GoalReached();
    if (expanded != nullptr) expanded->push_back(layout.point(cell));
  }

  Layout layout{};
  std::uint32_t goal = 0;
  std::vector<Point>* expanded = nullptr;
};

std::shared_ptr<const Graph> build_graph(const Map& map, Neighbours neighbours) {
  const Layout layout{map.width()};
  const std::uint32_t cells = layout.index({0, map.height()});
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  std::vector<Step> steps;
  for (std::uint32_t cell = 0; cell < cells; ++cell) {
    if (map.at(layout.point(cell)) == Ground::kWall) continue;
    for_each_step(map, neighbours, layout.point(cell), [&](Point next, bool diagonal) {
      edges.emplace_back(cell, layout.index(next));
      steps.push_back({diagonal ? std::numbers::sqrt2 : 1});
    });
  }
  return std::make_shared<const Graph>(boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(),
                                       cells);
}

class BglSearch {
 public:
  BglSearch(const Map& map, Neighbours neighbours)
      : layout_{map.width()}, neighbours_(neighbours), graph_(build_graph(map, neighbours)) {}

  std::optional<Route> route(Point start, Point goal, std::vector<Point>* expanded = nullptr) {
    const std::size_t cells = num_vertices(*graph_);
    parents_.resize(cells);
    distances_.resize(cells);
    ranks_.resize(cells);
    colours_.resize(cells);
    const auto estimate = [&](std::uint32_t cell) {
      return open_distance(neighbours_, layout_.point(cell), goal);
    };
    try {
      boost::astar_search(*graph_, layout_.index(start), estimate,
                          StopAtGoal{{}, layout_, layout_.index(goal), expanded}, parents_.data(),
                          ranks_.data(), distances_.data(), get(&Step::cost, *graph_),
                          get(boost::vertex_index, *graph_), colours_.data(), std::less<>(), std::plus<>(),
                          std::numeric_limits<double>::infinity(), 0.0);
    } catch (const GoalReached&) {
      std::vector<Point> points{goal};
      while (points.back() != start) points.push_back(layout_.point(parents_[layout_.index(points.back())]));
      std::reverse(points.begin(), points.end());
      return Route{length_of(points).value(), std::move(points)};
    }
    return std::nullopt;
  }

 private:
  Layout layout_;
  Neighbours neighbours_;
  std::shared_ptr<const Graph> graph_;
  std::vector<std::uint32_t> parents_;
  std::vector<double> distances_;
  std::vector<double> ranks_;
  std::vector<boost::default_color_type> colours_;
};

}  // namespace

const detail::MapMethod kBglOnMaps = detail::kMapMethodOf<BglSearch, true>;

}  // namespace gridbench
