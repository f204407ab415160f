// Dijkstra's algorithm over tiles. The tile with the cheapest news is settled in vectors (tile-inl.hpp), and
// hands what it gained to its neighbours. No later offer is cheaper than the news in hand, so the search can
// stop at the goal's cost.
//
// Each turn makes a cell on the tile's edge final, so a tile has a bounded number of turns: about three on a
// random grid, and more in a maze. A tile is read only when the search comes to it.
//
// Each tile counts from the cost at which it was first touched, so lanes need hold only the differences
// nearby. Where 16 bits might not, the search starts again with 32, and then with buckets.
#include <queue>

#include "simd/aligned_buffer.hpp"
#include "simd/dispatch.hpp"
#include "trips/trip.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "trips/tiles.cpp"
#include <hwy/foreach_target.h>

#include "trips/tile_reader-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gridbench::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
template <class Lane>
struct TiledDistances final : detail::Distances {
  using Shape = TileShape<Lane>;

  struct Status {
    TripCost allowance = 0;   // 0 until it is touched
    TripCost news = kNoTrip;  // the least cost that it gained since its last turn
    std::size_t first = 0;    // of its lanes
  };

  explicit TiledDistances(const Grid& grid)
      : across((grid.cols() + Shape::kCols - 1) / Shape::kCols),
        tiles(across * ((grid.rows() + Shape::kRows - 1) / Shape::kRows)),
        left(tiles.size() * Shape::kCells) {}

  std::size_t tile_of(Cell cell) const { return cell.row / Shape::kRows * across + cell.col / Shape::kCols; }

  TripCost at(Cell cell) const override {
    const Status& tile = tiles[tile_of(cell)];
    const Lane rest = tile.allowance == 0 ? 0 : left[tile.first + Shape::place(cell.row, cell.col)];
    return rest == 0 ? kNoTrip : tile.allowance - rest;
  }

  std::size_t across;
  std::vector<Status> tiles;
  AlignedBuffer<Lane> left;  // in the order in which the tiles were touched
};

template <class Lane, Cost kCost>
class TileSearch {
  using Shape = TileShape<Lane>;
  using OneTile = Tile<Lane, kCost>;

 public:
  explicit TileSearch(const TripJob& job)
      : job_(job), found_(std::make_unique<TiledDistances<Lane>>(job.grid)), ground_(found_->left.size()) {
    prefer_large_pages(ground_);
    prefer_large_pages(found_->left);
  }

  // Null, if the lanes are too narrow.
  FoundDistances run() && {
    for (const Cell source : job_.sources) {
      if (job_.is_wall(source)) continue;
      const std::size_t index = found_->tile_of(source);
      if (!touch(index, 0)) return nullptr;
      const Distance cost = job_.problem.start_cost(job_.grid(source.row, source.col));
      found_->left[found_->tiles[index].first + Shape::place(source.row, source.col)] = Shape::kMost - cost;
      announce(index, cost);
    }
    while (!turns_.empty()) {
      const auto [cost, index] = turns_.top();
      turns_.pop();
      if (cost != found_->tiles[index].news) continue;
      if (job_.goal && cost >= found_->at(*job_.goal)) break;
      if (!take_turn(index, cost)) return nullptr;
    }
    return std::move(found_);
  }

 private:
  OneTile tile(std::size_t index) {
    const std::size_t first = found_->tiles[index].first;
    return {ground_.data() + first, found_->left.data() + first};
  }

  void announce(std::size_t index, TripCost cost) {
    if (cost < found_->tiles[index].news) turns_.emplace(found_->tiles[index].news = cost, index);
  }

  // False if its values do not fit the lanes.
  HWY_INLINE bool touch(std::size_t index, TripCost cost) {
    return found_->tiles[index].allowance != 0 || read_tile(index, cost);
  }

  HWY_NOINLINE bool read_tile(std::size_t index, TripCost cost) {
    const std::size_t top = index / found_->across * Shape::kRows;
    const std::size_t side = index % found_->across * Shape::kCols;
    prefetch_around(index, top, side);
    reader_.read(job_.grid, top, side, ground_.data() + used_);
    std::fill_n(found_->left.data() + used_, Shape::kCells, 0);
    found_->tiles[index] = {cost + Shape::kMost, kNoTrip, used_};
    used_ += Shape::kCells;
    return reader_.fits();
  }

  // A tile's rows lie on as many pages, and no hardware foresees which tile is next.
  HWY_INLINE void prefetch_around(std::size_t index, std::size_t top, std::size_t side) const {
    const Grid& grid = job_.grid;
    const auto ask = [&](std::size_t other, std::size_t first, std::size_t col) {
      if (first >= grid.rows() || col >= grid.cols() || found_->tiles[other].allowance != 0) return;
      for (std::size_t row = first; row < std::min(first + Shape::kRows, grid.rows()); ++row)
        __builtin_prefetch(grid.values().data() + row * grid.cols() + col, 0, 2);
    };
    ask(index + 1, top, side + 2 * Shape::kCols - 1);
    ask(index - 1, top, side - Shape::kCols);
    ask(index + found_->across, top + Shape::kRows, side);
    ask(index - found_->across, top - Shape::kRows, side);
  }

  HWY_INLINE bool take_turn(std::size_t index, TripCost cost) {
    auto& status = found_->tiles[index];
    status.news = kNoTrip;
    const bool four_ways = job_.problem.moves == Moves::kFourWay;
    const TripCost farthest =
        status.allowance - (four_ways ? tile(index).template settle<Moves::kFourWay>()
                                      : tile(index).template settle<Moves::kRightDown>());
    const std::size_t across = found_->across;
    const Turn turn{index, cost, farthest};
    return farthest + reader_.dearest_step() < status.allowance &&
           ((index + 1) % across == 0 || hand_over<kRight>(turn, index + 1)) &&
           (index + across >= found_->tiles.size() || hand_over<kDown>(turn, index + across)) &&
           (!four_ways || index % across == 0 || hand_over<kLeft>(turn, index - 1)) &&
           (!four_ways || index < across || hand_over<kUp>(turn, index - across));
  }

  struct Turn {
    std::size_t tile;
    TripCost cost;
    TripCost farthest;  // of the tile's cells
  };

  // False if an offer might not fit either tile's lanes.
  template <Way kWay>
  HWY_INLINE bool hand_over(const Turn& turn, std::size_t next) {
    if (!tile(turn.tile).template reaches_edge<kWay>()) return true;
    if (!touch(next, turn.cost)) return false;
    const TripCost own = found_->tiles[turn.tile].allowance;
    const TripCost other = found_->tiles[next].allowance;
    if (turn.farthest + reader_.dearest_step() >= std::min(own, other)) return false;
    const Lane best = tile(turn.tile).template hand_over<kWay>(tile(next), static_cast<int>(other - own));
    if (best != 0) announce(next, other - best);
    return true;
  }

  using Due = std::pair<TripCost, std::size_t>;

  const TripJob& job_;
  std::unique_ptr<TiledDistances<Lane>> found_;
  AlignedBuffer<Lane> ground_;
  std::size_t used_ = 0;
  TileReader<Lane, kCost> reader_{job_.wall};
  std::priority_queue<Due, std::vector<Due>, std::greater<>> turns_;
};

template <Cost kCost>
FoundDistances search_in_lanes(const TripJob& job) {
  FoundDistances found = TileSearch<std::uint16_t, kCost>(job).run();
  return found ? std::move(found) : TileSearch<std::int32_t, kCost>(job).run();
}

FoundDistances search_in_tiles(const TripJob& job) {
  return job.problem.cost == Cost::kCell ? search_in_lanes<Cost::kCell>(job)
                                         : search_in_lanes<Cost::kClimb>(job);
}

template <Cost kCost>
std::optional<Distance> settle_one_tile(const Grid& grid) {
  using Small = Tile<std::uint16_t, kCost>;
  HWY_ALIGN std::array<std::uint16_t, Small::kCells> ground;
  HWY_ALIGN std::array<std::uint16_t, Small::kCells> left;
  TileReader<std::uint16_t, kCost> reader(std::nullopt);
  reader.read(grid, 0, 0, ground.data());
  // No cell that matters costs more than a right/down path.
  if (!reader.fits() || (grid.rows() + grid.cols()) * reader.dearest_step() >= Small::kMost)
    return std::nullopt;
  const Tag<std::uint16_t> tag;
  const auto first =
      static_cast<std::uint16_t>(Small::kMost - Problem{Moves::kFourWay, kCost}.start_cost(grid(0, 0)));
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < Small::kCells; lane += kLanes<std::uint16_t>)
    hn::Store(hn::IfThenElseZero(hn::FirstN(tag, lane == 0 ? 1 : 0), hn::Set(tag, first)), tag, &left[lane]);
  Small(ground.data(), left.data()).template settle<Moves::kFourWay>();
  return Small::kMost - left[Small::place(grid.rows() - 1, grid.cols() - 1)];
}

std::optional<Distance> one_tile(Cost cost, const Grid& grid) {
  using Shape = TileShape<std::uint16_t>;
  if (grid.rows() > Shape::kRows || grid.cols() > Shape::kCols) return std::nullopt;
  return cost == Cost::kCell ? settle_one_tile<Cost::kCell>(grid) : settle_one_tile<Cost::kClimb>(grid);
}
#else
std::optional<Distance> one_tile(Cost /*cost*/, const Grid& /*grid*/) { return std::nullopt; }
FoundDistances search_in_tiles(const TripJob& /*job*/) { return nullptr; }
#endif

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {

std::optional<Distance> cost_in_one_tile(Cost cost, const Grid& grid) {
  // AVX2's tile has half the rows of AVX-512's, and more of a CPU's units can work on it.
  constexpr auto kVersions = GRIDBENCH_PER_TARGET(one_tile);
  const std::size_t target = vector_target_index();
  return kVersions[target == 0 && grid.rows() <= 16 && kVersions[1] != nullptr ? 1 : target](cost, grid);
}

FoundDistances search_tiles(const TripJob& job) {
  FoundDistances found = GRIDBENCH_DISPATCH(search_in_tiles)(job);
  return found ? std::move(found) : search_buckets(job);
}

}  // namespace gridbench
#endif
