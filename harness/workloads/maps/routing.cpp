#include "workloads/maps/routing.hpp"

#include "maps/map_kernel.hpp"
#include "reference/map_reference.hpp"
#include "support/error.hpp"

namespace gridbench {

Routing::Routing(const Kernel& kernel, const Map& map, Neighbours neighbours, std::size_t queries,
                 int threads)
    : kernel_(kernel), map_(map), neighbours_(neighbours), solvers_(threads) {
  if (const auto reason = why_no_maps(kernel)) throw Error("{} declines maps: {}", kernel.name, *reason);
  prepared_ = prepare_map(kernel, map, neighbours, queries);
}

Routing::Found Routing::find(Query query, bool with_trail, int thread) {
  if (const auto reason = why_unfit(map_, query)) throw Error("{}", *reason);
  if (!solvers_[thread]) solvers_[thread] = prepared_();
  Found found;
  found.length = solvers_[thread](query, with_trail ? &found.trail : nullptr);
  // A queue also finds nothing when the goal lies beyond its keys.
  const auto length = found.length || queue_of(kernel_) == nullptr
                          ? found.length
                          : reference_route(map_, neighbours_, query).length;
  if (const auto reason = why_declined(kernel_, map_, neighbours_, length.value_or(Length())))
    throw Error("{} declines this query: {}", kernel_.name, *reason);
  return found;
}

}  // namespace gridbench
