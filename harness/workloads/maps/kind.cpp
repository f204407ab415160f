#include <cmath>

#include "io/moving_ai.hpp"
#include "kernel_table.hpp"
#include "maps/map_kernel.hpp"
#include "reference/map_reference.hpp"
#include "support/interrupt.hpp"
#include "support/parallel.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {
namespace {

// A timed sample has so many queries that A* expands about this many cells over them.
constexpr double kSampleCells = 2.5e6;
constexpr std::size_t kLeastSample = 16;
constexpr std::size_t kMostSample = 1000;

// The reference is held to the published lengths of the queries that are used: a difference is an Error.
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
    const std::string family = family_for(file_);
    return {kMapKind, options_.neighbours == Neighbours::kFour ? family + "-4-way" : family,
            map_.width() == map_.height() ? std::to_string(map_.width())
                                          : fmt::format("{}x{}", map_.height(), map_.width())};
  }

  SolvedRoutes to_check() const { return solved(options_.queries.value_or(lines_.size())); }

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

  SolvedRoutes solved(std::size_t count) const {
    const std::vector<ScenarioLine> sample = even_sample(count);
    std::vector<Query> queries(sample.size());
    std::transform(sample.begin(), sample.end(), queries.begin(),
                   [](const ScenarioLine& line) { return line.query; });
    SolvedRoutes routes = solved_routes(map_, options_.neighbours, std::move(queries));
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

std::vector<Workload> read_routes(const InputFile& input, const std::vector<std::string>& /*problems*/,
                                  std::uint64_t /*seed*/) {
  const auto work = std::make_shared<const ScenarioWork>(input);
  return {{work->name(), [work] { return work->to_time(); },
           [work](bool) { return Batch{map_case(work->to_check())}; }}};
}

std::string map_file_of(const InputFile& input) {
  if (!input.map.file.empty()) return input.map.file;
  if (input.path == "-" || std::filesystem::is_fifo(input.path))
    throw Error("no map lies beside a pipe; give the scenario's map with --map");
  const Scenario scenario = read_scenario(LineSource::open(input.path));
  return scenario.map_file(scenario.parts[0], "");
}

// What preparing cost, and the queries after which that puts a kernel ahead of the baseline for good.
std::vector<Figure> preparing_figures(const Timing& own, const Timing& baseline) {
  const double seconds = own.counts.at(kPrepareSeconds);
  const double bytes = own.counts.at(kPreparedBytes);
  const double gain = baseline.seconds - own.seconds;
  Figure pays{"pays_after", "pays after", std::nullopt, own.is_baseline ? "" : "never"};
  if (gain > 0) {
    const double queries = std::ceil(std::max(0.0, seconds - baseline.counts.at(kPrepareSeconds)) / gain);
    pays = {pays.key, pays.title, queries, fmt::format("{:.0f}", queries)};
  }
  return {{kPrepareSeconds, "preparing", seconds, format_seconds(seconds)},
          {kPreparedBytes, "MB", bytes, fmt::format("{:.1f}", bytes / 1e6)},
          pays};
}

std::string preparing_remark(const Counts& base, const Counts& candidate) {
  const auto spent = [](const Counts& counts) {
    return fmt::format("{} and {:.1f} MB", format_seconds(counts.at(kPrepareSeconds)),
                       counts.at(kPreparedBytes) / 1e6);
  };
  return fmt::format(
      "The verdict is on queries alone. Preparing the map took the base {}, and the candidate {}.",
      spent(base), spent(candidate));
}

}  // namespace

SolvedRoutes solved_routes(Map map, Neighbours neighbours, std::vector<Query> queries) {
  SolvedRoutes routes{std::move(map), neighbours, std::move(queries), {}};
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

Kind map_kind() {
  return {.name = kMapKind,
          .description = "a scenario's routes on a Moving AI map",
          .noun = "map",
          .rules_out = why_no_maps,
          .baseline = kBaselineKernel,
          .load = load_map,
          .read = read_routes,
          .also_reads = map_file_of,
          .companions = {".map"},
          .stages = small_map_stages,
          .figures = preparing_figures,
          .remark = preparing_remark,
          .extent_key = "queries"};
}

}  // namespace gridbench
