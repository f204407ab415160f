// A map and its queries at both ends of a worker's socket.
#include "io/moving_ai.hpp"
#include "maps/map_kernel.hpp"
#include "process/meter.hpp"
#include "process/shared_bytes.hpp"
#include "process/usage.hpp"
#include "reference/map_reference.hpp"
#include "support/json.hpp"
#include "workloads/maps/maps.hpp"

namespace gridbench {
namespace {

constexpr Answer kNoRoute = ~Answer{0};

Answer answer_of(std::optional<Length> length) {
  return length ? Answer{length->straight} << 32U | length->diagonal : kNoRoute;
}

std::optional<Length> length_of_answer(Answer answer) {
  if (answer == kNoRoute) return std::nullopt;
  return Length{static_cast<std::uint32_t>(answer >> 32U), static_cast<std::uint32_t>(answer)};
}

SolvedRoutes routes_from(const Json& header) {
  MappedBytes bytes(header.at("shared"));
  const std::size_t count = header.at("queries");
  const auto answers = bytes.take<Answer>(count);
  const auto queries = bytes.take<Query>(count);
  SolvedRoutes routes{Map(header.at("width"), header.at("height")),
                      header.at("neighbours"),
                      {queries.begin(), queries.end()},
                      {}};
  for (const Answer answer : answers) routes.lengths.push_back(length_of_answer(answer));
  for (int y = 0; y < routes.map.height(); ++y) {
    const auto row = bytes.take<Ground>(routes.map.width());
    for (int x = 0; x < routes.map.width(); ++x) routes.map.set({x, y}, row[x]);
  }
  return routes;
}

class LoadedMap final : public LoadedWorkload {
 public:
  LoadedMap(const Kernel& kernel, SolvedRoutes routes) : routes_(std::move(routes)) {
    if (const auto reason = why_no_maps(kernel)) throw Declined("{}", *reason);
    const auto longest = std::max_element(
        routes_.lengths.begin(), routes_.lengths.end(), [](const auto& left, const auto& right) {
          return left.value_or(Length()).value() < right.value_or(Length()).value();
        });
    if (const auto reason =
            why_declined(kernel, routes_.map, routes_.neighbours, longest->value_or(Length())))
      throw Declined("{}", *reason);
    const double bytes = heap_bytes_in_use();
    const double seconds = usage_of(getpid()).running;
    with_meter(true, [&] { solver_ = prepare_map(kernel, routes_.map, routes_.neighbours)(); });
    counts_ = {{kPrepareSeconds, usage_of(getpid()).running - seconds},
               {kPreparedBytes, std::max(0.0, heap_bytes_in_use() - bytes)}};
  }

  std::size_t slots() const override { return routes_.queries.size(); }
  Answer solve(std::size_t slot, int /*thread*/) override {
    return answer_of(solver_(routes_.queries[slot], nullptr));
  }

  // Both with and without a trail, since only the one is timed and only the other can be checked.
  Answer audit(std::size_t slot) override {
    const Answer plain = solve(slot, 0);
    if (plain == answer_of(routes_.lengths[slot])) expanded_by_legal_route(slot);
    return plain;
  }

  Counts counts() override {
    Counts counts = counts_;
    for (std::size_t slot = 0; slot < slots(); ++slot)
      counts["expanded"] += static_cast<double>(expanded_by_legal_route(slot)) / static_cast<double>(slots());
    return counts;
  }

 private:
  std::size_t expanded_by_legal_route(std::size_t slot) {
    const Query query = routes_.queries[slot];
    Trail trail;
    const std::optional<Length> length = solver_(query, &trail);
    std::optional<std::string> fault;
    if (length != routes_.lengths[slot])
      fault = fmt::format("expected {}, got {}", length_text(routes_.lengths[slot]), length_text(length));
    else if (length)
      fault = why_illegal(routes_.map, routes_.neighbours, query, trail.points, *length);
    if (fault)
      throw KernelFault(KernelFault::How::kWrong,
                        fmt::format("gave a wrong route from {},{} to {},{}: {}", query.start.x,
                                    query.start.y, query.goal.x, query.goal.y, *fault));
    return trail.expanded.size();
  }

  SolvedRoutes routes_;
  MapSolver solver_;
  Counts counts_;
};

}  // namespace

Instances instances_of(const SolvedRoutes& routes) {
  const Map& map = routes.map;
  std::vector<Ground> cells;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) cells.push_back(map.at({x, y}));
  }
  const auto size = static_cast<double>(cells.size());
  Instances instances{.mean_units = size, .most_units = size, .style = {"query"}};
  for (const std::optional<Length> length : routes.lengths) instances.answers.push_back(answer_of(length));
  const auto shared = std::make_shared<SharedBytes>(
      std::initializer_list{std::as_bytes(std::span(instances.answers)),
                            std::as_bytes(std::span(routes.queries)), std::as_bytes(std::span(cells))});
  instances.shared = shared;
  instances.explain = [queries = routes.queries, lengths = routes.lengths](std::size_t index, Answer got) {
    const auto [start, goal] = queries[index];
    return fmt::format("gave a wrong answer from {},{} to {},{}: expected {}, got {}", start.x, start.y,
                       goal.x, goal.y, length_text(lengths[index]), length_text(length_of_answer(got)));
  };
  instances.header = std::make_shared<Json>(Json{{"problem", kMapKind},
                                                 {"shared", shared->path()},
                                                 {"width", map.width()},
                                                 {"height", map.height()},
                                                 {"neighbours", routes.neighbours},
                                                 {"queries", routes.queries.size()}});
  return instances;
}

std::unique_ptr<LoadedWorkload> load_map(const Kernel& kernel, const Json& header,
                                         Connection& /*connection*/) {
  return std::make_unique<LoadedMap>(kernel, routes_from(header));
}

}  // namespace gridbench
