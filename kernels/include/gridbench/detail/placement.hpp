// Where a loop lies in memory can change its time by several per cent. So each loop that times a queue is
// compiled into a few copies at fixed places in a page, which a measurement takes in turn. One starts in each
// quarter of a cache line, so an edit that only shifts the code leaves their mean as it was.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "gridbench/detail/build.hpp"

namespace gridbench::detail {

inline constexpr std::size_t kPlacements = 4;

// The copy that runs. It is changed only between solves.
inline std::size_t placement = 0;

// Where times say little, copies would only lengthen the build.
#if defined(__OPTIMIZE__) && !defined(GRIDBENCH_SANITIZED) && !defined(GRIDBENCH_UNTIMED)

template <std::size_t kPlacement, auto kLoop, class... Arguments>
[[gnu::noinline, gnu::aligned(4096)]] auto placed_copy(Arguments&... arguments) {
  [[maybe_unused]] constexpr std::size_t kGap = kPlacement * (4096 / kPlacements + 64 / kPlacements);
#if defined(__x86_64__)
  asm volatile(".byte 0xE9; .long %c0; .fill %c0" : : "i"(kGap));  // a jump of fixed length
#elif defined(__aarch64__)
  asm volatile("b . + 4 + %c0; .fill %c0" : : "i"(kGap));
#endif
  return kLoop(arguments...);
}

template <auto kLoop, class... Arguments>
auto run_placed(Arguments&... arguments) {
  static constexpr auto kLoops = []<std::size_t... kEach>(std::index_sequence<kEach...>) {
    return std::array{placed_copy<kEach, kLoop, Arguments...>...};
  }(std::make_index_sequence<kPlacements>());
  return kLoops[placement](arguments...);
}

#else

template <auto kLoop, class... Arguments>
auto run_placed(Arguments&... arguments) {
  return kLoop(arguments...);
}

#endif

}  // namespace gridbench::detail
