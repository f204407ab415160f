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

auto advance_for(Cost cost) { return cost == Cost::kCell ? advance<Cost::kCell> : advance<Cost::kClimb>; }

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
  advance_ = GRIDBENCH_PER_TARGET(advance_for)[target](cost_);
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
  narrow_steps_ += advance_(front_, first, count, cols_);
}

void RowWave::add_row(const Value* row) {
  Value* const copy = copies_.data() + rows_ % lanes_ * padded_cols();
  std::fill(std::copy_n(row, cols_, copy), copy + padded_cols(), 0);
  borrow_rows(copy, 1);
}

Distance RowWave::finish() {
  const std::size_t lane = (cols_ - 1) / front_.segment;
  const std::size_t line = (cols_ - 1) % front_.segment * lanes_;
  advance_(front_, zeros_.data(), lane, 0);
  const Distance cost = front_.headroom != 0 ? front_.bases[lane] + front_.offsets[line + lane]
                                             : front_.distances[line + lane % 2 * (lanes_ / 2) + lane / 2];
  if (cost_ == Cost::kCell) return cost;
  return cost + static_cast<Distance>(rows_ + cols_ - 2) + last_value_ - first_value_;
}

GridBounds RowWave::bounds_of(const Grid& grid) {
  constexpr std::size_t kCellsAtOnce = 2048;
  constexpr std::size_t kRowsAhead = 2;
  start(grid.cols());
  const Value* const values = grid.values().data();
  const std::size_t batch = std::max<std::size_t>(1, kCellsAtOnce / cols_);
  const std::size_t borrowed = grid.size() < padded_cols() ? 0 : (grid.size() - padded_cols()) / cols_ + 1;
  while (rows_ < borrowed) {
    if (rows_ + kRowsAhead < borrowed) front_.upcoming = values + (rows_ + kRowsAhead) * cols_;
    borrow_rows(values + rows_ * cols_, std::min(batch, borrowed - rows_));
  }
  while (rows_ < grid.rows()) add_row(values + rows_ * cols_);
  const Distance cost = finish();
  return {front_.largest, cost};
}

Solver make_row_dp_simd_solver(Problem problem) {
  return [wave = RowWave(problem.cost)](const Grid& grid) mutable {
    return wave.bounds_of(grid).right_down_cost;
  };
}

}  // namespace gridbench
#endif
