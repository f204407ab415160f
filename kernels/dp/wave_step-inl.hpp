// One step of the row wave, in 16 bits or in 32.
// A climb can cost 65,536, one too many for a 16-bit lane. So the wave pays for descents instead:
// max(0, b - a + 1) = max(0, a - b - 1) + (b - a + 1), and the last term sums alike along every path.
#if defined(GRIDBENCH_WAVE_STEP) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDBENCH_WAVE_STEP
#undef GRIDBENCH_WAVE_STEP
#else
#define GRIDBENCH_WAVE_STEP
#endif

#include <algorithm>
#include <cassert>
#include <limits>

#include "dp/row_wave.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

// Above every distance, with room for one more step.
constexpr Distance kBlocked = std::numeric_limits<Distance>::max() - 65'536;

// Each lane takes over the row of the lane before it, a segment further on.
HWY_INLINE void hand_on_rows(RowWave::Front& front, const Value* row) {
#if HWY_TARGET != HWY_SCALAR
  // Left to itself, g++ builds these vectors a lane at a time.
  const Tag<std::uintptr_t> tag;
  auto* const addresses = reinterpret_cast<std::uintptr_t*>(front.sources.data());
  const auto segment = hn::Set(tag, front.segment * sizeof(Value));
  auto before = hn::Set(tag, reinterpret_cast<std::uintptr_t>(row) - front.segment * sizeof(Value));
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < kLanes<Value>; lane += kLanes<std::uintptr_t>) {
    const auto own = hn::LoadU(tag, addresses + lane);
    hn::StoreU(hn::Add(shift_up<std::uintptr_t>(before, own), segment), tag, addresses + lane);
    before = own;
  }
#else
  front.sources[0] = row;
#endif
}

#if HWY_TARGET == HWY_SCALAR
template <Cost kCost>
bool step(RowWave::Front& front) {
  const auto cost = [](Value from, Value to) -> Distance {
    return kCost == Cost::kCell ? to : std::max(0, from - to - 1);
  };
  Distance left = kBlocked;
  Value left_value = 0;
  for (std::size_t col = 0; col < front.segment; ++col) {
    const Value value = front.sources[0][col];
    left = std::min(left + cost(left_value, value), front.distances[col] + cost(front.above[col], value));
    front.distances[col] = left;
    front.above[col] = left_value = value;
    front.largest = std::max(front.largest, value);
  }
  return false;
}

template <Cost kCost>
std::size_t sprint(RowWave::Front& /*front*/, const Value* /*row*/, std::size_t /*count*/,
                   std::size_t /*cols*/) {
  return 0;
}
#else
constexpr std::size_t kStride = kLanes<Value>;
constexpr Distance kHighestOffset = std::numeric_limits<Value>::max();

HWY_INLINE Vector<Value> load(const Value* from) { return hn::Load(Tag<Value>(), from); }
HWY_INLINE void store(Vector<Value> lanes, Value* to) { hn::Store(lanes, Tag<Value>(), to); }
HWY_INLINE Vector<Value> plus(Vector<Value> left, Vector<Value> cost) { return hn::SaturatedAdd(left, cost); }
HWY_INLINE Vector<Value> least(Vector<Value> left, Vector<Value> right) { return hn::Min(left, right); }

HWY_INLINE Wide load(const Distance* from) {
  return {hn::Load(Tag<Distance>(), from), hn::Load(Tag<Distance>(), from + kLanes<Distance>)};
}
HWY_INLINE void store(Wide lanes, Distance* to) {
  hn::Store(lanes.even, Tag<Distance>(), to);
  hn::Store(lanes.odd, Tag<Distance>(), to + kLanes<Distance>);
}
HWY_INLINE Wide plus(Wide left, Vector<Value> cost) {
  const Wide right = widen(cost);
  return {hn::Add(left.even, right.even), hn::Add(left.odd, right.odd)};
}
HWY_INLINE Wide least(Wide left, Wide right) {
  return {hn::Min(left.even, right.even), hn::Min(left.odd, right.odd)};
}

// Where a lane lies in a stored Wide.
constexpr std::size_t wide_index(std::size_t lane) { return lane % 2 * kLanes<Distance> + lane / 2; }

// What a step reads or writes: a vector for each column of a segment.
template <class Lane>
struct Line {
  Value* values;
  Lane* distances;
};

// Moves every lane down a row, and gives the largest values read. `left` is the distance of the cell before
// each segment. The two lines may be the same.
template <Cost kCost, class Rows, class Lanes, class Lane>
HWY_INLINE Vector<Value> fill_segments(const RowWave::Front& front, const Rows& rows, Lanes left,
                                       Line<Lane> above, Line<Lane> next) {
  const Tag<Value> tag;
  const std::size_t segment = front.segment;
  const Value* const upcoming = front.upcoming;
  auto largest = hn::Zero(tag);
  auto left_value = shift_up<Value>(hn::Zero(tag), load(above.values + (segment - 1) * kStride));
  for (std::size_t col = 0; col < segment; col += 8) {
    for (std::size_t ahead = 0; ahead < 8 * kStride; ahead += 32)
      __builtin_prefetch(upcoming + col * kStride + ahead, 0, 2);
#pragma GCC unroll 8
    for (const auto value : load_columns(rows, col)) {
      if constexpr (kCost == Cost::kCell) {
        left = plus(least(left, load(above.distances)), value);
      } else {
        const auto free_from = hn::SaturatedAdd(value, hn::Set(tag, 1));
        left = least(plus(load(above.distances), hn::SaturatedSub(load(above.values), free_from)),
                     plus(left, hn::SaturatedSub(left_value, free_from)));
        left_value = value;
        store(value, next.values);
      }
      largest = hn::Max(largest, value);
      store(left, next.distances);
      above = {above.values + kStride, above.distances + kStride};
      next = {next.values + kStride, next.distances + kStride};
    }
  }
  return largest;
}

HWY_INLINE void note_largest(RowWave::Front& front, Vector<Value> values) {
  const Tag<Value> tag;
  if (any_set<Value>(hn::SaturatedSub(values, hn::Set(tag, front.largest))))
    front.largest = hn::GetLane(hn::MaxOfLanes(tag, values));
}

// Turns the distances into offsets, if some steps then have room. A quarter of what is spare stays below.
HWY_NOINLINE inline void narrow(RowWave::Front& front) {
  const Distance* const distances = front.distances.data();
  Wide low = load(distances);
  Wide high = low;
  for (std::size_t line = 0; line < front.distances.size(); line += kStride) {
    const Wide next = load(distances + line);
    low = least(low, next);
    high = {hn::Max(high.even, next.even), hn::Max(high.odd, next.odd)};
  }
  HWY_ALIGN std::array<Distance, kStride> lows;
  HWY_ALIGN std::array<Distance, kStride> highs;
  store(low, lows.data());
  store(high, highs.data());
  std::size_t headroom = kHighestOffset;
  for (std::size_t lane = 0; lane < kStride; ++lane) {
    Distance& base = lows[wide_index(lane)];
    const Distance highest = highs[wide_index(lane)];
    if (highest - base >= kHighestOffset) return;
    base -= std::min(base, (kHighestOffset - (highest - base)) / 4);
    headroom = std::min<std::size_t>(headroom, kHighestOffset - (highest - base));
    const Distance before = lane == 0 ? base + kHighestOffset : front.bases[lane - 1];
    if (std::max(before, base) - std::min(before, base) > kHighestOffset) return;
    front.bases[lane] = base;
    front.higher_by[lane] = static_cast<Value>(before - std::min(before, base));
    front.lower_by[lane] = static_cast<Value>(base - std::min(before, base));
  }
  constexpr std::size_t kStepsThatPay = 8;
  if (headroom <= kStepsThatPay * front.largest) return;
  const Wide bases = load(lows.data());
  for (std::size_t line = 0; line < front.distances.size(); line += kStride) {
    const Wide next = load(distances + line);
    const auto pairs =
        hn::Or(hn::Sub(next.even, bases.even), hn::ShiftLeft<16>(hn::Sub(next.odd, bases.odd)));
    store(hn::BitCast(Tag<Value>(), pairs), front.offsets.data() + line);
  }
  front.headroom = headroom;
}

HWY_NOINLINE inline void leave_offsets(RowWave::Front& front) {
  HWY_ALIGN std::array<Distance, kStride> bases;
  for (std::size_t lane = 0; lane < kStride; ++lane) bases[wide_index(lane)] = front.bases[lane];
  for (std::size_t line = 0; line < front.distances.size(); line += kStride)
    store(plus(load(bases.data()), load(front.offsets.data() + line)), front.distances.data() + line);
  front.headroom = 0;
}

// A segment goes on from where the lane before it ended, one step ago.
struct Ends {
  HWY_INLINE Ends(const RowWave::Front& front, const Value* offsets)
      : before(shift_up<Value>(hn::Zero(Tag<Value>()), load(offsets + (front.segment - 1) * kStride))),
        lower_by(hn::LoadU(Tag<Value>(), front.lower_by.data())),
        higher_by(hn::LoadU(Tag<Value>(), front.higher_by.data())) {}

  HWY_INLINE bool below_a_base() const { return any_set<Value>(hn::SaturatedSub(lower_by, before)); }
  HWY_INLINE Vector<Value> offers() const { return plus(hn::Sub(before, lower_by), higher_by); }

  Vector<Value> before;
  Vector<Value> lower_by;
  Vector<Value> higher_by;
};

template <Cost kCost>
HWY_INLINE void keep_narrow_steps(RowWave::Front& front) {
  front.offsets.swap(front.next_offsets);
  if constexpr (kCost == Cost::kClimb) front.above.swap(front.next_above);
}

// True if the step took 16 bits.
template <Cost kCost>
HWY_INLINE bool step(RowWave::Front& front) {
  constexpr std::size_t kStepsBetweenTries = 32;
  const std::size_t last = (front.segment - 1) * kStride;
  assert(front.segment % 8 == 0 && last + kStride == front.distances.size());
  if (front.headroom == 0 && front.wide_steps-- == 0) {
    narrow(front);
    front.wide_steps = front.headroom == 0 ? kStepsBetweenTries : 0;
  }
  if (front.headroom != 0) {
    const Ends ends(front, front.offsets.data());
    const bool below_a_base = ends.below_a_base();
    if (front.headroom > front.largest && !below_a_base) {
      // An offer that saturates loses to the one from above, which cannot.
      const Line<Value> above{front.above.data(), front.offsets.data()};
      const Line<Value> next{front.next_above.data(), front.next_offsets.data()};
      note_largest(front, fill_segments<kCost>(front, front.sources, ends.offers(), above, next));
      if (front.headroom > front.largest) {
        front.headroom -= front.largest;
        keep_narrow_steps<kCost>(front);
        return true;
      }
    }
    leave_offsets(front);
    if (below_a_base) front.wide_steps = kStepsBetweenTries;
  }
  const Wide ends = load(front.distances.data() + last);
  const Wide left{shift_up<Distance>(hn::Set(Tag<Distance>(), kBlocked), ends.odd), ends.even};
  const Line<Distance> line{front.above.data(), front.distances.data()};
  note_largest(front, fill_segments<kCost>(front, front.sources, left, line, line));
  return false;
}

// Takes up to `count` steps in 16 bits, on rows that lie `cols` apart, and gives how many. No step looks for
// large values. An offset is exact unless it is saturated, so all are taken back if a saturated one was
// handed to the next lane, or is left at the end.
template <Cost kCost>
std::size_t sprint(RowWave::Front& front, const Value* row, std::size_t count, std::size_t cols) {
  const Tag<Value> tag;
  const auto spacing = static_cast<std::ptrdiff_t>(front.segment) - static_cast<std::ptrdiff_t>(cols);
  const Line<Value> next{front.next_above.data(), front.next_offsets.data()};
  std::copy_n(front.offsets.data(), front.offsets.size(), next.distances);
  std::copy_n(front.above.data(), front.above.size(), next.values);
  auto highest = hn::Zero(tag);
  std::size_t done = 0;
  for (; done < count; ++done, row += cols) {
    const Ends ends(front, next.distances);
    if (ends.below_a_base()) break;
    highest = hn::Max(highest, ends.before);
    front.upcoming = row + RowWave::kRowsAhead * cols;
    fill_segments<kCost>(front, SpacedRows{row, spacing}, ends.offers(), next, next);
  }
  auto largest = hn::Zero(tag);
  for (std::size_t line = 0; line < front.offsets.size(); line += kStride) {
    highest = hn::Max(highest, load(next.distances + line));
    largest = hn::Max(largest, load(next.values + line));
  }
  const std::size_t headroom = kHighestOffset - hn::GetLane(hn::MaxOfLanes(tag, highest));
  if (headroom == 0) return 0;
  front.headroom = headroom;
  note_largest(front, largest);  // the next step descends from these
  keep_narrow_steps<kCost>(front);
  for (std::size_t lane = 0; lane < kStride; ++lane)
    front.sources[lane] = SpacedRows{row - cols, spacing}[lane];
  return done;
}
#endif

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
