// Moves the front over the grid: has the bands swept, relaxes the moves between them, and keeps the budget.
#if defined(GRIDBENCH_SWEEP_FRONT) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDBENCH_SWEEP_FRONT
#undef GRIDBENCH_SWEEP_FRONT
#else
#define GRIDBENCH_SWEEP_FRONT
#endif

#include <algorithm>
#include <vector>

#include "core/grid_tools.hpp"
#include "sweep/band-inl.hpp"
#include "sweep/sweep.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

// kLost: a path turned back past the oldest diagonal.
enum class Outcome { kGoing, kSolved, kOverBudget, kLost, kLanesTooNarrow };

template <class Lane, Cost kCost>
class Sweeper {
 public:
  Sweeper(SweepJob& job, Sweeps::Buffers& buffers)
      : job_(job),
        grid_(job.grid),
        largest_step_(largest_step(kProblem, job.bounds.largest)),
        band_count_((grid_.rows() + kBandRows - 1) / kBandRows),
        depth_(Ring<Lane>::size_for(grid_, job.first_depth)),
        most_depth_(Ring<Lane>::size_for(grid_, std::max(job.first_depth, job.budget.most_depth))) {
    auto& buffer = std::get<AlignedBuffer<Lane>>(buffers);
    if (buffer.size() < band_count_ * stride()) buffer = AlignedBuffer<Lane>(band_count_ * stride());
    space_ = buffer.data();
    bands_.reserve(band_count_);
  }

  Outcome run() {
    const std::size_t last = grid_.rows() + grid_.cols() + kBlock;
    add_band(kProblem.start_cost(grid_(0, 0)));
    for (std::size_t easy_steps = 0; front_ < last;) {
      // A long step uses whole cache lines and pages, but a path that turns back repeats more of it.
      step_ = easy_steps >= 2 && kLongStep * largest_step_ < 20'000 ? kLongStep : kShortStep;
      front_ += step_;
      swept_before_ = swept_;
      const std::size_t loaded = loaded_;
      const Outcome outcome = settle(front_ < last ? front_ - kLag : 4 * kMaxSide);
      if (outcome != Outcome::kGoing) return outcome;
      while (first_active_ + 1 < bands_.size() && bands_[first_active_].finished()) ++first_active_;
      easy_steps = swept_ - swept_before_ <= 4 * (loaded_ - loaded) ? easy_steps + 1 : 0;
    }
    return Outcome::kSolved;
  }

  Distance distance(std::size_t row, std::size_t col) const {
    return bands_[row / kBandRows].distance(row % kBandRows, col);
  }

 private:
  static constexpr Problem kProblem{Moves::kFourWay, kCost};
  // Diagonals by which the front moves, and those behind it that may stay unsettled.
  static constexpr std::size_t kShortStep = 16;
  static constexpr std::size_t kLongStep = 64;
  static constexpr std::size_t kLag = 16;

  std::size_t total() const { return band_count_ * (grid_.cols() + kBandRows); }
  Distance cap() const { return job_.bounds.right_down_cost + 1; }

  // Not a power of two, or all bands would want the same sets of the cache.
  std::size_t stride() const { return (most_depth_ + 3 * kBlock) * Ring<Lane>::kLine; }

  void add_band(Distance entry) {
    const std::size_t index = bands_.size();
    bands_.emplace_back(Ring<Lane>(grid_, index * kBandRows, space_ + index * stride(), depth_), entry, cap(),
                        largest_step_);
  }

  HWY_INLINE bool extend(std::size_t index) {
    auto& band = bands_[index];
    const std::size_t before = band.ring().loaded();
    if (!band.extend(front_ - index * kBandRows, depth_)) return false;
    loaded_ += band.ring().loaded() - before;
    return true;
  }

  // False if the sweeps should end. Before that, when they only grow slow, it gets them a cap.
  HWY_NOINLINE bool review() {
    // The wave costs about two passes. Its cap cuts most under the climb cost, where no corridor is free.
    constexpr std::size_t kLinesOfAWave = 500;  // however small the grid
    constexpr std::size_t kPassesBeforeCap = kCost == Cost::kCell ? 20 : 4;
    if (job_.bounds.right_down_cost == GridBounds::kUnknown &&
        swept_ > kPassesBeforeCap * total() + kLinesOfAWave) {
      job_.bounds = job_.wave.bounds_of(grid_);
      for (auto& band : bands_) band.lower_cap(cap());
    }
    next_review_ = swept_ + kLinesBetweenReviews;
    // A step that outweighs all before it, and this share of the budget, has met a long corridor.
    constexpr double kCorridorShare = 1.0 / 3;
    const auto lines = static_cast<double>(total());
    const auto before = static_cast<double>(swept_before_);
    if (static_cast<double>(swept_) - before > std::max(before, kCorridorShare * job_.budget.passes * lines))
      return false;
    // The head start keeps one hard corner from ending the sweeps, and the least share keeps them linear.
    constexpr std::size_t kHeadStartsInAPass = 128;
    constexpr double kLeastShareAhead = 0.4;
    const auto reached = static_cast<double>(std::max(loaded_, total() / kHeadStartsInAPass));
    const double share_ahead = std::max(1 - reached / lines, kLeastShareAhead);
    return static_cast<double>(swept_) * share_ahead < job_.budget.passes * reached;
  }

  // How far a band has changed behind the front's last place.
  HWY_INLINE std::size_t turn(std::size_t index) const {
    const std::size_t before = front_ - step_;
    return before -
           std::min(before, index * kBandRows + std::min(bands_[index].changed().low, 2 * kMaxSide) * kTile);
  }

  HWY_INLINE bool is_due(std::size_t index, std::size_t settled) const {
    return index * kBandRows + bands_[index].unsettled() < settled;
  }

  // Brings every band up to the front, and relaxes all moves before the diagonal `settled`.
  HWY_INLINE Outcome settle(std::size_t settled) {
    for (std::size_t index = first_active_; index < bands_.size();) {
      auto& band = bands_[index];
      if (!extend(index)) return Outcome::kLanesTooNarrow;
      while (band.unswept() || is_due(index, settled)) {
        if (!band.sweep(swept_)) return Outcome::kLost;
        if (swept_ > next_review_ && !review()) return Outcome::kOverBudget;
      }
      if (2 * turn(index) + step_ + 2 * kBlock > depth_ && depth_ < most_depth_) depth_ *= 2;
      if (const Range changed = band.take_changed(); !changed.empty()) {
        if (const Outcome outcome = cross_seams(index, changed); outcome != Outcome::kGoing) return outcome;
      }
      index = index > 0 && is_due(index - 1, settled) ? index - 1 : index + 1;
    }
    return Outcome::kGoing;
  }

  // Relaxes the moves out of these tiles of a band, into the bands above and below.
  HWY_INLINE Outcome cross_seams(std::size_t index, Range tiles) {
    const std::size_t low = std::max<std::size_t>(tiles.low * kTile, 1) - 1;
    const std::size_t end = tiles.end * kTile;
    if (index > 0) {
      first_active_ = std::min(first_active_, index - 1);
      const Outcome outcome = cross<false>(index, {low, end});
      if (outcome != Outcome::kGoing) return outcome;
    }
    const std::size_t next_row = (index + 1) * kBandRows;
    if (next_row >= std::min(front_, grid_.rows()) || end < kBandRows) return Outcome::kGoing;
    if (index + 1 == bands_.size())
      add_band(distance(next_row - 1, 0) + kProblem.step_cost(grid_(next_row - 1, 0), grid_(next_row, 0)));
    if (!extend(index + 1)) return Outcome::kLanesTooNarrow;
    return cross<true>(index, {std::max(low, kBandRows - 1) - (kBandRows - 1),
                               std::min(end - (kBandRows - 1), front_ - next_row)});
  }

  template <bool kDown>
  HWY_INLINE Outcome cross(std::size_t index, Range cols) {
    constexpr std::size_t kFromRow = kDown ? kBandRows - 1 : 0;
    constexpr std::size_t kToRow = kBandRows - 1 - kFromRow;
    const auto& from = bands_[index];
    auto& to = bands_[kDown ? index + 1 : index - 1];
    cols.end = std::min(cols.end, grid_.cols());
    if (cols.low >= cols.end) return Outcome::kGoing;
    if (kToRow + cols.low < to.ring().oldest() || kFromRow + cols.low < from.ring().oldest())
      return Outcome::kLost;
    const Value* const from_values = &grid_.values()[(index * kBandRows + kFromRow) * grid_.cols()];
    const Value* const to_values = kDown ? from_values + grid_.cols() : from_values - grid_.cols();
    for (std::size_t col = cols.low; col < cols.end; ++col) {
      const Distance offered =
          from.distance(kFromRow, col) + kProblem.step_cost(from_values[col], to_values[col]);
      if (offered < to.distance(kToRow, col) && !to.lower(kToRow, col, offered))
        return Outcome::kLanesTooNarrow;
    }
    return Outcome::kGoing;
  }

  SweepJob& job_;
  const Grid& grid_;
  std::size_t largest_step_;
  std::size_t band_count_;
  std::size_t depth_;
  std::size_t most_depth_;
  Lane* space_ = nullptr;
  std::vector<Band<Lane, kCost>> bands_;
  std::size_t first_active_ = 0;
  std::size_t front_ = 0;
  // Diagonals, summed over the bands.
  std::size_t loaded_ = 0;
  std::size_t swept_ = 0;
  std::size_t swept_before_ = 0;  // this step of the front
  static constexpr std::size_t kLinesBetweenReviews = 256;
  std::size_t next_review_ = kLinesBetweenReviews;
  std::size_t step_ = 0;
};

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
