#include "patterns.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

// Replays the list on a naive twin that breaks ties the other way. Returns the sizes at which it popped.
std::set<std::size_t> expect_legal(const Operations& operations, const QueueLimits& limits) {
  std::set<std::pair<Distance, std::int64_t>> queue;
  std::map<std::uint32_t, Distance> distances;
  std::set<std::size_t> sizes;
  Distance last = 0;
  bool legal = true;
  for (const Operation operation : operations.list) {
    const auto [distance, cell] = operation.entry();
    if (operation.kind == Operation::kPop) {
      sizes.insert(queue.size());
      legal = legal && !queue.empty() && queue.extract(queue.begin()).value().first == (last = distance);
      continue;
    }
    legal &= operation.kind == Operation::kPush
                 ? !distances.contains(cell)
                 : distance < distances[cell] && queue.erase({distances[cell], -std::int64_t{cell}}) == 1;
    legal &= cell < operations.demands.bounds.cell_count && distance <= limits.largest_distance;
    legal &= limits.any_order || (distance >= last && distance - last <= limits.largest_step);
    queue.emplace(distances[cell] = distance, -std::int64_t{cell});
  }
  EXPECT_TRUE(legal);
  return sizes;
}

TEST(Patterns, KeepThePromisesAndPeakAtTheirSize) {
  for (const Pattern& pattern : patterns()) {
    for (const std::size_t entries : {1, 300}) {
      const Operations operations = generate(pattern, entries, 1);
      EXPECT_EQ(*expect_legal(operations, {(1U << 31U) - 1, pattern.any_order}).rbegin(), entries)
          << pattern.name;
      EXPECT_EQ(operations.demands.out_of_order, pattern.any_order);
    }
  }
}

TEST(Patterns, DrawWhatTheyAlwaysDrew) {
  std::vector<std::uint64_t> digests;
  for (const Pattern& pattern : patterns()) {
    detail::Pops all;
    for (const Operation operation : generate(pattern, 100, 7).list) all.add(operation.entry());
    digests.push_back((all.order + all.entries) % 1'000'000'007);
  }
  EXPECT_EQ(digests, (std::vector<std::uint64_t>{862804937, 186540779, 234993592, 868728957, 632670643}));
}

TEST(QueueCheck, ListsKeepWithinTheLimitsAndPopAtEverySize) {
  for (const QueueLimits limits : {QueueLimits{}, QueueLimits{1000, false, 10}, QueueLimits{~0U, true}}) {
    Distance largest = 0;
    for (const Operations& operations : machine_lists(limits, {1, 0, 101})) expect_legal(operations, limits);
    for (const Operations& operations : size_sweep(limits, kSizeSweepParts - 1, 0, 2048, 1)) {
      expect_legal(operations, limits);
      largest = std::max(largest, operations.demands.largest_distance);
    }
    EXPECT_EQ(largest, limits.largest_distance);
  }
  std::set<std::size_t> peaks;
  for (std::size_t part = 0; part < kSizeSweepParts; ++part) {
    for (const Operations& operations : size_sweep({}, part, 0, 4096, 1)) peaks.insert(operations.peak);
  }
  EXPECT_EQ(std::make_tuple(peaks.size(), *peaks.lower_bound(1100), *peaks.rbegin()),
            std::make_tuple(1110U, 1100U, 4098U));
}

TEST(Scattered, KeysAtAnyStrideSpreadOverATable) {
  constexpr std::uint32_t kKeys = 40'000;
  std::unordered_map<std::uint32_t, int, Scattered> table(kKeys);
  for (const std::size_t stride : {std::size_t{1}, std::size_t{65'536}, table.bucket_count()}) {
    table.clear();
    std::size_t fullest = 0;
    for (std::uint32_t index = 0; index < kKeys; ++index) {
      const auto key = static_cast<std::uint32_t>(index * stride);
      table[key] = 0;
      fullest = std::max(fullest, table.bucket_size(table.bucket(key)));
    }
    EXPECT_LT(fullest, 16U) << stride;
  }
}

}  // namespace
}  // namespace gridbench
