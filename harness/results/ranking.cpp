#include "results/ranking.hpp"

#include <map>

#include "support/json.hpp"
#include "support/lists.hpp"

namespace gridbench {
namespace {

std::optional<Lead> lead_among(const Ranking& ranking, const std::vector<std::size_t>& places,
                               double threshold) {
  if (places.empty()) return std::nullopt;
  Lead lead{ranking.kernel(places[0])};
  for (const std::size_t place : std::span(places).subspan(1)) {
    const Interval& margin = ranking.ratios[place][places[0]];
    if (judge(margin, threshold) != Comparison::kSlower) {
      lead.tied_with.push_back(ranking.kernel(place));
    } else if (lead.runner_up.empty()) {
      lead.runner_up = ranking.kernel(place);
      lead.margin = margin;
    }
  }
  return lead;
}

Ranking::Doubt doubt_about(const std::vector<Measurement>& measurements) {
  if (measurements[0].samples.size() < kFewestSamples) return Ranking::Doubt::kFewSamples;
  return std::any_of(measurements.begin(), measurements.end(), std::mem_fn(&Measurement::crowded))
             ? Ranking::Doubt::kCrowded
             : Ranking::Doubt::kNone;
}

Ranking ranking_of(std::vector<Measurement> measurements, const RankingRules& rules) {
  std::sort(measurements.begin(), measurements.end(), [](const Measurement& left, const Measurement& right) {
    return left.seconds() < right.seconds();
  });
  std::vector<std::vector<double>> times;
  std::vector<std::size_t> all;
  std::vector<std::size_t> heaps;
  std::size_t baseline = 0;
  for (std::size_t place = 0; place < measurements.size(); ++place) {
    const std::string& kernel = measurements[place].side.kernel;
    if (kernel == rules.baseline) baseline = place;
    if (contains(rules.heaps, kernel)) heaps.push_back(place);
    all.push_back(place);
    times.push_back(measurements[place].seconds_a_solve());
  }
  const Ranking::Doubt doubt = doubt_about(measurements);
  Ranking ranking{std::move(measurements), baseline, all_ratios(times),
                  std::vector<std::size_t>(all.size(), 1), doubt};
  if (doubt != Ranking::Doubt::kNone) return ranking;
  ranking.ranks = ranks_of(ranking.ratios, rules.threshold);
  ranking.fastest = lead_among(ranking, all, rules.threshold);
  ranking.fastest_heap = lead_among(ranking, heaps, rules.threshold);
  return ranking;
}

}  // namespace

std::vector<Ranking> rankings_of(const std::vector<Measurement>& measurements, const RankingRules& rules) {
  std::map<int, std::vector<Measurement>> by_threads;
  for (const Measurement& measurement : measurements) {
    if (measurement.stands()) by_threads[measurement.side.threads].push_back(measurement);
  }
  std::vector<Ranking> rankings;
  rankings.reserve(by_threads.size());
  for (auto& [threads, rivals] : by_threads) rankings.push_back(ranking_of(std::move(rivals), rules));
  return rankings;
}

std::string Ranking::why_unranked() const {
  if (doubt == Doubt::kFewSamples)
    return fmt::format("There are too few samples to rank the kernels. Use --repetitions {} or more.",
                       kFewestSamples);
  return why_crowded(measurements);
}

std::vector<Figure> Ranking::figures(const WorkloadName& workload, std::size_t place) const {
  const auto timing = [&](std::size_t one) {
    return Timing{measurements[one].seconds(), measurements[one].counts, one == baseline};
  };
  const auto figures_of = find_kind(workload.problem).figures;
  return figures_of != nullptr ? figures_of(timing(place), timing(baseline)) : std::vector<Figure>();
}

Json KernelFailure::json(const WorkloadName& workload) const {
  Json entry{{"kernel", kernel}};
  entry.update(workload.json());
  entry["cause"] = cause;
  return entry;
}

std::vector<KernelFailure> failures_of(const std::vector<Measurement>& measurements) {
  std::vector<KernelFailure> failures;
  for (const Measurement& measurement : measurements) {
    const auto same = [&](const KernelFailure& failure) { return failure.kernel == measurement.side.kernel; };
    if (measurement.fault && std::none_of(failures.begin(), failures.end(), same))
      failures.push_back({measurement.side.kernel, measurement.fault->what()});
  }
  return failures;
}

}  // namespace gridbench
