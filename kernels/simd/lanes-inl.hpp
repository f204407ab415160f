// Lane movements that Highway 1.0 lacks. Compiled once for each target, hence the toggling guard.
#if defined(GRIDBENCH_SIMD_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef GRIDBENCH_SIMD_LANES
#undef GRIDBENCH_SIMD_LANES
#else
#define GRIDBENCH_SIMD_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
using Tag = hn::ScalableTag<Lane>;
template <class Lane>
using Vector = hn::Vec<Tag<Lane>>;
template <class Lane>
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag<Lane>());

// Lanes kOffset onward of the double vector that has `low` first and `high` second.
template <class Lane, std::size_t kOffset>
HWY_INLINE Vector<Lane> straddle([[maybe_unused]] Vector<Lane> low, [[maybe_unused]] Vector<Lane> high) {
#if HWY_TARGET == HWY_SCALAR
  return kOffset == 0 ? low : high;
#elif HWY_TARGET == HWY_AVX3
  constexpr int kBytes = kOffset * sizeof(Lane);
  const auto from_word = [&]<int kWord>() -> Vector<Lane> {
    if constexpr (kWord % 16 == 0)
      return kWord == 0 ? low : high;
    else
      return {_mm512_maskz_alignr_epi32(0xFFFF, high.raw, low.raw, kWord)};
  };
  if constexpr (kBytes % 4 == 0) {
    return from_word.template operator()<kBytes / 4>();
  } else {
    return hn::CombineShiftRightBytes<kBytes % 16>(Tag<Lane>(),
                                                   from_word.template operator()<kBytes / 16 * 4 + 4>(),
                                                   from_word.template operator()<kBytes / 16 * 4>());
  }
#else
  const Tag<Lane> tag;
  constexpr int kBytes = kOffset * sizeof(Lane);
  if constexpr (sizeof(Lane) * kLanes<Lane> == 16) {
    return hn::CombineShiftRightBytes<kBytes>(tag, high, low);
  } else if constexpr (kBytes < 16) {
    return hn::CombineShiftRightBytes<kBytes>(tag, hn::ConcatLowerUpper(tag, high, low), low);
  } else {
    return hn::CombineShiftRightBytes<kBytes - 16>(tag, high, hn::ConcatLowerUpper(tag, high, low));
  }
#endif
}

// Each lane takes its lower neighbour's value; lane 0 takes the last of `before`.
template <class Lane>
HWY_INLINE Vector<Lane> shift_up(Vector<Lane> before, Vector<Lane> lanes) {
  return straddle<Lane, kLanes<Lane> - 1>(before, lanes);
}

// Each lane takes its higher neighbour's value; the last takes lane 0 of `after`.
template <class Lane>
HWY_INLINE Vector<Lane> shift_down(Vector<Lane> lanes, Vector<Lane> after) {
  return straddle<Lane, 1>(lanes, after);
}

// Has the lanes worked out by here. Otherwise g++ puts off a long reduction, and spills all its terms.
template <class Lanes>
HWY_INLINE void keep_in_order([[maybe_unused]] Lanes& lanes) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSSE3
  asm volatile("" : "+v"(lanes.raw));
#endif
}

template <class Lane>
HWY_INLINE bool any_set(Vector<Lane> lanes) {
  // Whole words make the cheapest mask.
  using Word = std::conditional_t<HWY_TARGET == HWY_SCALAR, Lane, std::uint32_t>;
  const Tag<Word> tag;
  return !hn::AllTrue(tag, hn::Eq(hn::BitCast(tag, lanes), hn::Zero(tag)));
}

// The chosen lanes come first. Highway 1.0 has g++ build its own table on the stack for every call.
template <class Lane>
HWY_INLINE Vector<Lane> compress(Vector<Lane> lanes, hn::Mask<Tag<Lane>> chosen) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Compress(lanes, chosen);
#elif HWY_TARGET == HWY_AVX3
  if constexpr (sizeof(Lane) == sizeof(std::int64_t))
    return {_mm512_maskz_compress_epi64(chosen.raw, lanes.raw)};
  else
    return hn::Compress(lanes, chosen);
#else
  alignas(64) static constexpr auto kOrders = [] {
    constexpr std::size_t kWords = kLanes<std::int32_t> / kLanes<Lane>;
    std::array<std::array<std::int32_t, kWords * kLanes<Lane>>, 1U << kLanes<Lane>> orders{};
    for (std::size_t bits = 0; bits < orders.size(); ++bits) {
      for (std::size_t word = 0, count = 0; word < orders[0].size(); ++word) {
        if ((bits >> word / kWords & 1U) != 0) orders[bits][count++] = static_cast<std::int32_t>(word);
      }
    }
    return orders;
  }();
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Tag<Lane>(), chosen, bits.data());
  const Tag<std::int32_t> words;
  return hn::BitCast(Tag<Lane>(), hn::TableLookupLanes(hn::BitCast(words, lanes),
                                                       hn::SetTableIndices(words, kOrders[bits[0]].data())));
#endif
}

#if HWY_TARGET != HWY_SCALAR
// 32 bits for each 16-bit lane. Splitting them into even and odd ones needs no shuffle.
struct Wide {
  Vector<std::uint32_t> even;
  Vector<std::uint32_t> odd;
};

HWY_INLINE Wide widen(Vector<std::uint16_t> narrow) {
  const Tag<std::uint32_t> tag;
  const auto pairs = hn::BitCast(tag, narrow);
  return {hn::And(pairs, hn::Set(tag, 0xFFFF)), hn::ShiftRight<16>(pairs)};
}
#endif

using Columns = std::array<Vector<std::uint16_t>, 8>;

#if HWY_TARGET != HWY_SCALAR
template <class Unit>
HWY_INLINE void interleave(Vector<std::uint16_t>& first, Vector<std::uint16_t>& second) {
  const Tag<Unit> units;
  const auto left = hn::BitCast(units, first);
  const auto right = hn::BitCast(units, second);
  first = hn::BitCast(Tag<std::uint16_t>(), hn::InterleaveLower(units, left, right));
  second = hn::BitCast(Tag<std::uint16_t>(), hn::InterleaveUpper(units, left, right));
}

template <class D, class Rows>
HWY_INLINE hn::Vec<D> load_blocks(D tag, const Rows& rows, std::size_t lane, std::size_t offset) {
  if constexpr (hn::MaxLanes(D()) == 8) {
    return hn::LoadU(tag, rows[lane] + offset);
  } else {
    const hn::Half<D> half;
    return hn::Combine(tag, load_blocks(half, rows, lane + hn::MaxLanes(half), offset),
                       load_blocks(half, rows, lane, offset));
  }
}
#endif

// Built in one expression, since on Arm an array cannot default-construct its vectors.
template <class Rows, std::size_t... kIndex>
HWY_INLINE Columns load_rows(const Rows& rows, std::size_t offset,
                             std::index_sequence<kIndex...> /*indices*/) {
#if HWY_TARGET == HWY_SCALAR
  return {hn::Set(Tag<std::uint16_t>(), rows[0][offset + kIndex])...};
#else
  return {load_blocks(Tag<std::uint16_t>(), rows, kIndex, offset)...};
#endif
}

HWY_INLINE Columns transposed(Columns block) {
#if HWY_TARGET == HWY_SCALAR
  return block;
#else
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < 4; ++pair)
    interleave<std::uint16_t>(block[2 * pair], block[2 * pair + 1]);
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < 4; ++pair)
    interleave<std::uint32_t>(block[pair + (pair & 2U)], block[pair + (pair & 2U) + 2]);
#pragma GCC unroll 4
  for (std::size_t pair = 0; pair < 4; ++pair) interleave<std::uint64_t>(block[pair], block[pair + 4]);
  return {block[0], block[4], block[2], block[6], block[1], block[5], block[3], block[7]};
#endif
}

// Reads eight values for each lane, and transposes them: lane l of column j is rows[l][offset + j].
template <class Rows>
HWY_INLINE Columns load_columns(const Rows& rows, std::size_t offset) {
  return transposed(load_rows(rows, offset, std::make_index_sequence<8>()));
}

#if HWY_TARGET != HWY_SCALAR
// Rows at equal distances, which need no table of addresses.
struct SpacedRows {
  const std::uint16_t* first;
  std::ptrdiff_t spacing;

  const std::uint16_t* operator[](std::size_t lane) const {
    return first + static_cast<std::ptrdiff_t>(lane) * spacing;
  }

  HWY_INLINE Vector<std::uint16_t> take_blocks() {
    asm("" : "+r"(first));  // or g++ makes that table after all, on the stack
    return load_blocks(Tag<std::uint16_t>(), SpacedRows{std::exchange(first, first + spacing), spacing}, 0,
                       0);
  }
};

HWY_INLINE Columns load_columns(SpacedRows rows, std::size_t offset) {
  rows.first += offset;
  return transposed({rows.take_blocks(), rows.take_blocks(), rows.take_blocks(), rows.take_blocks(),
                     rows.take_blocks(), rows.take_blocks(), rows.take_blocks(), rows.take_blocks()});
}
#endif

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
