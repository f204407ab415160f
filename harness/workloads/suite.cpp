#include "workloads/suite.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/json_file.hpp"
#include "kernel_table.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "workloads/kinds.hpp"

namespace gridbench {
namespace {

// Every combination of its problems, families and sizes.
struct Group {
  Selection selection;
  std::vector<int> threads{1};
  detail::Reach reach = detail::Reach::kSmallGrids;  // that a kernel needs, unless it is asked for by name
};

template <class Item, class Wanted>
bool admits(const std::vector<Item>& filter, const Wanted& wanted) {
  return filter.empty() || contains(filter, wanted);
}

std::vector<Group> quick_suite() {
  return {
      {{{"cave"}, {"uniform"}, {125}}, {1, default_threads()}},
      {{{"cave"}, {"comb", "maze"}, {125}}},
      {{{"escape"}, {"uniform", "decrease-key"}, {125}}},
      {{{"cave", "escape"}, {"uniform"}, {2222}}, {1}, detail::Reach::kEverywhere},
      {{{"cave"}, {"comb"}, {2222}}, {1}, detail::Reach::kEverywhere},
      {{{"escape"}, {"decrease-key"}, {2222}}, {1}, detail::Reach::kEverywhere},
  };
}

std::vector<Group> full_suite() { return {{{{}, {}, {125}}, {1, default_threads()}}, {{{}, {}, {2222}}}}; }

struct Suite {
  std::string_view name;
  std::vector<Group> (*groups)();
};

constexpr std::array<Suite, 2> kSuites{{{"quick", quick_suite}, {"full", full_suite}}};

template <class Number>
std::vector<Number> numbers_from(const std::string& key, const Json& list, std::size_t most) {
  const auto fits = [&](const Json& item) { return item.is_number_unsigned() && item >= 1 && item <= most; };
  if (!list.is_array() || list.empty() || !std::all_of(list.begin(), list.end(), fits)) {
    throw Error("\"{}\" must be a list of whole numbers from 1 to {}", key, most);
  }
  return list.get<std::vector<Number>>();
}

std::vector<std::string> names_from(const std::string& key, const Json& list) {
  if (!list.is_array() || list.empty() ||
      !std::all_of(list.begin(), list.end(), [](const Json& item) { return item.is_string(); })) {
    throw Error("\"{}\" must be a list of names", key);
  }
  return list.get<std::vector<std::string>>();
}

std::size_t largest_size(const Json& problems) {
  std::size_t largest = kMaxSide;
  for (const WorkloadKind& kind : workload_kinds()) {
    if (std::find(problems.begin(), problems.end(), kind.name) != problems.end())
      largest = std::max(largest, kind.largest_size);
  }
  return largest;
}

Group group_from(const Json& json) {
  if (!json.is_object()) throw Error("each item of \"workloads\" must be an object");
  Group group;
  for (const auto& item : json.items()) {
    const std::string& key = item.key();
    if (key == "problems")
      group.selection.problems = names_from(key, item.value());
    else if (key == "families")
      group.selection.families = names_from(key, item.value());
    else if (key == "kernels")
      group.selection.kernels = names_from(key, item.value());
    else if (key == "sizes")
      group.selection.sizes =
          numbers_from<std::size_t>(key, item.value(), largest_size(json.value("problems", Json())));
    else if (key == "threads")
      group.threads = numbers_from<int>(key, item.value(), kMostThreads);
    else
      throw Error("unknown key \"{}\"; use problems, families, sizes, kernels or threads", key);
  }
  return group;
}

std::vector<Group> suite_from_file(const std::string& path) {
  if (!std::filesystem::exists(path))
    throw Error("unknown suite '{}'; choose {} or a JSON file", path, fmt::join(built_in_suites(), ", "));
  const Json json = read_json_file(path);
  try {
    if (!json.contains("workloads") || !json["workloads"].is_array())
      throw Error("a suite is an object with a list \"workloads\"");
    if (json.contains("format") && json["format"] != 1)
      throw Error("this version reads suites of format 1 only");
    std::vector<Group> groups;
    for (const Json& item : json["workloads"]) groups.push_back(group_from(item));
    return groups;
  } catch (const std::exception& error) {
    throw Error("{}: {}", path, error.what());
  }
}

std::vector<Group> groups_of(const std::string& name) {
  for (const Suite& suite : kSuites) {
    if (name.empty() || name == suite.name) return suite.groups();
  }
  return suite_from_file(name);
}

std::vector<Group> groups_of(const Selection& selection) { return {{selection}}; }

bool admits(const Selection& filter, const WorkloadName& name) {
  return admits(filter.problems, name.problem) && admits(filter.families, name.family) &&
         admits(filter.sizes, std::stoull(name.size));
}

Contest& contest_for(std::vector<Contest>& contests, const Workload& workload) {
  const auto found = std::find_if(contests.begin(), contests.end(),
                                  [&](const Contest& contest) { return contest.workload == workload; });
  return found != contests.end() ? *found : contests.emplace_back(Contest{workload, {}});
}

}  // namespace

std::vector<std::string> built_in_suites() { return names_of(kSuites); }

void Contest::enter(const Kernel& kernel, int threads) {
  if (threads > 1 && !workload.grids)
    throw Error("only grids are shared among threads, and {} is none", workload.name.text());
  if (!workload.rules_out(kernel)) add_new(sides, {.kernel = kernel.name, .threads = threads});
}

std::vector<Contest> plan_contests(Kernels table, const std::string& suite, const Selection& selection,
                                   const InputFile& input, const std::vector<int>& threads,
                                   std::uint64_t seed) {
  const bool alone = suite.empty() && (!selection.empty() || !input.path.empty());
  const Selection usual =
      alone ? Selection{{"cave", "escape"}, {"uniform", "comb", "decrease-key"}, {125, 2222}}
            : Selection{.sizes = {125, 2222}};
  const std::vector<Group> groups = alone ? groups_of(selection) : groups_of(suite);
  // A misspelt name is an error, and not a filter that matches nothing.
  Selection names = selection;
  if (!alone && names.problems.empty()) {
    for (const ProblemSpec& problem : kProblems) names.problems.emplace_back(problem.name);
    for (const WorkloadKind& kind : workload_kinds()) names.problems.emplace_back(kind.name);
  }
  require_known_names(names);

  std::vector<Contest> contests;
  std::vector<Workload> workloads;
  for (const Group& group : groups) {
    for (const Workload& workload : select_workloads(group.selection, usual, input, seed)) {
      if (!alone && !admits(selection, workload.name)) continue;
      workloads.push_back(workload);
      Contest& contest = contest_for(contests, workload);
      for (const Kernel* kernel : select_kernels(table, group.selection.kernels)) {
        const bool wanted = selection.kernels.empty() ? hooks_of(*kernel).quick_reach >= group.reach
                                                      : contains(selection.kernels, kernel->name);
        if (!wanted) continue;
        for (const int count : given_or(threads, group.threads)) contest.enter(*kernel, count);
      }
    }
  }
  for (const Kernel* kernel : select_kernels(table, selection.kernels)) {
    if (!selection.kernels.empty() && !workloads.empty()) require_serves_one(*kernel, workloads);
  }
  std::erase_if(contests, [](const Contest& contest) { return contest.sides.empty(); });
  if (contests.empty()) throw Error("the selection matches nothing in the suite");
  return contests;
}

}  // namespace gridbench
