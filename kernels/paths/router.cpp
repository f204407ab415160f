#include <list>
#include <mutex>
#include <stdexcept>

#include "maps/routers.hpp"

namespace gridbench {

class Router::Shared {
 public:
  Shared(const Map& map, Neighbours neighbours, std::size_t expected_queries)
      : map_(map), prepared_(prepare_auto(map, neighbours, {expected_queries})) {}

  // A router that throws is not put back, since its buffers may be in any state.
  template <class Ask>
  auto answer(Query query, Ask ask) {
    if (const auto reason = why_unfit(map_, query)) throw std::invalid_argument(*reason);
    std::list<OwnRouter> borrowed;
    if (const std::lock_guard lock(mutex_); !idle_.empty())
      borrowed.splice(borrowed.end(), idle_, idle_.begin());
    if (borrowed.empty()) borrowed.push_back(prepared_->twin());
    auto found = ask(*borrowed.front());
    const std::lock_guard lock(mutex_);
    idle_.splice(idle_.begin(), borrowed);
    return found;
  }

 private:
  Map map_;
  OwnRouter prepared_;
  std::mutex mutex_;
  std::list<OwnRouter> idle_;
};

Router::Router(const Map& map, Neighbours neighbours, std::size_t expected_queries)
    : shared_(std::make_shared<Shared>(map, neighbours, expected_queries)) {}

std::optional<double> Router::length(Point start, Point goal) const {
  return shared_->answer({start, goal},
                         [&](detail::AnyRouter& router) { return router.length(start, goal); });
}

std::optional<Route> Router::route(Point start, Point goal) const {
  return shared_->answer({start, goal},
                         [&](detail::AnyRouter& router) { return router.route(start, goal, nullptr); });
}

}  // namespace gridbench
