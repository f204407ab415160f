// A run is dear, so most mutations change many cells alike: what makes one spot slow does so everywhere.
#include "evolve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace gridbench {
namespace {

// A rectangle of a grid, to be painted over.
class Brush {
 public:
  Brush(Grid& grid, Value low, Value high, Random& random, bool broad)
      : grid_(grid), low_(low), high_(high), random_(random) {
    tall_ = extent(grid.rows(), broad);
    wide_ = extent(grid.cols(), broad);
    top_ = place(grid.rows(), tall_);
    left_ = place(grid.cols(), wide_);
  }

  void fill() {
    paint([value = any()](int, int, int) { return value; });
  }

  void lift() {
    paint([step = nudge()](int, int, int old) { return old + step; });
  }

  void recolour() {
    const int from = inside();
    const int reach = (high_ - low_) / 16;
    const int to = either() ? any() : from + nudge();
    paint([=](int, int, int old) { return std::abs(old - from) <= reach ? to : old; });
  }

  void copy() {
    const Grid before = grid_;
    const std::size_t top = place(grid_.rows(), tall_);
    const std::size_t left = place(grid_.cols(), wide_);
    paint([&](int row, int col, int) { return before(top + row, left + col); });
  }

  // Repeats a patch from anywhere.
  void tile() {
    const Grid before = grid_;
    const std::size_t tall = extent(tall_, false);
    const std::size_t wide = extent(wide_, false);
    const std::size_t top = place(grid_.rows(), tall);
    const std::size_t left = place(grid_.cols(), wide);
    paint([&](int row, int col, int) { return before(top + row % tall, left + col % wide); });
  }

  void stripes() {
    const auto [down, across] = slant();
    const int period = 2 + below(5);
    const int phase = below(period);
    set_or_lift([=](int row, int col) { return (row * down + col * across + phase) % period == 0; });
  }

  void lattice() {
    const int tall = 1 + below(6);
    const int wide = 1 + below(6);
    const int shear = either() ? 0 : below(wide);
    const int first_row = below(tall);
    const int first_col = below(wide);
    set_or_lift([=](int row, int col) {
      return row % tall == first_row && (col + row / tall * shear) % wide == first_col;
    });
  }

  void sprinkle() {
    set_or_lift([this, rarity = 2 << below(6)](int, int) { return below(rarity) == 0; });
  }

  // Makes the cells above a value rise from one side to the other, and leaves the corridors between them.
  void slope() {
    const auto [down, across] = slant();
    const int above = either() ? low_ : inside() - 1;
    const int from = any();
    const int to = any();
    const auto length = static_cast<double>(tall_ * down + wide_ * std::abs(across));
    const int shift = across < 0 ? static_cast<int>(wide_) : 0;
    paint([=](int row, int col, int old) {
      const double along = (row * down + col * across + shift) / length;
      return old > above ? static_cast<int>(std::lround(from + (to - from) * along)) : old;
    });
  }

 private:
  int below(int bound) { return static_cast<int>(random_.below(bound)); }
  bool either() { return below(2) == 0; }

  // Short ones are as likely as long ones.
  std::size_t extent(std::size_t side, bool broad) {
    if (broad) return either() ? side : side - random_.below((side + 1) * 3 / 4);
    const std::size_t most = std::size_t{2} << random_.below(std::bit_width(side));
    return 1 + random_.below(std::min(most, side));
  }

  // The rim, where every path starts and ends, is met as often as the middle.
  std::size_t place(std::size_t side, std::size_t length) {
    const std::size_t spot = random_.below(side + length - 1);
    return std::clamp(spot, length - 1, side - 1) - (length - 1);
  }

  int any() { return either() ? (either() ? low_ : high_) : static_cast<int>(random_.between(low_, high_)); }

  int inside() {
    const std::size_t row = top_ + random_.below(tall_);
    return grid_(row, left_ + random_.below(wide_));
  }

  int nudge() {
    const int size = 1 + below(1 + ((high_ - low_) >> (3 + below(8))));
    return either() ? size : -size;
  }

  std::pair<int, int> slant() {
    constexpr std::array<std::pair<int, int>, 4> kSlants{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    return kSlants[below(4)];
  }

  template <class Chosen>
  void set_or_lift(Chosen chosen) {
    const bool sets = either();
    const int amount = sets ? any() : nudge();
    paint([&](int row, int col, int old) { return chosen(row, col) ? (sets ? 0 : old) + amount : old; });
  }

  // `value_at` gets places within the rectangle.
  template <class ValueAt>
  void paint(ValueAt value_at) {
    for (std::size_t row = 0; row < tall_; ++row) {
      for (std::size_t col = 0; col < wide_; ++col) {
        Value& cell = grid_(top_ + row, left_ + col);
        const int value = value_at(static_cast<int>(row), static_cast<int>(col), cell);
        cell = static_cast<Value>(std::clamp(value, low_, high_));
      }
    }
  }

  Grid& grid_;
  int low_;
  int high_;
  Random& random_;
  std::size_t tall_, wide_, top_, left_;
};

// Each is a kind twice: on a broad rectangle, and on one of any size.
constexpr std::array kMutations{&Brush::fill,    &Brush::lift,     &Brush::recolour,
                                &Brush::copy,    &Brush::tile,     &Brush::stripes,
                                &Brush::lattice, &Brush::sprinkle, &Brush::slope};

}  // namespace

Evolution::Evolution(std::vector<Line> starts, Value low, Value high, std::uint64_t seed, Vary vary)
    : lines_(std::move(starts)),
      vary_(std::move(vary)),
      records_(2 * kMutations.size() + (vary_ ? 6 : 0)),
      low_(low),
      high_(high),
      random_(seed) {}

void Evolution::narrow(double spent) {
  const std::size_t kept = spent < 0.12 ? 8 : spent < 0.24 ? 4 : spent < 0.36 ? 2 : 1;
  if (lines_.size() <= kept) return;
  std::stable_sort(lines_.begin(), lines_.end(),
                   [](const Line& left, const Line& right) { return left.score > right.score; });
  lines_.erase(lines_.begin() + static_cast<std::ptrdiff_t>(kept), lines_.end());
}

// By what each has lately gained, but none is given up.
std::size_t Evolution::pick_kind() {
  double total = 0;
  for (const Record& record : records_) total += record.gain / record.tries;
  if (total == 0 || random_.below(5) < 2) return random_.below(records_.size());
  double left = total * random_.below(1U << 20U) / (1U << 20U);
  std::size_t kind = 0;
  while (kind + 1 < records_.size() && (left -= records_[kind].gain / records_[kind].tries) >= 0) ++kind;
  return kind;
}

Evolution::Trial Evolution::propose() {
  const std::size_t line = turn_++ % lines_.size();
  Trial trial{lines_[line].grid, line, 0};
  for (int tries = 0; tries < 20 && trial.grid == lines_[line].grid; ++tries) {
    trial.kind = pick_kind();
    if (trial.kind >= 2 * kMutations.size()) {
      vary_(trial.grid, random_);
      continue;
    }
    Brush brush(trial.grid, low_, high_, random_, trial.kind % 2 == 0);
    (brush.*kMutations[trial.kind / 2])();
  }
  return trial;
}

void Evolution::report(Trial trial, double score) {
  constexpr double kMemory = 0.98;
  Line& line = lines_[trial.line];
  Record& record = records_[trial.kind];
  // The root keeps one lucky leap from deciding the next thousand picks.
  const double gain = score > line.score ? std::sqrt(1 - line.score / score) : 0;
  record = {record.tries * kMemory + 1, record.gain * kMemory + gain};
  if (score >= line.score) line = {std::move(trial.grid), score};
}

}  // namespace gridbench
