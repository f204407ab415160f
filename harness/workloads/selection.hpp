// Turning the names that users type into rows of the problem, family and kernel tables.
#pragma once

#include <fmt/ranges.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/problems.hpp"
#include "family.hpp"
#include "gridbench/kernel.hpp"
#include "io/format.hpp"
#include "support/error.hpp"
#include "support/lists.hpp"

namespace gridbench {

using Kernels = std::span<const Kernel>;

// An empty list means the command's default.
struct Selection {
  std::vector<std::string> problems{};
  std::vector<std::string> families{};
  std::vector<std::size_t> sizes{};
  std::vector<std::string> kernels{};
  std::vector<std::string> inputs{};  // files and folders, in place of families and sizes
  InputFile reading{};                // how to read those; its path and key are not used
  std::vector<std::string> keys{};

  bool empty() const {
    return problems.empty() && families.empty() && sizes.empty() && kernels.empty() && inputs.empty() &&
           keys.empty();
  }
};

// For a shell: the words, and then the flags that give the selection and any forced vector target.
std::string command_line(std::vector<std::string> words, const Selection& selection);

template <class Rows>
std::vector<std::string> names_of(const Rows& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

// An unknown name throws an Error that lists the valid ones.
template <class Rows>
const auto& find_row(const Rows& table, std::string_view name, std::string_view kind) {
  for (const auto& row : table) {
    if (row.name == name) return row;
  }
  throw Error("unknown {} '{}'; choose from: {}", kind, name, fmt::join(names_of(table), ", "));
}

// A problem's name for its number at the judge; anything else as it is.
std::string_view problem_name(std::string_view name_or_number);

const ProblemSpec& find_problem(std::string_view name);
const Family& find_family(std::string_view name);
const Kernel& find_kernel(Kernels table, std::string_view name);

// The named kernels, each once; all of them if no name is given.
std::vector<const Kernel*> select_kernels(Kernels table, const std::vector<std::string>& names);

// The built-in kernels and then these. Throws if a name is taken or unusable.
std::vector<Kernel> kernels_with(std::vector<Kernel> added);

}  // namespace gridbench
