#include "results/bench_text.hpp"

#include <fmt/ranges.h>

#include <cmath>

#include "support/text.hpp"
#include "workloads/maps.hpp"

namespace gridbench {
namespace {

std::string times(double ratio) {
  return fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : ratio < 100 ? 1 : 0);
}

// Three decimals, or as many as three figures need.
std::string ratio_text(double ratio, double scale) {
  return fmt::format("{:.{}f}", ratio, std::max(3, 2 - static_cast<int>(std::floor(std::log10(scale)))));
}

std::string speed_up_over_one_thread(const RaceResult& race, const Measurement& measurement) {
  for (const Measurement& alone : race.rankings[0].measurements) {
    if (alone.side.threads == 1 && alone.side.kernel == measurement.side.kernel)
      return times(alone.seconds() / measurement.seconds());
  }
  return "";
}

// A query's time says nothing of the map's cells, so these take that column's place.
void add_preparing(const Ranking& ranking, Table& table) {
  for (std::vector<std::string>& row : table) {
    row.pop_back();
    row.erase(row.begin() + 3);
  }
  table[0].insert(table[0].end(), {"preparing", "MB", "pays after"});
  for (std::size_t place = 0; place < ranking.measurements.size(); ++place) {
    const Counts& counts = ranking.measurements[place].counts;
    const auto queries = ranking.pays_after(place);
    table[place + 1].insert(table[place + 1].end(), {format_seconds(counts.at(kPrepareSeconds)),
                                                     fmt::format("{:.1f}", counts.at(kPreparedBytes) / 1e6),
                                                     queries                     ? std::to_string(*queries)
                                                     : place == ranking.baseline ? ""
                                                                                 : "never"});
  }
}

Table ranking_table(const RaceResult& race, const Ranking& ranking) {
  const bool ranked = ranking.doubt == Ranking::Doubt::kNone;
  Table table{{"rank", "kernel", race.style.one_list ? "" : fmt::format("time/{}", race.style.noun),
               fmt::format("ns/{}", race.style.unit), "vs " + ranking.kernel(ranking.baseline),
               ranked ? "interval" : "", "speed-up", ""}};
  for (std::size_t place = 0; place < ranking.measurements.size(); ++place) {
    const Measurement& measurement = ranking.measurements[place];
    const auto [ratio, low, high] = ranking.ratios[place][ranking.baseline];
    const std::string scaling = ranking.threads() > 1 ? speed_up_over_one_thread(race, measurement) : "";
    if (!scaling.empty()) table[0].back() = "vs 1 thread";
    table.push_back(
        {std::to_string(ranking.ranks[place]), measurement.side.kernel,
         race.style.one_list ? "" : format_seconds(measurement.seconds()),
         fmt::format("{:.2f}", measurement.seconds() * 1e9 / race.mean_units), ratio_text(ratio, ratio),
         place == ranking.baseline || !ranked ? ""
                                              : ratio_text(low, ratio) + " to " + ratio_text(high, ratio),
         times(1 / ratio), scaling});
  }
  if (race.workload.problem == kMapKind) add_preparing(ranking, table);
  return table;
}

std::string ranking_text(const RaceResult& race, const Ranking& ranking) {
  const std::string title =
      fmt::format("{}, {}, {}: {}", race.workload.text(), race.extent, counted(ranking.threads(), "thread"),
                  counted(ranking.measurements[0].samples.size(), "sample"));
  Table table = ranking_table(race, ranking);
  const std::string alignment = "l" + std::string(table[0].size() - 2, 'r');
  if (ranking.doubt == Ranking::Doubt::kNone)
    return fmt::format("{}, {:.0f}% confidence\n{}\n", title, 100 * (1 - kRankingRisk),
                       format_table(table, "r" + alignment));
  for (std::vector<std::string>& row : table) row.erase(row.begin());
  return fmt::format("{}, which cannot be ranked with confidence\n{}  {}\n\n", title,
                     format_table(table, alignment), ranking.why_unranked());
}

std::string lead_text(std::string_view field, const Lead& lead) {
  if (lead.tied_with.empty() && lead.runner_up.empty())
    return fmt::format("  The only {} with a time is {}.\n", field, lead.kernel);
  std::string text = fmt::format("  The fastest {} is {}", field, lead.kernel);
  if (!lead.tied_with.empty()) text += fmt::format(", tied with {}", fmt::join(lead.tied_with, ", "));
  if (!lead.runner_up.empty())
    text += fmt::format(". It is {} as fast as {}", times(lead.margin.ratio), lead.runner_up);
  return text + ".\n";
}

}  // namespace

std::string failures_text(const WorkloadName& workload, const std::vector<KernelFailure>& failures) {
  std::string text;
  for (const KernelFailure& failure : failures) {
    text += fmt::format("WRONG {} on {}: {}. It gets no figures; `check` finds a small case.\n\n",
                        failure.kernel, workload.text(), printable(failure.cause));
  }
  return text;
}

std::string race_text(const RaceResult& race) {
  std::string text;
  for (const Ranking& ranking : race.rankings) text += ranking_text(race, ranking);
  return text + failures_text(race.workload, race.failures);
}

std::string summary_text(const BenchResult& result) {
  std::string text;
  for (const TimedRace& race : result.races) {
    for (const Ranking& ranking : race.result.rankings) {
      text += fmt::format("On {}{}:\n", race.result.workload.text(),
                          ranking.threads() > 1 ? fmt::format(", with {} threads", ranking.threads()) : "");
      text += ranking.fastest ? lead_text("kernel", *ranking.fastest) : "  " + ranking.why_unranked() + "\n";
      if (ranking.fastest_heap) text += lead_text("general-purpose heap", *ranking.fastest_heap);
    }
  }
  return text.empty() ? text : "Summary\n" + text;
}

}  // namespace gridbench
