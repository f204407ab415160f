#include "workloads/selection.hpp"

#include <algorithm>
#include <cctype>

#include "kernel_table.hpp"
#include "simd/targets.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

// A name must survive comma lists, flags, file names and the slashes of benchmark names.
bool is_usable(const std::string& name) {
  const auto allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.' || letter == '+';
  };
  return !name.empty() && name.size() <= 64 && std::isalnum(static_cast<unsigned char>(name[0])) != 0 &&
         std::all_of(name.begin(), name.end(), allowed);
}

}  // namespace

std::string command_line(std::vector<std::string> words, const Selection& selection) {
  const auto add = [&](const char* flag, const auto& values) {
    if (!values.empty()) words.insert(words.end(), {flag, fmt::format("{}", fmt::join(values, ","))});
  };
  add("--kernel", selection.kernels);
  add("--problem", selection.problems);
  add("--family", selection.families);
  add("--size", selection.sizes);
  add("--key", selection.keys);
  for (const std::string& input : selection.inputs) words.insert(words.end(), {"--input", input});
  const auto& [path, format, labels, map, key] = selection.reading;
  if (format != Format::kJudge) add("--format", std::vector{format == Format::kMatrix ? "matrix" : "digits"});
  if (labels.header) words.emplace_back(*labels.header ? "--header" : "--no-header");
  if (labels.row_labels) words.emplace_back(*labels.row_labels ? "--row-labels" : "--no-row-labels");
  if (!map.file.empty()) add("--map", std::vector{map.file});
  if (map.neighbours == Neighbours::kFour) add("--neighbours", std::vector{4});
  if (map.queries) add("--queries", std::vector{*map.queries});
  if (map.skip_blocked) words.emplace_back("--skip-blocked");
  if (map.with_cells) words.emplace_back("--path");
  if (vector_target_was_forced()) add("--target", std::vector{vector_target()});
  return shell_line(words);
}

std::string_view problem_name(std::string_view name_or_number) {
  for (const ProblemSpec& problem : kProblems) {
    if (!problem.number.empty() && problem.number == name_or_number) return problem.name;
  }
  return name_or_number;
}

const ProblemSpec& find_problem(std::string_view name) {
  return find_row(kProblems, problem_name(name), "problem");
}
const Family& find_family(std::string_view name) { return find_row(families(), name, "family"); }
const Kernel& find_kernel(Kernels table, std::string_view name) { return find_row(table, name, "kernel"); }

std::vector<const Kernel*> select_kernels(Kernels table, const std::vector<std::string>& names) {
  std::vector<const Kernel*> kernels;
  for (const std::string& name : given_or(names, names_of(table)))
    add_new(kernels, &find_kernel(table, name));
  return kernels;
}

std::vector<Kernel> kernels_with(std::vector<Kernel> added) {
  std::vector<Kernel> table = builtin_kernels();
  for (Kernel& kernel : added) {
    if (!is_usable(kernel.name)) {
      throw Error(
          "'{}' cannot name a kernel: use 1 to 64 letters, digits and - _ . +, starting with a letter or "
          "digit",
          kernel.name);
    }
    std::erase_if(table, [&](const Kernel& other) {
      return other.name == kernel.name && listing_of(other).yields_name;
    });
    if (std::any_of(table.begin(), table.end(),
                    [&](const Kernel& other) { return other.name == kernel.name; })) {
      throw Error("duplicate kernel name '{}': it is already taken", kernel.name);
    }
    if (!kernel.make_solver && map_method_of(kernel) == nullptr)
      throw Error("kernel '{}' has no make_solver", kernel.name);
    table.push_back(std::move(kernel));
  }
  return table;
}

}  // namespace gridbench
