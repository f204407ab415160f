// What `judge` found: every solution's verdict on every test.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tasks/languages.hpp"

namespace gridbench {

struct Mark {
  Verdict verdict = Verdict::kAccepted;
  double seconds = 0;  // for a time-out, as far as it was let run
  double megabytes = 0;
  std::string checker_says{};
};

struct Submission {
  std::string source;
  Build build;
  std::vector<Mark> marks{};  // none if it does not compile

  std::optional<std::size_t> first_failure() const;
  Verdict verdict() const;
  double most_seconds() const;
};

struct Scoreboard {
  std::string task;
  double time_limit;  // the one that was used, before any allowance
  std::vector<std::string> tests{};
  std::vector<Submission> submissions{};

  // Nothing, if no solution passed.
  std::optional<double> slowest_accepted() const;
  std::optional<double> suggested_time_limit() const;

  std::string text() const;
  std::string json() const;
};

}  // namespace gridbench
