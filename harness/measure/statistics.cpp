#include "measure/statistics.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace gridbench {

namespace {

// Boost tries its long double code as the program starts, and under Valgrind, which has none, that throws.
using Student = boost::math::students_t_distribution<
    double, boost::math::policies::policy<boost::math::policies::promote_double<false>>>;

// Of a log ratio. It is above what whole solves have shown on a loaded virtual machine.
constexpr double kWorstDeviation = 0.25;

double multiple_for(double risk, double degrees_of_freedom) {
  return quantile(complement(Student(degrees_of_freedom), risk / 2));
}

struct Estimate {
  double ratio;
  double error;  // the standard error of its logarithm

  Interval within(double log_distance) const {
    return {ratio, ratio / std::exp(log_distance), ratio * std::exp(log_distance)};
  }
};

Estimate estimate_of(const std::vector<double>& over, const std::vector<double>& under) {
  std::vector<double> ratios(over.size());
  std::transform(over.begin(), over.end(), under.begin(), ratios.begin(), std::divides<>());
  const auto [least, most] = std::minmax_element(ratios.begin(), ratios.end());
  const double mean = std::clamp(geometric_mean(ratios), *least, *most);
  const auto count = static_cast<double>(ratios.size());
  double squares = 0;
  for (const double ratio : ratios) squares += std::pow(std::log(ratio / mean), 2);
  return {mean, std::sqrt(squares / std::max(1.0, count - 1) / count)};
}

}  // namespace

std::string_view name_of(Comparison verdict) {
  constexpr std::array kNames{"equivalent", "faster", "inconclusive", "slower", "wrong"};
  return kNames[static_cast<std::size_t>(verdict)];
}

double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return (samples[(samples.size() - 1) / 2] + samples[samples.size() / 2]) / 2;
}

double geometric_mean(const std::vector<double>& samples) {
  double logs = 0;
  for (const double sample : samples) logs += std::log(sample);
  return std::exp(logs / static_cast<double>(samples.size()));
}

Interval ratio_interval(const std::vector<double>& over, const std::vector<double>& under, double risk) {
  constexpr double kKnownSpread = 1e6;  // as degrees of freedom
  const Estimate estimate = estimate_of(over, under);
  const auto count = static_cast<double>(over.size());
  if (over.size() >= kFewestSamples) return estimate.within(multiple_for(risk, count - 1) * estimate.error);
  return estimate.within(multiple_for(risk, kKnownSpread) *
                         std::max(estimate.error, kWorstDeviation / std::sqrt(count)));
}

Comparison judge(Interval interval, double threshold) {
  if (interval.low > 1 + threshold) return Comparison::kSlower;
  if (interval.high < 1 - threshold) return Comparison::kFaster;
  if (interval.low >= 1 - threshold && interval.high <= 1 + threshold) return Comparison::kEquivalent;
  return Comparison::kInconclusive;
}

// Of many pairs, some show a small spread by luck, and guarding each pair against that alone makes every
// interval very wide. So a pair is given the median pair's error, which all the sides' samples vouch for. Its
// own error bounds that on both sides, since sides differ: a noisy pair keeps a wide interval, and a quiet
// one a narrow. The bounds' shares of the risk were found by simulation, which statistics_test.cpp repeats.
Ratios all_ratios(const std::vector<std::vector<double>>& times) {
  Ratios ratios(times.size(), std::vector<Interval>(times.size(), {1, 1, 1}));
  std::vector<Estimate> estimates;
  std::vector<double> errors;
  for (std::size_t side = 0; side < times.size(); ++side) {
    for (std::size_t other = 0; other < side; ++other)
      errors.push_back(estimates.emplace_back(estimate_of(times[side], times[other])).error);
  }
  if (estimates.empty()) return ratios;
  const auto pairs = static_cast<double>(estimates.size());
  const auto rivals = static_cast<double>(times.size() - 1);
  const auto freedom = static_cast<double>(std::max(kFewestSamples, times[0].size()) - 1);
  const double pooled = multiple_for(kRankingRisk / pairs, rivals * freedom) * median(errors);
  const double least = multiple_for(kRankingRisk / std::min(pairs, rivals + pairs / 8), freedom);
  const double most = multiple_for(kRankingRisk / (4 * pairs), freedom);

  auto estimate = estimates.begin();
  for (std::size_t side = 0; side < times.size(); ++side) {
    for (std::size_t other = 0; other < side; ++other, ++estimate) {
      const Interval interval =
          times[0].size() < kFewestSamples
              ? ratio_interval(times[side], times[other], kRankingRisk / pairs)
              : estimate->within(std::clamp(pooled, least * estimate->error, most * estimate->error));
      ratios[side][other] = interval;
      ratios[other][side] = {1 / interval.ratio, 1 / interval.high, 1 / interval.low};
    }
  }
  return ratios;
}

std::vector<std::size_t> ranks_of(const Ratios& ratios, double threshold) {
  std::vector<std::size_t> ranks(ratios.size(), 1);
  std::size_t first = 0;  // of the rank so far
  for (std::size_t side = 1; side < ratios.size(); ++side) {
    // If it is surely slower than one of its rank, a new rank starts between the two. The widest gap is the
    // least likely to part equals.
    std::size_t start = side;
    for (std::size_t other = side; other-- > first;) {
      if (ratios[other + 1][other].ratio > ratios[start][start - 1].ratio) start = other + 1;
      if (judge(ratios[side][other], threshold) != Comparison::kSlower) continue;
      first = start;
      break;
    }
    for (std::size_t member = first; member <= side; ++member) ranks[member] = first + 1;
  }
  return ranks;
}

}  // namespace gridbench
