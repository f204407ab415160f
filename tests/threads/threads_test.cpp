// What uses threads of its own, under ThreadSanitizer. OpenMP is left out, since its library hides its locks.
#include <gtest/gtest.h>

#include <cstdio>
#include <numeric>
#include <thread>

#include "gridbench/paths.hpp"
#include "io/rows_ahead.hpp"

namespace gridbench {
namespace {

TEST(Threads, ShareTheReadingOfAFile) {
  constexpr std::size_t kRows = 2000;
  constexpr std::size_t kCols = 40;
  std::string text = "\n";
  for (std::size_t cell = 0; cell < kRows * kCols; ++cell)
    text += std::to_string(cell / kCols) + ((cell + 1) % kCols == 0 ? "\n" : " ");
  std::FILE* const file = std::tmpfile();
  ASSERT_NE(file, nullptr);
  std::fputs(text.c_str(), file);
  std::fflush(file);
  // The second reader is dropped while its helpers are at work.
  for (const std::size_t wanted : {kRows, kRows / 10}) {
    RowsAhead rows({fileno(file), 1, text.size() - 1}, ' ', kCols, {4, 1000});
    for (std::size_t index = 0; index < wanted; ++index) {
      const std::span<const Value> row = rows.next_row();
      ASSERT_EQ(std::accumulate(row.begin(), row.end(), std::size_t{0}), index * kCols);
    }
  }
  std::fclose(file);
}

TEST(Threads, ShareARouter) {
  constexpr int kSide = 61;
  Map map(kSide, kSide);
  for (int cell = 0; cell < kSide * kSide; ++cell) {
    if (cell % kSide % 3 == 1 && cell / kSide % 4 == 1) map.set({cell % kSide, cell / kSide}, Ground::kWall);
  }
  for (const std::size_t expected_queries : {1, 1'000'000}) {
    const Router router(map, Neighbours::kFour, expected_queries);
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
      thread = std::jthread([&router] {
        for (int x = 0; x < kSide; ++x) {
          EXPECT_EQ(router.length({0, 0}, {x, kSide - 1}), x + kSide - 1);
          EXPECT_EQ(router.route({x, 0}, {0, kSide - 1}).value_or(Route()).points.size(), x + kSide);
        }
      });
    }
  }
}

void race() {
  static volatile int shared = 0;
  std::thread other([] { shared = 1; });
  shared = 2;
  other.join();
  EXPECT_GT(shared, 0);
}

TEST(ThreadsDeathTest, ARaceWouldBeSeen) { EXPECT_DEATH(race(), "data race"); }

}  // namespace
}  // namespace gridbench
