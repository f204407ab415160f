#include "results/comparison.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "support/json.hpp"
#include "support/text.hpp"
#include "workloads/kinds.hpp"

namespace gridbench {
namespace {

Table table_of(const CompareResult& result) {
  const bool timed = result.metric == Metric::kTime;
  Table table{{"workload", "ratio", timed ? "interval" : "base", timed ? "samples" : "candidate", "verdict"}};
  for (const ComparedCase& one : result.cases) {
    if (!one.interval) continue;
    table.push_back(
        {one.workload.text(), fmt::format("{:.{}f}", one.interval->ratio, timed ? 3 : 4),
         timed ? fmt::format("{:.3f} to {:.3f}", one.interval->low, one.interval->high)
               : fmt::format("{:.0f}", one.instructions[0]),
         timed ? std::to_string(one.sides[0].samples.size()) : fmt::format("{:.0f}", one.instructions[1]),
         std::string(name_of(one.verdict))});
  }
  return table;
}

bool both_counted(const ComparedCase& one) {
  return !one.sides.empty() && !one.sides[0].counts.empty() && !one.sides[1].counts.empty();
}

std::string headline(const CompareResult& result) {
  return fmt::format("{} against {}{}: {}", result.candidate, result.base,
                     result.base_program.empty() ? "" : " in " + result.base_program,
                     name_of(result.verdict));
}

std::vector<std::string> remarks(const CompareResult& result) {
  std::vector<std::string> lines{fmt::format(
      "A ratio is the candidate's time over the base's. Threshold {}%; the intervals hold together with {}% "
      "confidence.",
      result.threshold_percent, 100 * (1 - kCompareRisk))};
  if (result.metric == Metric::kInstructions) {
    lines[0] = fmt::format(
        "A ratio is the candidate's instructions over the base's, in Valgrind's simulation, which sees no "
        "cache miss or wait. Threshold {}%.",
        result.threshold_percent);
  }
  for (const ComparedCase& one : result.cases) {
    if (!one.note.empty()) lines.push_back(one.workload.text() + ": " + one.note);
    if (const auto remark = find_kind(one.workload.problem).remark; remark != nullptr && both_counted(one))
      lines.push_back(remark(one.sides[0].counts, one.sides[1].counts));
  }
  for (const SkippedCase& skipped : result.declined) {
    lines.push_back(fmt::format("Skipped {}, which {}: {}", skipped.workload.text(),
                                skipped.by == "both" ? "both decline" : "the " + skipped.by + " declines",
                                skipped.reason));
  }
  if (!result.complete)
    lines.emplace_back("The run ended early, and these are the workloads that it finished.");
  if (result.verdict != Comparison::kInconclusive || !result.complete) return lines;
  const auto unsure = [](const ComparedCase& one) { return one.verdict == Comparison::kInconclusive; };
  const auto crosses = [&](const ComparedCase& one) { return unsure(one) && why_crowded(one.sides).empty(); };
  if (std::any_of(result.cases.begin(), result.cases.end(), crosses)) {
    lines.push_back(fmt::format(
        "An interval crosses the threshold. Try --time {}, a quieter machine, or a --threshold further from "
        "the ratio.",
        4 * result.seconds));
  } else if (std::none_of(result.cases.begin(), result.cases.end(), unsure)) {
    lines.emplace_back("The candidate declines work that the base does, so it is not known to be as good.");
  }
  return lines;
}

// One side may need more slices than the other. Those that it takes alone go into its last round.
std::vector<double> seconds_a_round(const Measurement& side, std::size_t sample, std::size_t rounds) {
  std::vector<double> seconds(rounds);
  const std::vector<Reading>& turns = side.samples[sample].turns;
  for (std::size_t turn = 0; turn < turns.size(); ++turn)
    seconds[std::min(turn, rounds - 1)] += turns[turn].*side.clock;
  return seconds;
}

Json case_json(const ComparedCase& one) {
  Json json = one.workload.json();
  json.update({{"ratio", nullptr},
               {"low", nullptr},
               {"high", nullptr},
               {"verdict", name_of(one.verdict)},
               {"grids_per_round", 0},
               {"samples", Json::array()}});
  if (!one.interval) return json;
  if (!one.note.empty()) json["note"] = one.note;
  json.update({{"ratio", one.interval->ratio}, {"low", one.interval->low}, {"high", one.interval->high}});
  if (one.sides.empty()) {
    json.update(
        {{"base_instructions", one.instructions[0]}, {"candidate_instructions", one.instructions[1]}});
    return json;
  }
  const Measurement& base = one.sides[0];
  const Measurement& candidate = one.sides[1];
  if (const auto figures = find_kind(one.workload.problem).figures; figures != nullptr && both_counted(one)) {
    const Timing timing{base.seconds(), base.counts, true};
    for (const auto& [key, title, value, text] : figures(timing, timing)) {
      if (base.counts.contains(key))
        json[key] = {{"base", base.counts.at(key)}, {"candidate", candidate.counts.at(key)}};
    }
  }
  const Sample& first = base.samples[0];
  json.update({{"grids_per_round", (first.solves + first.turns.size() - 1) / first.turns.size()},
               {"solves_per_sample", first.solves},
               {"clock", base.clock == &Reading::wall  ? "wall"
                         : base.clock == &Reading::cpu ? "cpu"
                                                       : "own"}});
  for (std::size_t index = 0; index < base.samples.size(); ++index) {
    const std::size_t rounds =
        std::min(base.samples[index].turns.size(), candidate.samples[index].turns.size());
    Json& sample =
        json["samples"].emplace_back(Json{{"base_seconds", seconds_a_round(base, index, rounds)},
                                          {"candidate_seconds", seconds_a_round(candidate, index, rounds)}});
    for (std::size_t round = 0; round < rounds; ++round)
      sample["base_first"].push_back(base.samples[index].places[round] == 0);
  }
  return json;
}

}  // namespace

std::string comparison_text(const CompareResult& result) {
  const std::string body =
      result.verdict == Comparison::kWrong
          ? result.fault
          : fmt::format("{}{}\n", format_table(table_of(result), "lrrrl"), fmt::join(remarks(result), "\n"));
  return printable(body + headline(result)) + "\n";
}

std::string comparison_markdown(const CompareResult& result) {
  std::string text = fmt::format("### {}\n\n", markdown_text(headline(result)));
  for (const std::string& warning : result.warnings)
    text += "**Warning:** " + markdown_text(warning) + "\n\n";
  if (result.verdict == Comparison::kWrong) {
    // An indented block, which no text inside it can close.
    std::istringstream lines(printable(result.fault));
    for (std::string line; std::getline(lines, line);) text += "    " + line + "\n";
    return text;
  }
  Table table = table_of(result);
  table.insert(table.begin() + 1, {"---", "---:", "---:", "---:", "---"});
  for (const auto& row : table) text += fmt::format("| {} |\n", fmt::join(row, " | "));
  for (const std::string& line : remarks(result)) text += "\n" + markdown_text(line) + "\n";
  return text;
}

std::string comparison_json(const CompareResult& result, std::span<const Kernel> table) {
  Json json{{"format", 1},
            {"verdict", name_of(result.verdict)},
            {"base", result.base},
            {"candidate", result.candidate},
            {"metric", result.metric == Metric::kTime ? "time" : "instructions"},
            {"threshold_percent", result.threshold_percent},
            {"confidence", result.metric == Metric::kTime ? 1 - kCompareRisk : 1},
            {"context", run_context(result.run, result.builds[1])},
            {"builds", builds_json({{"base", result.builds[0]}, {"candidate", result.builds[1]}})},
            {"warnings", result.warnings},
            {"declined", Json::array()},
            {"cases", Json::array()}};
  json["context"]["complete"] = result.complete ? "true" : "false";
  json["kernels"] = kernels_json(
      table, [&](const std::string& name) { return name == result.base || name == result.candidate; });
  if (!result.fault.empty()) json["fault"] = result.fault;
  for (const SkippedCase& skipped : result.declined)
    json["declined"]
        .emplace_back(skipped.workload.json())
        .update({{"by", skipped.by}, {"reason", skipped.reason}});
  for (const ComparedCase& one : result.cases) json["cases"].push_back(case_json(one));
  return json_text(json, -1);
}

}  // namespace gridbench
