// The sampler against scripted workers and a scripted clock, so that every figure is exact.
#include "measure/sampler.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "results/bench_text.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kInstances = 32;
constexpr double kTick = 1.0 / 1024;  // sums of these are exact

// What a worker's solve number `solve` costs.
using Script = std::function<Reading(std::size_t solve)>;

Reading busy(double ticks) { return {ticks * kTick, ticks * kTick, ticks * kTick, false, false}; }
Script steady(double ticks) {
  return [ticks](std::size_t) { return busy(ticks); };
}

struct World {
  struct Turn {
    std::string kernel;
    std::size_t count;
    std::vector<int> cpus;
  };

  class Scripted final : public Worker {
   public:
    Scripted(World& world, std::string kernel) : world_(world), kernel_(std::move(kernel)) {}

    Reading solve(std::size_t count) override {
      begin(count);
      return run(Budget::kNever).value_or(Reading());
    }
    void begin(std::size_t count) override {
      world_.turns.push_back({kernel_, count, cpus_});
      whole_ = {.slept = false};
      for (std::size_t index = 0; index < count; ++index) whole_ += world_.scripts.at(kernel_)(solves_++);
      left_ = whole_.wall;
      taken_ = 0;
    }
    std::optional<Reading> run_slice(double seconds) override {
      world_.slices[kernel_].push_back(seconds);
      whole_.unsliceable = whole_.slept;
      return run(whole_.slept ? Budget::kNever : seconds);
    }
    void begin_sample(std::size_t number) override { world_.numbers[kernel_].push_back(number); }
    void move_code() override { ++world_.moves[kernel_]; }
    bool prime() override { return ++world_.primings > 0; }
    double cpu_seconds() const override { return cpu_seconds_; }
    void confine_to(std::span<const int> cpus) override { cpus_.assign(cpus.begin(), cpus.end()); }
    void begin_counting() override {}
    Counts counts() override { return {{"pops", 7}}; }
    KernelBuild build() const override { return {}; }

   private:
    // At the speed that the machine has as it starts.
    std::optional<Reading> run(double most_seconds) {
      const double slowness = world_.slowness(world_.now);
      const bool ends = left_ * slowness <= most_seconds;
      const double seconds = ends ? left_ * slowness : most_seconds;
      left_ -= seconds / slowness;
      taken_ += seconds;
      world_.now += seconds;
      cpu_seconds_ += seconds * (whole_.cpu / whole_.wall);
      world_.busy += seconds * (whole_.cpu / whole_.wall + world_.others);
      if (!ends) return std::nullopt;
      Reading reading = whole_;
      for (const auto clock : {&Reading::wall, &Reading::cpu, &Reading::own})
        reading.*clock *= taken_ / whole_.wall;
      return reading;
    }

    World& world_;
    std::string kernel_;
    std::size_t solves_ = 0;
    std::vector<int> cpus_;
    Reading whole_;
    double left_ = 0;
    double taken_ = 0;
    double cpu_seconds_ = 0;
  };

  std::vector<Measurement> run(const Budget& budget, std::vector<Side> sides = {}) {
    if (sides.empty()) {
      for (const auto& [kernel, script] : scripts) sides.push_back({kernel});
    }
    const auto start = [this](const Side& side) {
      ++starts[side.kernel];
      EXPECT_EQ(our_cpus.size(), 2U) << "a worker would inherit our one CPU";
      return std::make_unique<Scripted>(*this, side.kernel);
    };
    const auto stay_on = [this](std::span<const int> cpus) { our_cpus.assign(cpus.begin(), cpus.end()); };
    const auto probe = [this] { return static_cast<double>(our_cpus.size() == 1 ? our_cpus[0] : -1); };
    const Machine machine{start,
                          [this] { return now; },
                          [this] { return busy; },
                          [this] { return continuations; },
                          stay_on,
                          probe,
                          {3, 5},
                          2};
    Sampler sampler(sides, instances, machine, 1);
    sampler.try_out(budget);
    sampler.sample(budget);
    return sampler.measurements();
  }

  std::map<std::string, Script> scripts;
  std::size_t instances = kInstances;
  std::function<double(double now)> slowness = [](double) { return 1.0; };
  double others = 0;  // CPUs that other programs keep busy
  double now = 0;
  double busy = 0;
  std::size_t continuations = 0;
  int primings = 0;
  std::vector<int> our_cpus{3, 5};
  std::map<std::string, int> starts{};
  std::map<std::string, int> moves{};
  std::vector<Turn> turns{};
  std::map<std::string, std::vector<double>> slices{};
  std::map<std::string, std::vector<std::size_t>> numbers{};  // of the samples
};

constexpr Budget kDuel{64 * kTick, 8, 8, 0, true};
constexpr Budget kRace{64 * kTick, 6, 6, 0};

constexpr Budget kBoundedDuel{.sample_seconds = 64 * kTick,
                              .least_samples = 8,
                              .most_samples = 100,
                              .seconds = 2,
                              .duel = true,
                              .limit_seconds = 8,
                              .hopeless_ratio = 4.2};

Comparison verdict_on(const std::vector<Measurement>& sides) {
  return judge(ratio_interval(sides[1].seconds_a_solve(), sides[0].seconds_a_solve(), 0.001), 0.05);
}

auto interval_of(const std::vector<Measurement>& sides) {
  const Interval interval = ratio_interval(sides[1].seconds_a_solve(), sides[0].seconds_a_solve(), 0.01);
  return std::make_tuple(interval.low, interval.ratio, interval.high);
}

TEST(Sampler, ACostThatFallsOnOneSolveInSixteenCountsInFull) {
  World world{{{"a", steady(1)}, {"b", [](std::size_t solve) { return busy(solve % 16 == 15 ? 9 : 1); }}}};
  EXPECT_EQ(interval_of(world.run(kDuel)), std::make_tuple(1.5, 1.5, 1.5));
}

TEST(Sampler, ACostWhosePeriodDoesNotDivideASampleFallsInItsShareOfThem) {
  World world{{{"a", steady(1)}, {"b", [](std::size_t solve) { return busy(solve % 20 == 19 ? 3 : 1); }}}};
  const auto sides = world.run({96 * kTick, 50, 50, 0, true});
  std::set<double> totals;
  for (const Sample& sample : sides[1].samples) totals.insert(sample.total(&Reading::cpu) / kTick);
  EXPECT_EQ(totals, (std::set<double>{96 + 4 * 2, 96 + 5 * 2}));
  EXPECT_NEAR(std::get<1>(interval_of(sides)), 1.1, 0.003);
}

TEST(Sampler, TimeThatOthersHeldTheCpuDoesNotCount) {
  const auto crowded = [](std::size_t) { return Reading{5 * kTick, kTick, 2 * kTick, false, false}; };
  World world{{{"a", steady(1)}, {"b", crowded}}};
  EXPECT_EQ(interval_of(world.run(kDuel)), std::make_tuple(1, 1, 1));
}

TEST(Sampler, SleepCounts) {
  const auto sleepy = [](std::size_t) { return Reading{5 * kTick, kTick, 2 * kTick, false, true}; };
  World world{{{"a", steady(1)}, {"b", sleepy}}};
  EXPECT_EQ(interval_of(world.run(kDuel)), std::make_tuple(2, 2, 2));
}

TEST(Sampler, ThreadsPutBothSidesOnTheWallClockAndAllCpus) {
  const auto crowded = [](std::size_t) { return Reading{2 * kTick, kTick, kTick, false, false}; };
  // Only in a sample does a worker live long enough to start its threads.
  const auto late = [](std::size_t solve) { return Reading{kTick, 2 * kTick, kTick, solve >= 70, false}; };
  World world{{{"a", crowded}, {"b", late}}};
  const auto sides = world.run(kDuel);
  EXPECT_EQ(interval_of(sides), std::make_tuple(0.5, 0.5, 0.5));
  EXPECT_EQ(sides[0].samples.size(), 8U);
  EXPECT_EQ(world.starts["b"], 1 + 1 + 8);
  EXPECT_EQ(world.turns.back().cpus, (std::vector{3, 5}));
}

TEST(Sampler, ASampleThatWasStoppedIsTakenAgain) {
  World world;
  int solves = 0;
  const auto paused = [&](std::size_t) {
    if (++solves != 100) return busy(1);
    ++world.continuations;
    return busy(9000);
  };
  world.scripts = {{"a", steady(1)}, {"b", paused}};
  const auto sides = world.run(kDuel);
  EXPECT_EQ(interval_of(sides), std::make_tuple(1, 1, 1));
  EXPECT_EQ(std::make_tuple(sides[1].samples.size(), world.starts["b"]), std::make_tuple(8U, 1 + 1 + 8));
}

TEST(Sampler, ADuelsSidesDoTheSameWorkOnOneCpuInBothOrders) {
  World world{{{"a", steady(1)}, {"b", steady(3)}}};
  const auto sides = world.run(kDuel);
  std::map<std::string, std::vector<std::pair<std::size_t, std::vector<int>>>> work;
  for (const auto& turn : world.turns) {
    if (!turn.cpus.empty()) work[turn.kernel].emplace_back(turn.count, turn.cpus);
  }
  EXPECT_EQ(work["a"], work["b"]);
  EXPECT_EQ(world.turns.back().cpus.size(), 1U);
  for (const Sample& sample : sides[0].samples) {
    EXPECT_EQ(sample.solves, kInstances);
    EXPECT_EQ(std::count(sample.places.begin(), sample.places.end(), 0), 16);
    EXPECT_EQ(sample.places.size(), 32U);
  }
}

TEST(Sampler, ADriftingMachineFavoursNobody) {
  World world;
  int solves = 0;
  const auto drifting = [&](std::size_t) { return busy(1 + solves++ / 1024.0); };
  world.scripts = {{"a", drifting}, {"b", drifting}};
  EXPECT_EQ(interval_of(world.run({32 * kTick, 8, 8, 0, true})), std::make_tuple(1, 1, 1));
}

TEST(Sampler, TheClockEndsSamplingBetweenTheLeastAndTheMost) {
  for (const auto& [seconds, samples] : {std::pair{0.0, 8U}, {1.5, 10U}, {100.0, 20U}}) {
    World world{{{"a", steady(1)}, {"b", steady(1)}}};
    EXPECT_EQ(world.run({64 * kTick, 8, 20, seconds, true})[0].samples.size(), samples) << seconds;
  }
}

TEST(Sampler, AFastKernelMakesMorePassesAndThreadsShareThemEvenly) {
  World world{{{"fast", steady(0.125)}, {"slow", steady(4)}}};
  const auto sides = world.run(kRace, {{"fast"}, {"slow"}, {.kernel = "slow", .threads = 3}});
  EXPECT_EQ(
      std::make_tuple(sides[0].samples[0].solves, sides[1].samples[0].solves, sides[2].samples[0].solves),
      std::make_tuple(512U, 32U, 96U));
  EXPECT_EQ(sides[2].counts, (Counts{{"pops", 7}}));
}

TEST(Sampler, EverySampleHasFreshWorkersAndOnlyARacePrimesASlowOne) {
  for (const auto& [budget, primings] : {std::pair{kRace, 6}, {kDuel, 0}}) {
    World world{{{"a", steady(1)}, {"b", steady(512)}}, 1};
    world.run(budget);
    EXPECT_EQ(world.starts["a"], 1 + budget.least_samples);
    EXPECT_EQ(world.starts["b"], (budget.counts ? 2 : 1) + budget.least_samples);
    EXPECT_EQ(world.primings, primings);
    EXPECT_EQ(world.moves["a"], budget.least_samples);
    EXPECT_EQ(world.numbers["a"], world.numbers["b"]);
    EXPECT_EQ(std::set(world.numbers["a"].begin(), world.numbers["a"].end()).size(), budget.least_samples);
  }
}

TEST(Sampler, EveryTurnIsProbedOnItsOwnCpu) {
  World world{{{"a", steady(1)}}};
  const Sample last = world.run(kRace)[0].samples.back();
  const double cpu = world.turns.back().cpus.at(0);
  EXPECT_EQ(last.probes, std::vector(last.turns.size(), std::array{cpu, cpu}));
  EXPECT_EQ(world.our_cpus, (std::vector{3, 5}));
}

TEST(Sampler, SlicesEvenOutAMachineWhoseSpeedHalvesWithinASolve) {
  const auto widest_miss = [](double slice_seconds) {
    World world{{{"a", steady(1024)}, {"b", steady(1106)}, {"c", steady(3072)}}, 1};
    world.slowness = [](double now) { return std::fmod(now, 2.9) < 1.3 ? 1.0 : 2.0; };
    Budget budget = kRace;
    budget.slice_seconds = slice_seconds;
    const auto sides = world.run(budget);
    const auto [low, ratio, high] = interval_of(sides);
    return std::max(1.08 / low, high / 1.08) - 1;
  };
  EXPECT_LT(widest_miss(Budget().slice_seconds), 0.05);
  EXPECT_GT(widest_miss(100), 0.25);
}

TEST(Sampler, AFastKernelBesideASlowOneGetsManySlicesOfAtLeastHalfTheLength) {
  World world{{{"fast", steady(1)}, {"slow", steady(2048)}}, 1};
  const auto sides = world.run(kRace);
  const Sample& fast = sides[0].samples.back();
  EXPECT_GE(fast.turns.size(), 12U);
  EXPECT_NEAR(fast.turns[8].cpu, kRace.slice_seconds / 2, 0.002);
  EXPECT_NEAR(sides[1].samples.back().turns[50].cpu, kRace.slice_seconds, 0.002);
  EXPECT_NEAR(std::get<1>(interval_of(sides)), 2048, 1e-6);
}

TEST(Sampler, OneWrongGuessAtItsSpeedDoesNotShortenAKernelsTurnsForGood) {
  int solves = 0;
  World world{{{"a", steady(0.125)}, {"b", [&](std::size_t) { return busy(++solves < 100 ? 0.5 : 0.125); }}}};
  const auto sides = world.run(kRace);
  EXPECT_LT(sides[1].samples[0].solves, sides[0].samples[0].solves);
  EXPECT_EQ(sides[1].samples[2].solves, sides[0].samples[2].solves);
  EXPECT_EQ(sides[1].samples[2].turns.size(), sides[0].samples[2].turns.size());
}

TEST(Sampler, AKernelThatBeginsToSleepEndsTheSlicing) {
  const auto late = [](std::size_t solve) {
    return solve == 0 ? busy(512) : Reading{1, 0.5, 1, false, true};
  };
  World world{{{"a", steady(512)}, {"b", late}}, 1};
  const auto sides = world.run(kDuel);
  EXPECT_NEAR(std::get<1>(interval_of(sides)), 2, 1e-9);
  EXPECT_EQ(sides[0].samples.back().turns.size(), 1U);
}

TEST(Sampler, TheLimitEndsADuelWithAFarSlowerSideAndFlattersNeither) {
  for (const std::size_t instances : {1, 512}) {
    for (const double factor : {3, 16, 10'000}) {
      const double ticks = 512.0 / static_cast<double>(instances);
      World slower{{{"a", steady(ticks)}, {"b", steady(ticks * factor)}}, instances};
      const auto sides = slower.run(kBoundedDuel);
      EXPECT_EQ(verdict_on(sides), Comparison::kSlower) << factor;
      EXPECT_LE(std::get<1>(interval_of(sides)), factor * 1.0001);
      World faster{{{"a", steady(ticks * factor)}, {"b", steady(ticks)}}, instances};
      EXPECT_EQ(verdict_on(faster.run(kBoundedDuel)), Comparison::kFaster) << factor;
      EXPECT_LT(std::max(slower.now, faster.now), kBoundedDuel.limit_seconds + 0.6) << factor;
    }
  }
}

TEST(Sampler, EqualSidesThatOutlastTheLimitGetNoVerdict) {
  World world{{{"a", steady(10'240)}, {"b", steady(10'240)}}, 1};
  const auto sides = world.run(kBoundedDuel);
  EXPECT_EQ(verdict_on(sides), Comparison::kInconclusive);
  EXPECT_FALSE(sides[0].cut_short || sides[1].cut_short);
  EXPECT_NEAR(world.now, 20, 1e-6);
}

TEST(Sampler, AStallThatRunsPastTheLimitIsNotDropped) {
  int solves = 0;
  World world{{{"a", steady(1)}, {"b", [&](std::size_t) { return busy(++solves == 800 ? 20'480 : 1); }}}};
  const auto sides = world.run(kBoundedDuel);
  EXPECT_GT(sides[1].samples.back().total(&Reading::cpu), 20);
  EXPECT_EQ(verdict_on(sides), Comparison::kInconclusive);
}

TEST(Sampler, ThreadsAreCrowdedByOtherProgramsAndNotByTheirOwnNumber) {
  const auto many = [](std::size_t) { return Reading{8 * kTick, 16 * kTick, kTick, true, false, false, 64}; };
  for (const double others : {0.0, 0.1, 0.6}) {
    World world{{{"a", steady(1)}, {"b", many}}};
    world.others = others;
    const auto sides = world.run(kDuel);
    EXPECT_FALSE(sides[0].crowded());
    EXPECT_EQ(sides[1].crowded(), others > 0.5);
  }
}

TEST(Ranking, TiesTheCloseAndNamesAKernelThatFailsLateOnce) {
  int solves = 0;
  const auto fails_late = [&](std::size_t) {
    if (++solves == 400) throw KernelFault(KernelFault::How::kCrashed, "fell over");
    return busy(1);
  };
  const auto declines = [](std::size_t) -> Reading { throw Declined("no"); };
  World world{
      {{"a", steady(1)}, {"b", steady(1.015625)}, {"c", steady(2)}, {"late", fails_late}, {"shy", declines}}};
  const auto sides =
      world.run(kRace, {{"c"}, {"late"}, {"b"}, {"shy"}, {"a"}, {.kernel = "late", .threads = 2}});

  const auto rankings = rankings_of(sides, {"c", 0.02, {}});
  const auto failures = failures_of(sides);
  ASSERT_EQ(std::make_tuple(rankings.size(), failures.size()), std::make_tuple(1U, 1U));
  EXPECT_EQ(failures[0].kernel + " " + failures[0].cause, "late fell over");
  const Ranking& ranking = rankings[0];
  std::vector<std::tuple<std::string, double, std::size_t>> table;
  table.reserve(ranking.ranks.size());
  for (std::size_t place = 0; place < ranking.ranks.size(); ++place)
    table.emplace_back(ranking.kernel(place), ranking.ratios[place][ranking.baseline].ratio,
                       ranking.ranks[place]);
  EXPECT_EQ(table, (decltype(table){{"a", 0.5, 1}, {"b", 0.5078125, 1}, {"c", 1, 3}}));
  const Ranking strict = rankings_of(sides, {"late", 0.01, {}})[0];
  EXPECT_EQ(std::make_tuple(strict.kernel(strict.baseline), strict.ranks[1]), std::make_tuple("a", 2U));
}

BenchResult result_of(const std::vector<Measurement>& sides) {
  const RaceResult race{
      {"cave", "maze", "9"}, "32 grids", 81, {}, rankings_of(sides, {"", 0.02, {"heap", "other-heap"}}), {}};
  return {{}, {}, 2, {race}};
}

TEST(Ranking, TheSummaryNamesTiesAndTheTrueRunnerUp) {
  World world{{{"auto", steady(1)},
               {"sweep", steady(1.015625)},
               {"buckets", steady(2)},
               {"heap", steady(4)},
               {"other-heap", steady(5)}}};
  EXPECT_EQ(summary_text(result_of(world.run(kRace))),
            "Summary\nOn cave/maze/9:\n"
            "  The fastest kernel is auto, statistically tied with sweep. It is 2.00x as fast as buckets.\n"
            "  The fastest general-purpose heap is heap. It is 1.25x as fast as other-heap.\n");
}

TEST(Ranking, ABusyMachineTakesTheRanksFromThreadsAlone) {
  World world{{{"a", steady(1)}, {"b", steady(2)}}};
  world.others = 1;
  const auto sides =
      world.run(kRace, {{"a"}, {"b"}, {.kernel = "a", .threads = 2}, {.kernel = "b", .threads = 2}});
  const BenchResult result = result_of(sides);
  const std::vector<Ranking>& rankings = result.races[0].rankings;
  EXPECT_EQ(rankings[0].ranks, (std::vector<std::size_t>{1, 2}));
  EXPECT_EQ(rankings[1].ranks, (std::vector<std::size_t>{1, 1}));
  const std::string text = race_text(result.races[0]);
  const std::string threads = text.substr(text.find("2 threads"));
  EXPECT_EQ(threads.find("rank "), std::string::npos);
  EXPECT_NE(threads.find("only 1.0 were free"), std::string::npos);
  EXPECT_NE(summary_text(result).find("with 2 threads:\n  The threads needed 2 CPUs"), std::string::npos);
}

TEST(Reading, OwnTimeIsTheWallClockLessWaitsButNeverLessThanTheCpuClock) {
  EXPECT_EQ(reading_of(10, 3, {3, 0, 5}).own, 5);
  EXPECT_EQ(reading_of(10, 3, {3, 0, 9}).own, 3);
  EXPECT_EQ(reading_of(2, 3, {3, 0, 9}).own, 2);
  EXPECT_FALSE(reading_of(10, 3, {3, 0, 5}).threaded);
  EXPECT_TRUE(reading_of(10, 3, {3, 1, 5}).threaded);
}

}  // namespace
}  // namespace gridbench
