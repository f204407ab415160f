#include "workloads/grids.hpp"

#include <algorithm>

#include "kernel_table.hpp"
#include "queues/operation_counts.hpp"
#include "reference/reference.hpp"
#include "support/json.hpp"

namespace gridbench {
namespace {

Instances instances_of(const ProblemSpec& problem, const std::vector<Grid>& grids) {
  Instances instances;
  Json header{{"problem", problem.name}, {"grids", Json::array()}};
  for (const Grid& grid : grids) {
    header["grids"].push_back(shape_of(grid));
    instances.bytes += bytes_of(grid);
    instances.answers.push_back(reference_cost(problem.rules, grid));
    instances.mean_units += static_cast<double>(grid.size());
    instances.most_units = std::max(instances.most_units, static_cast<double>(grid.size()));
  }
  instances.mean_units /= static_cast<double>(std::max<std::size_t>(grids.size(), 1));
  instances.header = std::make_shared<Json>(std::move(header));
  return instances;
}

auto ruling_for(const ProblemSpec& problem) {
  return [&problem](const Kernel& kernel) { return why_declined(kernel, problem.rules); };
}

// Of the same shape and range of values, but a search is soon over: the top and right edges are cheap, and
// any way inwards is dear under either cost rule.
Grid easy_twin_of(const Grid& grid) {
  const auto [least, most] = std::minmax_element(grid.values().begin(), grid.values().end());
  Grid easy(grid.rows(), grid.cols(), *least);
  for (std::size_t row = 1; row < easy.rows(); ++row) {
    for (std::size_t col = row % 2; col + 1 < easy.cols(); col += 2) easy(row, col) = *most;
  }
  return easy;
}

class LoadedGrids final : public LoadedWorkload {
 public:
  LoadedGrids(const Kernel& kernel, Problem problem, std::vector<Grid> grids, std::size_t threads)
      : kernel_(kernel), problem_(problem), distinct_(grids.size()), grids_(std::move(grids)) {
    for (const Grid& grid : grids_) {
      if (const auto reason = why_declined(kernel, problem, grid)) throw Declined("{}", *reason);
    }
    if (distinct_ == 0) return;
    while (grids_.size() < threads || grids_.size() % distinct_ != 0)
      grids_.push_back(grids_[grids_.size() - distinct_]);
    if (const auto& prepare = hooks_of(kernel).prepare) {
      for (const Grid& grid : grids_) searches_.push_back(prepare(problem, grid));
    } else {
      while (solvers_.size() < threads) solvers_.push_back(kernel.make_solver(problem));
    }
  }

  std::size_t slots() const override { return grids_.size(); }

  Answer solve(std::size_t slot, int thread) override {
    return searches_.empty() ? solvers_[thread](grids_[slot]) : searches_[slot]();
  }

  // The peers have no solver: they made their buffers with their graphs.
  bool prime() override {
    if (solvers_.empty()) return true;
    const Grid easy =
        easy_twin_of(*std::max_element(grids_.begin(), grids_.end(), [](const Grid& left, const Grid& right) {
          return left.size() < right.size();
        }));
    if (why_declined(kernel_, problem_, easy)) return false;
    for (Solver& solver : solvers_) solver(easy);
    return true;
  }

  // A grid's mean counts, and the highest peak.
  Counts counts() override {
    Counts counts;
    if (!has_queue(kernel_)) return counts;
    for (const Grid& grid : std::span(grids_).first(distinct_)) {
      const OperationCounts one = count_operations(kernel_, problem_, grid);
      counts["pushes"] += static_cast<double>(one.pushes);
      counts["pops"] += static_cast<double>(one.pops);
      counts["decreases"] += static_cast<double>(one.decreases);
      counts["peak_queue"] = std::max(counts["peak_queue"], static_cast<double>(one.peak_queue));
    }
    for (const char* const name : {"pushes", "pops", "decreases"})
      counts[name] /= static_cast<double>(distinct_);
    return counts;
  }

 private:
  const Kernel& kernel_;
  Problem problem_;
  std::size_t distinct_;
  std::vector<Grid> grids_;
  std::vector<Solver> solvers_;
  std::vector<std::function<Distance()>> searches_;  // for peers, whose graphs are built beforehand
};

}  // namespace

Workload family_workload(const ProblemSpec& problem, const Family& family, std::size_t size,
                         std::uint64_t seed) {
  const auto draw = [&problem, &family, size, seed](std::size_t count) {
    std::vector<Grid> grids;
    while (grids.size() < count) grids.push_back(generate(family, problem, size, seed + grids.size()));
    return grids;
  };
  constexpr std::size_t kCellsInAll = 500'000;
  const std::size_t count = std::clamp<std::size_t>(kCellsInAll / (size * size), 1, 4096);
  // For a check, two seeds give both orientations, where that is cheap.
  return {.name = {std::string(problem.name), std::string(family.name), std::to_string(size)},
          .make = [&problem, draw, count] { return instances_of(problem, draw(count)); },
          .rules_out = ruling_for(problem),
          .grids = [draw, count] { return draw(std::min<std::size_t>(count, 2)); }};
}

Workload input_workload(const ProblemSpec& problem, const std::shared_ptr<const std::vector<Grid>>& grids) {
  const Grid& largest =
      *std::max_element(grids->begin(), grids->end(),
                        [](const Grid& left, const Grid& right) { return left.size() < right.size(); });
  const std::string size = largest.rows() == largest.cols()
                               ? std::to_string(largest.rows())
                               : fmt::format("{}x{}", largest.rows(), largest.cols());
  return {.name = {std::string(problem.name), "input", size},
          .make = [&problem, grids] { return instances_of(problem, *grids); },
          .rules_out = ruling_for(problem),
          .grids = [grids] { return *grids; }};
}

Instances no_grids(const ProblemSpec& problem) { return instances_of(problem, {}); }

Json shape_of(const Grid& grid) { return {grid.rows(), grid.cols()}; }

std::string_view bytes_of(const Grid& grid) {
  return {reinterpret_cast<const char*>(grid.values().data()), grid.values().size_bytes()};
}

Grid read_grid(const Json& shape, const ReadBytes& read) {
  Grid grid(shape.at(0).get<std::size_t>(), shape.at(1).get<std::size_t>());
  read(std::as_writable_bytes(std::span(&grid(0, 0), grid.size())));
  return grid;
}

std::unique_ptr<LoadedWorkload> load_grids(const Kernel& kernel, const Json& header, const ReadBytes& read,
                                           int threads) {
  std::vector<Grid> grids;
  for (const Json& shape : header.at("grids")) grids.push_back(read_grid(shape, read));
  const Problem problem = find_problem(header.at("problem").get<std::string>()).rules;
  return std::make_unique<LoadedGrids>(kernel, problem, std::move(grids), threads);
}

}  // namespace gridbench
