#include "solve/routes.hpp"

#include <map>

#include "io/moving_ai.hpp"
#include "support/files.hpp"
#include "support/outputs.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "workloads/maps/routing.hpp"

namespace gridbench {
namespace {

std::string route_text(const Routing::Found& found, bool with_points) {
  std::string text = length_text(found.length) + "\n";
  if (!with_points) return text;
  for (const Point point : found.trail.points)
    fmt::format_to(std::back_inserter(text), "{},{} ", point.x, point.y);
  if (found.length) text.pop_back();
  return text + "\n";
}

// Answers wait here, by their lines, for those of other maps that come before them.
using Waiting = std::map<std::size_t, std::string>;

// Returns the lines whose published lengths differ. `next_map` is the first line of the parts to come.
std::vector<std::size_t> print_part(const ScenarioPart& part, Routing& routing, int threads, bool with_points,
                                    Waiting& waiting, std::size_t next_map) {
  const std::size_t batch = threads * (with_points ? 64 : 1024);
  std::vector<std::size_t> differing;
  for (std::size_t first = 0; first < part.lines.size(); first += batch) {
    std::vector<std::pair<std::string, Published>> answers(std::min(batch, part.lines.size() - first));
    parallel_for(answers.size(), threads, [&](std::size_t index, int thread) {
      const ScenarioLine& line = part.lines[first + index];
      const Routing::Found found = routing.find(line.query, with_points, thread);
      answers[index] = {route_text(found, with_points), compare_published(line, found.length)};
    });
    for (std::size_t index = 0; index < answers.size(); ++index) {
      const std::size_t line = part.lines[first + index].line_number;
      waiting.emplace_hint(waiting.end(), line, std::move(answers[index].first));
      if (answers[index].second == Published::kDiffers) differing.push_back(line);
    }
    const std::size_t next =
        first + batch < part.lines.size() ? part.lines[first + batch].line_number : SIZE_MAX;
    std::string text;
    while (!waiting.empty() && waiting.begin()->first < std::min(next, next_map))
      text += waiting.extract(waiting.begin()).mapped();
    print(text);
  }
  return differing;
}

}  // namespace

void print_routes(const InputFile& input, std::optional<Query> query, const Kernel& kernel, int threads,
                  bool with_points) {
  const Neighbours neighbours = input.map.neighbours;
  if (query) {
    const Map map = read_map(LineSource::open(input.path));
    print(route_text(Routing(kernel, map, neighbours).find(*query, with_points), with_points));
    return;
  }
  const Scenario scenario = read_scenario(LineSource::open(input.path));
  Waiting waiting;
  for (auto part = scenario.parts.begin(); part != scenario.parts.end(); ++part) {
    const std::string file = scenario.map_file(*part, input.map.file);
    const Outputs apart_from_the_map({{file}});
    const Map map = read_map(LineSource::open(file));
    scenario.require_fit(*part, map, file);
    Routing routing(kernel, map, neighbours, part->lines.size(), threads);
    const std::size_t next_map = part + 1 == scenario.parts.end() ? SIZE_MAX : part[1].lines[0].line_number;
    const std::vector<std::size_t> differing =
        print_part(*part, routing, threads, with_points, waiting, next_map);
    if (differing.empty() || neighbours != Neighbours::kEight) continue;
    warn(fmt::format("{}: line {}: the published length differs, as do {} more; is {} the right map?",
                     scenario.file, differing[0], differing.size() - 1, file));
  }
}

}  // namespace gridbench
