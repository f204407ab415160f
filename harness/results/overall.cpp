#include "results/overall.hpp"

#include <numeric>

#include "support/json.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

using Races = std::vector<const RaceResult*>;

std::size_t place_of(const RaceResult& race, const std::string& kernel) {
  const auto& all = race.rankings[0].measurements;
  return std::ranges::find(all, kernel, [](const Measurement& one) { return one.side.kernel; }) - all.begin();
}

std::vector<Figure> mean_figures(const Races& races, const std::string& kernel) {
  std::vector<Figure> means;
  std::map<std::string, std::vector<double>> values;
  for (const RaceResult* const race : races) {
    auto next = means.begin();  // a workload may lack some, and the order must hold
    for (const Figure& figure : race->rankings[0].figures(race->workload, place_of(*race, kernel))) {
      if (figure.table == nullptr || !figure.value) continue;
      values[figure.key].push_back(*figure.value);
      const auto known = std::ranges::find(means, figure.key, &Figure::key);
      next = (known != means.end() ? known : means.insert(next, figure)) + 1;
    }
  }
  for (Figure& figure : means) {
    const double mean = geometric_mean(values[figure.key]);
    figure.value = mean;
    figure.text = format_seconds(mean);
  }
  return means;
}

OverallRow overall_row(const Races& races, const std::string& kernel, const std::string& baseline) {
  OverallRow row{kernel};
  std::array<std::vector<double>, 4> series;
  for (const RaceResult* const race : races) {
    const Ranking& ranking = race->rankings[0];
    const std::size_t place = place_of(*race, kernel);
    const auto [ratio, low, high] = ranking.ratios[place][place_of(*race, baseline)];
    const std::array numbers{ranking.measurements[place].seconds(), ratio, low, high};
    for (std::size_t index = 0; index < series.size(); ++index) series[index].push_back(numbers[index]);
    row.worst_ratio = std::max(row.worst_ratio, ratio);
    row.wins += ranking.ranks[place] == 1 ? 1 : 0;
  }
  row.seconds = geometric_mean(series[0]);
  row.ratio = {geometric_mean(series[1]), geometric_mean(series[2]), geometric_mean(series[3])};
  row.figures = mean_figures(races, kernel);
  return row;
}

Overall overall_for(const Kind& kind, const Races& races) {
  Overall overall{&kind, races.size()};
  std::vector<std::string> everywhere;
  for (const RaceResult* const race : races) {
    overall.ranked &= race->rankings[0].doubt == Ranking::Doubt::kNone;
    for (const Measurement& measurement : race->rankings[0].measurements) {
      const std::string& kernel = measurement.side.kernel;
      const auto has_it = [&](const RaceResult* other) {
        return place_of(*other, kernel) < other->rankings[0].measurements.size();
      };
      add_new(std::ranges::all_of(races, has_it) ? everywhere : overall.left_out, kernel);
    }
  }
  const auto rows_against = [&](const std::string& baseline) {
    overall.baseline = baseline;
    overall.rows.clear();
    for (const std::string& kernel : everywhere) overall.rows.push_back(overall_row(races, kernel, baseline));
    std::ranges::sort(overall.rows, {}, &OverallRow::seconds);
  };
  if (everywhere.empty()) return overall;
  // As in a ranking, the fastest kernel stands in for a baseline that is missing.
  const std::string& first = races[0]->rankings[0].kernel(races[0]->rankings[0].baseline);
  const bool shared = std::ranges::all_of(
      races, [&](const RaceResult* race) { return race->rankings[0].baseline == place_of(*race, first); });
  rows_against(shared ? first : everywhere[0]);
  if (!shared) rows_against(std::string(overall.rows[0].kernel));
  return overall;
}

}  // namespace

std::vector<Overall> overall_of(const BenchResult& result) {
  std::vector<Overall> all;
  for (const Kind& kind : kinds()) {
    Races races;
    for (const RaceResult& race : result.races) {
      if (kind.summed && race.workload.problem == kind.name && !race.rankings.empty()) races.push_back(&race);
    }
    if (races.size() > 1) all.push_back(overall_for(kind, races));
  }
  return all;
}

Json Overall::json() const {
  Json json{{"problem", kind->name}, {"workloads", workloads},   {"baseline", baseline},
            {"ranked", ranked},      {"kernels", Json::array()}, {"left_out", left_out}};
  for (const OverallRow& row : rows) {
    Json& kernel = json["kernels"].emplace_back(Json{{"name", row.kernel},
                                                     {"seconds", row.seconds},
                                                     {"ratio", row.ratio.ratio},
                                                     {"low", row.ratio.low},
                                                     {"high", row.ratio.high},
                                                     {"worst_ratio", row.worst_ratio},
                                                     {"wins", ranked ? Json(row.wins) : Json()}});
    for (const Figure& figure : row.figures) kernel[figure.key] = figure.value.value_or(0);
  }
  return json;
}

}  // namespace gridbench
