#include "sweep/free_cells.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace gridbench {
namespace {

// A bit for each value that is 0.
[[gnu::noinline]] std::uint64_t zeros_among(const Value* values, std::size_t count) {
  std::array<std::uint8_t, 64> flags{};
#pragma omp simd
  for (std::size_t index = 0; index < count; ++index) flags[index] = values[index] == 0 ? 1 : 0;
  std::uint64_t bits = 0;
  int shift = 0;
  for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 8>>(flags)) {
    bits |= eight * 0x0102'0408'1020'4080U >> 56U << shift;
    shift += 8;
  }
  return bits;
}

// The runs of `open` that hold a seed.
std::uint64_t runs_of(std::uint64_t seeds, std::uint64_t open) {
  std::uint64_t wet = (((open + seeds) ^ open) & open) | seeds;
  wet |= wet >> 1U & open;  // enough for a diagonal corridor
  if ((wet >> 1U & open & ~wet) == 0) return wet;
#pragma GCC unroll 6
  for (unsigned reach = 1; reach < 64; reach *= 2) {
    wet |= wet >> reach & open;
    open &= open >> reach;
  }
  return wet;
}

}  // namespace

[[gnu::flatten]] bool FreeCells::join_the_corners(const Grid& grid) {
  const auto rows = static_cast<std::uint32_t>(grid.rows());
  const std::size_t cols = grid.cols();
  if (rows < 2 || cols < 2 || std::min(grid(0, 1), grid(1, 0)) != 0 ||
      std::min(grid(rows - 1, cols - 2), grid(rows - 2, cols - 1)) != 0)
    return false;
  const auto across = static_cast<std::uint32_t>((cols + 63) / 64);
  words_.assign(std::size_t{rows} * across, {});
  const auto dry = [&](std::uint32_t row, std::uint32_t word) -> std::uint64_t& {
    Word& own = words_[word * rows + row];
    const std::size_t first = std::size_t{64} * word;
    if (!own.read)
      own = {zeros_among(&grid.values()[row * cols + first], std::min<std::size_t>(64, cols - first)), true};
    return own.dry;
  };
  const std::uint64_t last_bit = std::uint64_t{1} << (cols - 1) % 64;
  const std::uint64_t& last_word = dry(rows - 1, across - 1) |= last_bit;
  dry(0, 0) |= 1U;
  spills_.clear();
  // The newest spill stays out of the list, so that a corridor costs no stores.
  for (Spill here{0, 0, 1};;) {
    std::uint64_t& open = words_[here.word * rows + here.row].dry;
    const std::uint64_t wet = runs_of(here.cells & open, open);
    open &= ~wet;
    if ((last_word & last_bit) == 0) return true;
    Spill next{};
    const auto spill = [&](std::uint32_t row, std::uint32_t word, std::uint64_t cells) {
      if ((dry(row, word) & cells) == 0) return;
      if (next.cells != 0) spills_.push_back(Spill(next));  // a copy, so that `next` stays in registers
      next = {row, word, cells};
    };
    // Up or down a shaft that has no opening to the side, nothing else need be asked.
    const auto slide = [&](std::uint32_t step) {
      constexpr std::uint64_t kEdges = 1U | std::uint64_t{1} << 63U;
      std::uint64_t cells = wet;
      for (std::uint32_t row = here.row + step; row < rows && cells != 0; row += step) {
        std::uint64_t& below = dry(row, here.word);
        cells &= below;
        if ((((cells << 1U | cells >> 1U) & below & ~cells) | (cells & kEdges)) != 0)
          return spill(row, here.word, cells);
        below &= ~cells;
      }
    };
    if (here.word > 0 && (wet & 1U) != 0) spill(here.row, here.word - 1, wet << 63U);
    if (wet == here.cells) {
      slide(~0U);
      slide(1);
    } else {
      if (here.row > 0) spill(here.row - 1, here.word, wet);
      if (here.row + 1 < rows) spill(here.row + 1, here.word, wet);
    }
    if (here.word + 1 < across && wet >> 63U != 0) spill(here.row, here.word + 1, 1);
    if (next.cells == 0) {
      if (spills_.empty()) return (last_word & last_bit) == 0;
      next = spills_.back();
      spills_.pop_back();
    }
    here = next;
  }
}

}  // namespace gridbench
