#include "workloads/maps.hpp"

#include <filesystem>

#include "io/moving_ai.hpp"
#include "maps/map_kernel.hpp"
#include "process/shared_bytes.hpp"
#include "process/usage.hpp"
#include "reference/map_reference.hpp"
#include "support/interrupt.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

constexpr Answer kNoRoute = ~Answer{0};

// A timed sample has so many queries that A* expands about this many cells over them.
constexpr double kSampleCells = 2.5e6;
constexpr std::size_t kLeastSample = 16;
constexpr std::size_t kMostSample = 1000;

Answer answer_of(std::optional<Length> length) {
  return length ? Answer{length->straight} << 32U | length->diagonal : kNoRoute;
}

class ScenarioWork {
 public:
  explicit ScenarioWork(const InputFile& input)
      : options_(input.map),
        scenario_(read_scenario(LineSource::open(input.path))),
        file_(scenario_.map_file(scenario_.parts[0], options_.file)),
        map_(read_map(LineSource::open(file_))) {
    for (const ScenarioPart& part : scenario_.parts) {
      if (scenario_.map_file(part, options_.file) != file_)
        throw Error("{}: line {}: a workload has one map, and this is a second; split the file",
                    scenario_.file, part.lines[0].line_number);
      scenario_.require_fit(part, map_, file_);
      lines_.insert(lines_.end(), part.lines.begin(), part.lines.end());
    }
  }

  // The family is the map's name, so that the results of several maps can stand together.
  WorkloadName name() const {
    std::string family = fs::path(file_).stem().string().substr(0, 64);
    std::replace_if(
        family.begin(), family.end(),
        [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-' && letter != '.'; },
        '_');
    return {kMapKind, options_.neighbours == Neighbours::kFour ? family + "-4-way" : family,
            map_.width() == map_.height() ? std::to_string(map_.width())
                                          : fmt::format("{}x{}", map_.height(), map_.width())};
  }

  MapCase to_check() const { return solved(options_.queries.value_or(lines_.size())); }

  Instances to_time() const {
    Instances instances = instances_of(solved(options_.queries ? *options_.queries : affordable()));
    const std::size_t count = instances.answers.size();
    instances.sampled = count < lines_.size()
                            ? fmt::format("{} of {} queries, evenly spaced", count, lines_.size())
                            : fmt::format("{} {}", count, count == 1 ? "query" : "queries");
    return instances;
  }

 private:
  std::vector<ScenarioLine> even_sample(std::size_t wanted) const {
    std::vector<ScenarioLine> sample(std::min(wanted, lines_.size()));
    for (std::size_t index = 0; index < sample.size(); ++index)
      sample[index] = lines_[(2 * index + 1) * lines_.size() / (2 * sample.size())];
    return sample;
  }

  std::size_t affordable() const {
    const std::vector<ScenarioLine> pilot = even_sample(kLeastSample);
    double cells = map_.width() * map_.height() / 100.0;  // for clearing the arrays
    for (const ScenarioLine& line : pilot)
      cells += static_cast<double>(reference_route(map_, options_.neighbours, line.query).astar_cells) /
               static_cast<double>(pilot.size());
    return std::clamp(static_cast<std::size_t>(kSampleCells / cells), kLeastSample, kMostSample);
  }

  MapCase solved(std::size_t count) const {
    const std::vector<ScenarioLine> sample = even_sample(count);
    std::vector<Query> queries(sample.size());
    std::transform(sample.begin(), sample.end(), queries.begin(),
                   [](const ScenarioLine& line) { return line.query; });
    MapCase routes = solved_case(map_, options_.neighbours, std::move(queries));
    // Published lengths are for eight neighbours.
    std::size_t absent = 0;
    for (std::size_t index = 0; index < sample.size() && options_.neighbours == Neighbours::kEight; ++index) {
      const Published published = compare_published(sample[index], routes.lengths[index]);
      absent += published == Published::kAbsent ? 1 : 0;
      if (published != Published::kDiffers) continue;
      throw Error("{}: line {}: the published length is {}, but on {} it is {}; is this the right map?",
                  scenario_.file, sample[index].line_number, sample[index].length, file_,
                  length_text(routes.lengths[index]));
    }
    if (absent > 0)
      warn(fmt::format("{} publishes no length for {} of these queries", scenario_.file, absent));
    return routes;
  }

  MapOptions options_;
  Scenario scenario_;
  std::string file_;
  Map map_;
  std::vector<ScenarioLine> lines_;
};

MapCase case_from(const Json& header) {
  MappedBytes bytes(header.at("shared"));
  const std::size_t count = header.at("queries");
  const auto answers = bytes.take<Answer>(count);
  const auto queries = bytes.take<Query>(count);
  MapCase routes{Map(header.at("width"), header.at("height")),
                 header.at("neighbours"),
                 {queries.begin(), queries.end()},
                 {}};
  for (const Answer answer : answers) routes.lengths.push_back(length_of_answer(answer));
  for (int y = 0; y < routes.map.height(); ++y) {
    const auto row = bytes.take<Ground>(routes.map.width());
    for (int x = 0; x < routes.map.width(); ++x) routes.map.set({x, y}, row[x]);
  }
  return routes;
}

class LoadedMap final : public LoadedWorkload {
 public:
  LoadedMap(const Kernel& kernel, MapCase routes) : routes_(std::move(routes)) {
    if (const auto reason = why_no_maps(kernel)) throw Declined("{}", *reason);
    const auto longest = std::max_element(
        routes_.lengths.begin(), routes_.lengths.end(), [](const auto& left, const auto& right) {
          return left.value_or(Length()).value() < right.value_or(Length()).value();
        });
    if (const auto reason =
            why_declined(kernel, routes_.map, routes_.neighbours, longest->value_or(Length())))
      throw Declined("{}", *reason);
    const double bytes = heap_bytes_in_use();
    const double seconds = usage_of(getpid()).running;
    solver_ = prepare_map(kernel, routes_.map, routes_.neighbours)();
    counts_ = {{kPrepareSeconds, usage_of(getpid()).running - seconds},
               {kPreparedBytes, std::max(0.0, heap_bytes_in_use() - bytes)}};
  }

  std::size_t slots() const override { return routes_.queries.size(); }
  Answer solve(std::size_t slot, int /*thread*/) override {
    return answer_of(solver_(routes_.queries[slot], nullptr));
  }

  // Both with and without a trail, since only the one is timed and only the other can be checked.
  Answer audit(std::size_t slot) override {
    const Answer plain = solve(slot, 0);
    if (plain == answer_of(routes_.lengths[slot])) expanded_by_legal_route(slot);
    return plain;
  }

  Counts counts() override {
    Counts counts = counts_;
    for (std::size_t slot = 0; slot < slots(); ++slot)
      counts["expanded"] += static_cast<double>(expanded_by_legal_route(slot)) / static_cast<double>(slots());
    return counts;
  }

 private:
  std::size_t expanded_by_legal_route(std::size_t slot) {
    const Query query = routes_.queries[slot];
    Trail trail;
    const std::optional<Length> length = solver_(query, &trail);
    std::optional<std::string> fault;
    if (length != routes_.lengths[slot])
      fault = fmt::format("expected {}, got {}", length_text(routes_.lengths[slot]), length_text(length));
    else if (length)
      fault = why_illegal(routes_.map, routes_.neighbours, query, trail.points, *length);
    if (fault)
      throw WrongAnswer("gave a wrong route from {},{} to {},{}: {}", query.start.x, query.start.y,
                        query.goal.x, query.goal.y, *fault);
    return trail.expanded.size();
  }

  MapCase routes_;
  MapSolver solver_;
  Counts counts_;
};

}  // namespace

MapCase solved_case(Map map, Neighbours neighbours, std::vector<Query> queries) {
  MapCase routes{std::move(map), neighbours, std::move(queries), {}};
  routes.lengths.resize(routes.queries.size());
  const bool long_work = routes.queries.size() > kLeastSample;
  Progress progress;
  parallel_for(routes.queries.size(), long_work ? default_threads() : 1, [&](std::size_t index, int) {
    throw_if_interrupted();
    if (index % 1000 == 999)
      progress.show(
          fmt::format("solving query {} of {} by Dijkstra's algorithm", index + 1, routes.queries.size()));
    routes.lengths[index] = reference_route(routes.map, neighbours, routes.queries[index]).length;
  });
  return routes;
}

Instances instances_of(const MapCase& routes) {
  const Map& map = routes.map;
  std::vector<Ground> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) cells.push_back(map.at({x, y}));
  }
  const auto size = static_cast<double>(cells.size());
  Instances instances{.mean_units = size, .most_units = size, .style = {"query", "cell", true}};
  for (const std::optional<Length> length : routes.lengths) instances.answers.push_back(answer_of(length));
  const auto shared = std::make_shared<SharedBytes>(
      std::initializer_list{std::as_bytes(std::span(instances.answers)),
                            std::as_bytes(std::span(routes.queries)), std::as_bytes(std::span(cells))});
  instances.shared = shared;
  instances.header = std::make_shared<Json>(Json{{"problem", kMapKind},
                                                 {"shared", shared->path()},
                                                 {"width", map.width()},
                                                 {"height", map.height()},
                                                 {"neighbours", routes.neighbours},
                                                 {"queries", routes.queries.size()}});
  return instances;
}

std::optional<Length> length_of_answer(Answer answer) {
  if (answer == kNoRoute) return std::nullopt;
  return Length{static_cast<std::uint32_t>(answer >> 32U), static_cast<std::uint32_t>(answer)};
}

Workload map_workload(const InputFile& input, std::uint64_t /*seed*/) {
  const auto work = std::make_shared<const ScenarioWork>(input);
  return {.name = work->name(),
          .make = [work] { return work->to_time(); },
          .rules_out = why_no_maps,
          .routes = [work] { return std::make_shared<const MapCase>(work->to_check()); }};
}

std::string map_file_of(const InputFile& input) {
  if (!input.map.file.empty()) return input.map.file;
  if (input.path == "-" || fs::is_fifo(input.path))
    throw Error("no map lies beside a pipe; give the scenario's map with --map");
  const Scenario scenario = read_scenario(LineSource::open(input.path));
  return scenario.map_file(scenario.parts[0], "");
}

std::unique_ptr<LoadedWorkload> load_map(const Kernel& kernel, const Json& header) {
  return std::make_unique<LoadedMap>(kernel, case_from(header));
}

}  // namespace gridbench
