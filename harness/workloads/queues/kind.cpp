#include "io/trace.hpp"
#include "kernel_table.hpp"
#include "patterns.hpp"
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

Workload pattern_workload(std::string_view family, std::size_t entries, std::uint64_t seed) {
  const Pattern& pattern = find_row(patterns(), family, "pattern");
  const auto rules_out = [&pattern](const Kernel& kernel) -> std::optional<std::string> {
    if (queue_of(kernel) == nullptr || !pattern.any_order || is_general_purpose_heap(kernel))
      return why_no_queue(kernel);
    return "it does not take keys in any order";
  };
  const auto draw = [&pattern, entries, seed] { return generate(pattern, entries, seed); };
  return {{"queue", std::string(family), std::to_string(entries)},
          [draw] { return timed_list("queue", draw()); },
          [draw](bool) { return list_cases({draw()}); },
          rules_out};
}

std::vector<Workload> read_operations(const InputFile& input, const std::vector<std::string>& /*problems*/,
                                      std::uint64_t /*seed*/) {
  OperationList list = read_trace(LineSource::open_gzip_or_plain(input.path));
  const std::size_t written = list.so_far().list.size();
  list.drain();
  const auto drained = std::make_shared<const Operations>(std::move(list).finish());
  // As written too, since a fault may lie in destroying a queue that is not empty.
  const auto cases = [drained, written](bool) {
    std::vector<Operations> both{*drained};
    if (written < drained->list.size()) both.insert(both.begin(), *drained)->list.resize(written);
    return list_cases(std::move(both));
  };
  return {{{"trace", "input", std::to_string(written)},
           [drained] { return timed_list("trace", *drained); },
           cases}};
}

// Short lists from the state machine, and then the sweep of sizes. Both keep to the queue's limits.
std::vector<Stage> model_stages(const CheckEffort& effort) {
  Stage stage = drawn_stage("queue", 0, effort.cases, effort.seed, [](Draws draws, const Kernel& kernel) {
    return list_cases(machine_lists(queue_of(kernel)->limits, draws));
  });
  stage.draw = [effort, first = stage](std::size_t batch, const Kernel& kernel) {
    if (batch < first.batches) return first.draw(batch, kernel);
    return list_cases(size_sweep(queue_of(kernel)->limits, batch - first.batches,
                                 std::min<std::size_t>(effort.cases / 100, 16), effort.most_entries,
                                 effort.seed));
  };
  stage.batches += kSizeSweepParts;
  stage.shared_by = [](const Kernel& one, const Kernel& other) {
    return queue_of(one)->limits == queue_of(other)->limits;
  };
  return {stage};
}

}  // namespace

Kind queue_kind() {
  Kind kind{.name = "queue",
            .description = "a queue alone, in patterns of operations; the size is its entries",
            .noun = "list of operations",
            .rules_out = why_no_queue,
            .baseline = kBaselineQueue,
            .load = load_operations,
            .draw = pattern_workload,
            .usual_sizes = {16, 1024, 65'536, 1'048'576},
            .largest_size = kMostPatternEntries,
            .stages = model_stages};
  for (const Pattern& pattern : patterns()) kind.families.push_back({pattern.name, pattern.purpose});
  return kind;
}

Kind trace_kind() {
  return {.name = "trace",
          .description = "a queue alone, on your own operations",
          .noun = "trace",
          .rules_out = why_no_queue,
          .baseline = kBaselineQueue,
          .load = load_operations,
          .read = read_operations};
}

}  // namespace gridbench
