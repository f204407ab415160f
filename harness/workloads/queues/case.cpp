#include "io/trace.hpp"
#include "random.hpp"
#include "smaller.hpp"
#include "support/text.hpp"
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

using List = std::vector<Operation>;

// The same order of distances, with the least numbers.
List with_small_distances(List list) {
  std::map<Distance, Distance> ranks;
  for (const Operation operation : list) ranks[operation.distance];
  Distance next = 0;
  for (auto& [distance, rank] : ranks) rank = next++;
  for (Operation& operation : list) operation.distance = ranks[operation.distance];
  return list;
}

List with_small_cells(List list) {
  std::map<std::uint32_t, std::uint32_t> numbers;
  for (Operation& operation : list)
    operation.cell =
        numbers.emplace(operation.entry().cell, static_cast<std::uint32_t>(numbers.size())).first->second;
  return list;
}

// One operation fewer, two others changing places, and new distances for a few.
List cousin_of(List list, Random random) {
  list.erase(list.begin() + random.below(list.size()));
  const std::size_t moved = random.below(list.size());
  std::swap(list[moved], list[random.below(list.size())]);
  for (std::uint32_t changes = random.below(4); changes > 0; --changes) {
    const Distance distance = list[random.below(list.size())].distance + random.below(2);
    list[random.below(list.size())].distance = distance;
  }
  return list;
}

Steps<List> renumberings(const List& list) {
  return {{{0, 0}, [&list] { return with_small_distances(list); }},
          {{0, 1}, [&list] { return with_small_cells(list); }}};
}

// A short list that no cut improves may still have a shorter cousin.
Steps<List> cousins(const List& list) {
  Steps<List> steps;
  for (std::size_t seed = 0; seed < 3000 && list.size() > 4 && list.size() <= 40; ++seed)
    steps.push_back({{0, seed}, [&list, seed] { return cousin_of(list, Random(seed)); }});
  return steps;
}

// Nothing for a long list, or where a lazy queue's stale entries would have to be spelt out.
std::string as_cpp(const Operations& operations, bool lazy) {
  constexpr std::size_t kMostPrinted = 40;
  if (operations.list.size() > kMostPrinted || (lazy && operations.decreases > 0)) return "";
  const auto [cells, step] = operations.demands.bounds;
  std::string text =
      fmt::format("As C++, for a new queue (with bounds {{{}, {}}}, if it takes them):\n", cells, step);
  for (const Operation operation : operations.list) {
    const auto [distance, cell] = operation.entry();
    text += operation.kind == Operation::kPop
                ? fmt::format("  assert(!queue.empty() && queue.top().distance == {}U);\n  queue.pop();\n",
                              distance)
                : fmt::format("  queue.{}({{{}U, {}U}});\n",
                              operation.kind == Operation::kPush ? "push" : "decrease_key", distance, cell);
  }
  return text;
}

class ListCase final : public Case {
 public:
  explicit ListCase(Operations operations) : operations_(std::move(operations)) {}

  Instances instances() const override { return audited_list(operations_); }

  Passes<SharedCase> smaller(const Kernel& kernel) const override {
    const List& list = operations_.list;
    Passes<List> lists = shorter_lists(list);
    lists.insert(lists.end(), {[&list] { return renumberings(list); }, [&list] { return cousins(list); }});
    Passes<SharedCase> passes;
    add_passes(passes, lists, [&list, &kernel](const List& changed) -> std::optional<SharedCase> {
      Operations legal = made_legal(changed, queue_of(kernel)->limits);
      if (legal.list.empty() || legal.list == list) return std::nullopt;
      return std::make_shared<ListCase>(std::move(legal));
    });
    return passes;
  }

  std::string describe(const Scene& scene) const override {
    const std::string& name = scene.kernel.name;
    const std::string trace = scene.outputs.keep(name + "-queue", {{".trace", trace_text(operations_.list)}});
    const std::string length = counted(operations_.list.size(), "operation");
    if (!scene.repeats) return fmt::format("The {} are saved as {}\n", length, printable(trace));
    return fmt::format("The shortest failing list found has {}.\n{}{}", length,
                       as_cpp(operations_, !queue_of(scene.kernel)->has_decrease_key),
                       scene.replay("trace", {trace}));
  }

 private:
  Operations operations_;
};

}  // namespace

Batch list_cases(std::vector<Operations> lists) {
  Batch batch;
  for (Operations& operations : lists) {
    if (!operations.list.empty()) batch.push_back(std::make_shared<ListCase>(std::move(operations)));
  }
  return batch;
}

}  // namespace gridbench
