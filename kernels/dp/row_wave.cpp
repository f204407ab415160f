#include "dp/row_wave.hpp"

#include <algorithm>
#include <cassert>

#include "builtin.hpp"
#include "simd/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dp/row_wave.cpp"
#include <hwy/foreach_target.h>

#include "dp/wave_step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

std::size_t wave_lanes() { return kLanes<Value>; }

template <Cost kCost>
std::size_t advance(RowWave::Front& front, const Value* row, std::size_t count, std::size_t spacing) {
  std::size_t narrow_steps = 0;
  for (std::size_t done = 0; done < count; ++done) {
    hand_on_rows(front, row + done * spacing);
    narrow_steps += step<kCost>(front) ? 1 : 0;
  }
  return narrow_steps;
}

RowWave::Steps steps_for(Cost cost) {
  if (cost == Cost::kCell) return {advance<Cost::kCell>, sprint<Cost::kCell>};
  return {advance<Cost::kClimb>, sprint<Cost::kClimb>};
}

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {

void RowWave::start(std::size_t cols) {
  // A segment has eight columns or more, so a short row would leave most lanes of a wide vector idle.
  constexpr auto kLaneCounts = GRIDBENCH_PER_TARGET(wave_lanes);
  std::size_t target = vector_target_index();
  for (const std::size_t narrower : {1, 2}) {
    if (target < narrower && kLaneCounts[narrower] != nullptr && cols <= 8 * kLaneCounts[narrower]())
      target = narrower;
  }
  steps_ = GRIDBENCH_PER_TARGET(steps_for)[target](cost_);
  lanes_ = kLaneCounts[target]();
  assert(lanes_ <= kMostLanes && cols > 0);
  cols_ = cols;
  rows_ = narrow_steps_ = 0;
  front_.segment = (cols + 8 * lanes_ - 1) / (8 * lanes_) * 8;
  front_.largest = 0;
  front_.above.assign(padded_cols(), 0);
  front_.distances.assign(padded_cols(), HWY_STATIC_DISPATCH(kBlocked));
  front_.distances[0] = 0;
  for (auto* const buffer : {&front_.offsets, &front_.next_offsets, &front_.next_above})
    buffer->resize(padded_cols());
  front_.headroom = 0;
  front_.wide_steps = lanes_;
  copies_.resize(lanes_ * padded_cols());
  // Lanes that have not begun read zeros, which cost nothing, so their distances stay blocked.
  zeros_.resize(2 * padded_cols(), 0);
  front_.sources.fill(zeros_.data());
  front_.upcoming = zeros_.data();
}

// Reads padded_cols() values of each. Those past the last column reach nothing, since no move goes left.
void RowWave::borrow_rows(const Value* first, std::size_t count) {
  if (rows_ == 0) first_value_ = first[0];
  rows_ += count;
  last_value_ = first[count * cols_ - 1];
  narrow_steps_ += steps_.advance(front_, first, count, cols_);
}

void RowWave::add_row(const Value* row) {
  Value* const copy = copies_.data() + rows_ % lanes_ * padded_cols();
  std::fill(std::copy_n(row, cols_, copy), copy + padded_cols(), 0);
  borrow_rows(copy, 1);
}

Distance RowWave::finish() {
  const std::size_t lane = (cols_ - 1) / front_.segment;
  const std::size_t line = (cols_ - 1) % front_.segment * lanes_;
  steps_.advance(front_, zeros_.data(), lane, 0);
  const Distance cost = front_.headroom != 0 ? front_.bases[lane] + front_.offsets[line + lane]
                                             : front_.distances[line + lane % 2 * (lanes_ / 2) + lane / 2];
  if (cost_ == Cost::kCell) return cost;
  return cost + static_cast<Distance>(rows_ + cols_ - 2) + last_value_ - first_value_;
}

// Gives the row up to which to go on in single steps.
std::size_t RowWave::sprint_towards(const Grid& grid, std::size_t end) {
  constexpr std::size_t kFewestSteps = 16;
  constexpr std::size_t kMostSteps = 256;
  while (rows_ < end) {
    const std::size_t count = std::min({end - rows_, front_.headroom / (front_.largest + 1U), kMostSteps});
    if (count < kFewestSteps) break;
    const std::size_t done = steps_.sprint(front_, grid.values().data() + rows_ * cols_, count, cols_);
    const std::size_t planned = rows_ + count;
    rows_ += done;
    narrow_steps_ += done;
    if (done < count) return planned;
  }
  return rows_;
}

Distance RowWave::solve(const Grid& grid, bool may_sprint) {
  constexpr std::size_t kCellsAtOnce = 2048;
  start(grid.cols());
  const Value* const values = grid.values().data();
  const std::size_t batch = std::max<std::size_t>(1, kCellsAtOnce / cols_);
  const std::size_t borrowed = grid.size() < padded_cols() ? 0 : (grid.size() - padded_cols()) / cols_ + 1;
  std::size_t sprint_from = may_sprint ? lanes_ : borrowed;
  while (rows_ < borrowed) {
    if (rows_ + kRowsAhead < borrowed) {
      if (rows_ >= sprint_from) sprint_from = sprint_towards(grid, borrowed - kRowsAhead);
      front_.upcoming = values + (rows_ + kRowsAhead) * cols_;
    }
    borrow_rows(values + rows_ * cols_, std::min(batch, borrowed - rows_));
  }
  while (rows_ < grid.rows()) add_row(values + rows_ * cols_);
  return finish();
}

GridBounds RowWave::bounds_of(const Grid& grid) {
  const Distance cost = solve(grid, false);
  return {front_.largest, cost};
}

Solver make_row_dp_simd_solver(Problem problem) {
  return [wave = RowWave(problem.cost)](const Grid& grid) mutable { return wave.cost_of(grid); };
}

}  // namespace gridbench
#endif
