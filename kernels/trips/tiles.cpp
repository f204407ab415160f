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

#include "trips/tile-inl.hpp"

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

  TripCost dearest_step() const {
    return kCost == Cost::kCell ? highest_ : highest_ + 1 - std::min(lowest_, highest_);
  }

  void announce(std::size_t index, TripCost cost) {
    if (cost < found_->tiles[index].news) turns_.emplace(found_->tiles[index].news = cost, index);
  }

  // False if its values do not fit the lanes.
  HWY_INLINE bool touch(std::size_t index, TripCost cost) {
    return found_->tiles[index].allowance != 0 || read_tile(index, cost);
  }

  HWY_NOINLINE bool read_tile(std::size_t index, TripCost cost) {
    const Grid& grid = job_.grid;
    const std::size_t top = index / found_->across * Shape::kRows;
    const std::size_t side = index % found_->across * Shape::kCols;
    const std::size_t rows = std::min(Shape::kRows, grid.rows() - top);
    const std::size_t cols = std::min(Shape::kCols, grid.cols() - side);
    const Value* const corner = grid.values().data() + top * grid.cols() + side;

    prefetch_around(index, top, side);

    // Beyond the grid's edge is wall. It borrows a real value meanwhile, so that it widens no bound.
    HWY_ALIGN std::array<Value, Shape::kCells> values;
    const bool whole = rows * cols == Shape::kCells;
    if (!whole) values.fill(*corner);
    for (std::size_t row = 0; row < rows; ++row) {
      Value* const line =
          &values[(row % Shape::kPatchRows * kLanes<std::uint64_t> + row / Shape::kPatchRows) * Shape::kCols];
      if (whole)
        std::copy_n(corner + row * grid.cols(), Shape::kCols, line);
      else
        std::copy_n(corner + row * grid.cols(), cols, line);
    }
    Lane* const ground = ground_.data() + used_;
    deal_out(values.data(), ground);
    for (std::size_t cell = 0; !whole && cell < Shape::kCells; ++cell) {
      if (cell / Shape::kCols >= rows || cell % Shape::kCols >= cols)
        ground[Shape::place(cell / Shape::kCols, cell % Shape::kCols)] = OneTile::kWall;
    }
    std::fill_n(found_->left.data() + used_, Shape::kCells, 0);
    found_->tiles[index] = {cost + Shape::kMost, kNoTrip, used_};
    used_ += Shape::kCells;
    constexpr TripCost kStepsToSpare = 16;
    return highest_ < Shape::kMost - 2 && kStepsToSpare * dearest_step() < Shape::kMost;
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

  // From lines of the tile, in the order of the patches' rows, to vectors. It notes the range of the values.
  HWY_INLINE void deal_out(const Value* HWY_RESTRICT values, Lane* HWY_RESTRICT ground) {
    static_assert(Shape::kPatchCols == 4);
    const Tag<Lane> tag;
    const hn::Rebind<Value, Tag<Lane>> narrow;
    const auto wall = hn::Set(narrow, job_.wall.value_or(0));
    const auto any_walls = hn::Set(narrow, job_.wall ? 0xFFFF : 0);
    auto lowest = hn::Set(narrow, lowest_);
    auto highest = hn::Set(narrow, highest_);
    const auto widened = [&](auto lanes) HWY_ATTR {
      if constexpr (sizeof(Lane) == sizeof(Value))
        return lanes;
      else
        return hn::PromoteTo(tag, lanes);
    };
    for (std::size_t first = 0; first < Shape::kCells; first += 4 * kLanes<Lane>) {
      std::array cols{wall, wall, wall, wall};
      hn::LoadInterleaved4(narrow, values + first, cols[0], cols[1], cols[2], cols[3]);
#pragma GCC unroll 4
      for (std::size_t col = 0; col < 4; ++col) {
        const auto blocked = hn::IfThenElseZero(hn::Eq(cols[col], wall), any_walls);
        lowest = hn::Min(lowest, hn::Or(cols[col], blocked));
        highest = hn::Max(highest, hn::AndNot(blocked, cols[col]));
        hn::Store(hn::IfThenElse(hn::Eq(widened(blocked), hn::Zero(tag)),
                                 hn::Add(widened(cols[col]), hn::Set(tag, OneTile::kRaised)),
                                 hn::Set(tag, OneTile::kWall)),
                  tag, ground + first + col * kLanes<Lane>);
      }
    }
    lowest_ = hn::GetLane(hn::MinOfLanes(narrow, lowest));
    highest_ = hn::GetLane(hn::MaxOfLanes(narrow, highest));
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
    return farthest + dearest_step() < status.allowance &&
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
    if (turn.farthest + dearest_step() >= std::min(own, other)) return false;
    const Lane best = tile(turn.tile).template hand_over<kWay>(tile(next), static_cast<int>(other - own));
    if (best != 0) announce(next, other - best);
    return true;
  }

  using Due = std::pair<TripCost, std::size_t>;

  const TripJob& job_;
  std::unique_ptr<TiledDistances<Lane>> found_;
  AlignedBuffer<Lane> ground_;
  std::size_t used_ = 0;
  Value lowest_ = std::numeric_limits<Value>::max();  // of the open cells that were read
  Value highest_ = 0;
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
#else
FoundDistances search_in_tiles(const TripJob& /*job*/) { return nullptr; }
#endif

}  // namespace gridbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gridbench {

FoundDistances search_tiles(const TripJob& job) {
  FoundDistances found = GRIDBENCH_DISPATCH(search_in_tiles)(job);
  return found ? std::move(found) : search_buckets(job);
}

}  // namespace gridbench
#endif
