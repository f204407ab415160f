// A judge's problem: the layout and limits of its input, and where its answers come from.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "family.hpp"
#include "io/exact_input.hpp"

namespace gridbench {

struct Source {
  std::filesystem::path path;
  std::optional<std::string_view> text{};  // if it is shipped in the program, and not a file
};

struct Task {
  std::string name;      // for the files that we save
  std::string argument;  // what names it on a command line
  std::string description{};
  InputRules input{};
  const ProblemSpec* problem = nullptr;  // gives the answers, unless there is a reference
  std::string answer_line = "{cost}";
  std::optional<Source> reference{};
  std::optional<Source> checker{};
  double seconds = 1;
  std::size_t megabytes = kJudgeMegabytes;
  std::optional<std::size_t> stack_megabytes{};
  bool allows_more_time = true;  // to slower languages
  bool built_in = false;
  bool from_file = false;

  // The most that we put in one file. A judge may allow more.
  std::size_t sent_cases = 1;
  std::size_t sent_cells = 0;

  std::size_t least_cases() const { return input.cases.least; }
  Shape least_shape() const { return fit({1, 1}); }
  Shape largest_shape() const { return fit({kMaxSide, kMaxSide}); }

  bool allows(Shape shape) const;

  // The nearest shape of which a file may hold its least number of cases.
  Shape fit(Shape wanted) const;

  // A Grid holds 16-bit levels. They are the values themselves unless those are negative or wider.
  bool levels_are_values() const;
  Value low() const;
  Value high() const;
  std::int64_t value_of(Value level) const;
  Value level_of(std::int64_t value) const;  // the nearest

  // Sets the corners, drops the cases that a file has no room for, and repeats them if there are too few, or
  // adds the least grids where a repeat has no room. The referee says whether that was enough.
  std::vector<Grid> made_legal(std::vector<Grid> cases) const;

  // The grid, as often as a file has room for.
  std::vector<Grid> filled_with(const Grid& grid) const;

  // What it reads from the disk.
  std::vector<std::string> files() const;
};

Task task_of(const ProblemSpec& problem);

// "5" for a square, and "3x100" for 3 rows of 100.
std::string shape_text(Shape shape);

inline Shape shape_of_grid(const Grid& grid) { return {grid.rows(), grid.cols()}; }

}  // namespace gridbench
