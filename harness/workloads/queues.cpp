#include "workloads/queues.hpp"

#include <algorithm>

#include "io/trace.hpp"
#include "kernel_table.hpp"
#include "patterns.hpp"
#include "process/shared_bytes.hpp"
#include "support/json.hpp"
#include "workloads/selection.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kStretch = 4096;  // operations: short enough for a turn

std::span<const Operation> stretch_of(std::span<const Operation> list, std::size_t index, std::size_t count) {
  const std::size_t begin = list.size() * index / count;
  return list.subspan(begin, list.size() * (index + 1) / count - begin);
}

// A stretch answers for the order of its pops, and the last for which entries came out at all.
Answer answer_of(detail::Pops pops, bool last) { return pops.order + (last ? pops.entries : 0); }

// The list must end with the queue empty.
Instances instances_of(std::string_view problem, const Operations& operations) {
  const std::span<const Operation> list = operations.list;
  const std::size_t count = (list.size() + kStretch - 1) / kStretch;
  const auto length = static_cast<double>(list.size());
  const auto shared = std::make_shared<SharedBytes>(std::initializer_list{std::as_bytes(list)});
  Instances instances{.shared = shared,
                      .mean_units = length / static_cast<double>(count),
                      .most_units = kStretch,
                      .style = {"operation", "op", true, true}};
  detail::Pops pops;
  for (std::size_t index = 0; index < count; ++index) {
    pops.order = 0;
    for (const Operation operation : stretch_of(list, index, count)) {
      if (operation.kind == Operation::kPop) pops.add(operation.entry());
    }
    instances.answers.push_back(answer_of(pops, index + 1 == count));
  }
  const double pushes = static_cast<double>(operations.pushes) / length;
  instances.header =
      std::make_shared<Json>(Json{{"problem", problem},
                                  {"shared", shared->path()},
                                  {"operations", list.size()},
                                  {"stretches", count},
                                  {"demands", demands_json(operations.demands)},
                                  {"counts",
                                   {{"pushes", pushes},
                                    {"pops", pushes},
                                    {"decreases", static_cast<double>(operations.decreases) / length},
                                    {"peak_queue", operations.peak}}}});
  return instances;
}

class LoadedOperations final : public LoadedWorkload {
 public:
  LoadedOperations(const Kernel& kernel, const Json& header)
      : hooks_(hooks_of(kernel)),
        bounds_(bounds_for(kernel, header.at("demands"))),
        counts_(header.at("counts").get<Counts>()),
        stretches_(header.at("stretches")),
        mapped_(header.at("shared")),
        list_(mapped_.take<Operation>(header.at("operations"))),
        decreases_(counts_["decreases"] > 0) {}

  std::size_t slots() const override { return stretches_; }

  // The slots come in order. The first makes the queue, and the last destroys it.
  Answer solve(std::size_t slot, int /*thread*/) override {
    if (slot == 0) replay_ = hooks_.make_replay(bounds_, decreases_);
    pops_ = replay_->run(stretch_of(list_, slot, stretches_), {0, slot == 0 ? 0 : pops_.entries});
    if (slot + 1 == stretches_) replay_.reset();
    return answer_of(pops_, slot + 1 == stretches_);
  }

  Counts counts() override { return counts_; }

 private:
  const detail::KernelHooks& hooks_;
  QueueBounds bounds_;
  Counts counts_;
  std::size_t stretches_;
  MappedBytes mapped_;
  std::span<const Operation> list_;
  bool decreases_;
  std::unique_ptr<detail::AnyReplay> replay_;
  detail::Pops pops_;
};

}  // namespace

std::vector<FamilyName> pattern_names() {
  std::vector<FamilyName> names;
  for (const Pattern& pattern : patterns()) names.push_back({pattern.name, pattern.purpose});
  return names;
}

Workload pattern_workload(std::string_view family, std::size_t entries, std::uint64_t seed) {
  const Pattern& pattern = find_row(patterns(), family, "pattern");
  const auto rules_out = [&pattern](const Kernel& kernel) -> std::optional<std::string> {
    if (!has_queue(kernel) || !pattern.any_order || hooks_of(kernel).limits.any_order)
      return why_no_queue(kernel);
    return "it does not take keys in any order";
  };
  const auto draw = [&pattern, entries, seed] { return generate(pattern, entries, seed); };
  return {{"queue", std::string(family), std::to_string(entries)},
          [draw] { return instances_of("queue", draw()); },
          rules_out,
          [draw] { return std::vector{draw()}; }};
}

Workload trace_workload(const InputFile& input, std::uint64_t /*seed*/) {
  OperationList list = read_trace(LineSource::open_gzip_or_plain(input.path));
  const std::size_t written = list.so_far().list.size();
  list.drain();
  const auto drained = std::make_shared<const Operations>(std::move(list).finish());
  // As written too, since a fault may lie in destroying a queue that is not empty.
  const auto lists = [drained, written] {
    std::vector<Operations> both{*drained};
    if (written < drained->list.size()) both.insert(both.begin(), *drained)->list.resize(written);
    return both;
  };
  return {{"trace", "input", std::to_string(written)},
          [drained] { return instances_of("trace", *drained); },
          why_no_queue,
          lists};
}

std::unique_ptr<LoadedWorkload> load_operations(const Kernel& kernel, const Json& header) {
  return std::make_unique<LoadedOperations>(kernel, header);
}

std::optional<std::string> why_no_queue(const Kernel& kernel) {
  if (has_queue(kernel)) return std::nullopt;
  return "it solves grids, and is not a queue";
}

Json demands_json(const Demands& demands) {
  return {demands.bounds.cell_count, demands.bounds.largest_step, demands.largest_distance,
          demands.out_of_order};
}

QueueBounds bounds_for(const Kernel& kernel, const Json& demands) {
  const QueueBounds bounds{demands.at(0), demands.at(1)};
  auto reason = why_no_queue(kernel);
  if (!reason)
    reason = why_beyond(hooks_of(kernel).limits, demands.at(2), bounds.largest_step, demands.at(3));
  if (reason) throw Declined("{}", *reason);
  return bounds;
}

}  // namespace gridbench
