// A method of finding shortest routes on a map. It is a class whose constructor does the preprocessing:
//
//   Finder(const Map&, Neighbours)                          the map outlives it
//   std::optional<Route> route(Point start, Point goal)     nothing, if the goal cannot be reached
//   std::optional<double> length(Point start, Point goal)   optional: the same without the cells
//   static std::optional<std::string> declines(const Map&, Neighbours)   optional: why it cannot take a map
//
// Both points are on the map and in no wall, and they may be the same. A route lists every cell, and must be
// exactly the shortest. A length must be right to one part in ten million. One thread makes all the calls,
// and one object is destroyed before the next is made.
//
// If route takes a third argument, std::vector<Point>*, it is given a list for the cells that it expands.
#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <utility>

#include "gridbench/detail/methods.hpp"
#include "gridbench/paths.hpp"

namespace gridbench {
namespace detail {

template <class Finder>
concept HasRoute = requires(Finder finder, Point point) {
  { finder.route(point, point) } -> std::convertible_to<std::optional<Route>>;
};
template <class Finder>
concept HasLength = requires(Finder finder, Point point) {
  { finder.length(point, point) } -> std::convertible_to<std::optional<double>>;
};
template <class Finder>
concept ListsExpanded =
    requires(Finder finder, Point point, std::vector<Point>* cells) { finder.route(point, point, cells); };
template <class Finder>
concept DeclinesMaps = requires(const Map& map) {
  { Finder::declines(map, Neighbours::kEight) } -> std::convertible_to<std::optional<std::string>>;
};

class AnyRouter {
 public:
  virtual ~AnyRouter() = default;
  virtual std::optional<double> length(Point start, Point goal) = 0;
  virtual std::optional<Route> route(Point start, Point goal, std::vector<Point>* expanded) = 0;

  // For another thread. Null unless copies are known to share what was prepared, and nothing else.
  virtual std::unique_ptr<AnyRouter> twin() const = 0;
};

template <class Finder, bool kCopiesShare = false>
class RouterOf final : public AnyRouter {
 public:
  template <class... Arguments>
  explicit RouterOf(std::in_place_t /*tag*/, Arguments&&... arguments)
      : finder_(std::forward<Arguments>(arguments)...) {}

  std::optional<double> length(Point start, Point goal) override {
    if constexpr (HasLength<Finder>) {
      return finder_.length(start, goal);
    } else {
      const std::optional<Route> found = finder_.route(start, goal);
      return found ? std::optional(found->length) : std::nullopt;
    }
  }

  std::optional<Route> route(Point start, Point goal, std::vector<Point>* expanded) override {
    if constexpr (ListsExpanded<Finder>) {
      if (expanded != nullptr) return finder_.route(start, goal, expanded);
    }
    return finder_.route(start, goal);
  }

  std::unique_ptr<AnyRouter> twin() const override {
    if constexpr (kCopiesShare)
      return std::make_unique<RouterOf>(std::in_place, finder_);
    else
      return nullptr;
  }

 private:
  Finder finder_;
};

struct Demand;

struct MapMethod {
  std::unique_ptr<AnyRouter> (*prepare)(const Map&, Neighbours, const Demand&);
  std::optional<std::string> (*declines)(const Map&, Neighbours) = nullptr;
  bool has_length = true;
};

template <class Finder, bool kCopiesShare = false>
inline constexpr MapMethod kMapMethodOf{
    [](const Map& map, Neighbours neighbours, const Demand& /*demand*/) -> std::unique_ptr<AnyRouter> {
      return std::make_unique<RouterOf<Finder, kCopiesShare>>(std::in_place, map, neighbours);
    },
    []([[maybe_unused]] const Map& map,
       [[maybe_unused]] Neighbours neighbours) -> std::optional<std::string> {
      if constexpr (DeclinesMaps<Finder>)
        return Finder::declines(map, neighbours);
      else
        return std::nullopt;
    },
    HasLength<Finder>};

}  // namespace detail

// A kernel that runs Finder wherever gridbench takes --problem map.
template <class Finder>
Kernel map_kernel(std::string name, std::string description = "a method of finding routes on maps") {
  constexpr bool kPrepares = std::is_constructible_v<Finder, const Map&, Neighbours&>;
  static_assert(kPrepares,
                "a map kernel needs a constructor from (const gridbench::Map&, gridbench::Neighbours)");
  static_assert(detail::HasRoute<Finder>,
                "a map kernel needs a member route(gridbench::Point, gridbench::Point) that returns a "
                "std::optional<gridbench::Route>");
  Kernel kernel{std::move(name), std::move(description)};
  if constexpr (kPrepares && detail::HasRoute<Finder>)
    kernel.hooks = std::make_shared<detail::Methods>(detail::Methods{.maps = &detail::kMapMethodOf<Finder>});
  return kernel;
}

}  // namespace gridbench
