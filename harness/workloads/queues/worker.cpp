// A list of operations at both ends of a worker's socket.
#include "process/shared_bytes.hpp"
#include "support/json.hpp"
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kStretch = 4096;  // operations: short enough for a turn

std::span<const Operation> stretch_of(std::span<const Operation> list, std::size_t index, std::size_t count) {
  const std::size_t begin = list.size() * index / count;
  return list.subspan(begin, list.size() * (index + 1) / count - begin);
}

// A stretch answers for the order of its pops, and the last for which entries came out at all.
Answer answer_of(detail::Pops pops, bool last) { return pops.order + (last ? pops.entries : 0); }

Json header_for(std::string_view problem, const Operations& operations, Instances& instances) {
  const auto shared =
      std::make_shared<SharedBytes>(std::initializer_list{std::as_bytes(std::span(operations.list))});
  instances.shared = shared;
  const auto length = static_cast<double>(operations.list.size());
  const double pushes = static_cast<double>(operations.pushes) / length;
  return {{"problem", problem},
          {"shared", shared->path()},
          {"operations", operations.list.size()},
          {"stretches", instances.answers.size()},
          {"demands", demands_json(operations.demands)},
          {"counts",
           {{"pushes", pushes},
            {"pops", pushes},
            {"decreases", static_cast<double>(operations.decreases) / length},
            {"peak_queue", operations.peak}}}};
}

class LoadedOperations final : public LoadedWorkload {
 public:
  LoadedOperations(const Kernel& kernel, const Json& header, const Connection& connection)
      : queue_(queue_of(kernel)),
        connection_(connection),
        bounds_(bounds_for(kernel, header.at("demands"))),
        counts_(header.at("counts").get<Counts>()),
        stretches_(header.at("stretches")),
        mapped_(header.at("shared")),
        list_(mapped_.take<Operation>(header.at("operations"))),
        decreases_(counts_["decreases"] > 0) {}

  std::size_t slots() const override { return stretches_; }

  // The slots come in order. The first makes the queue, and the last destroys it.
  Answer solve(std::size_t slot, int /*thread*/) override {
    if (slot == 0) replay_ = queue_->make_replay(bounds_, decreases_);
    pops_ = replay_->run(stretch_of(list_, slot, stretches_), {0, slot == 0 ? 0 : pops_.entries});
    if (slot + 1 == stretches_) replay_.reset();
    return answer_of(pops_, slot + 1 == stretches_);
  }

  // Of the whole list, whichever stretch is asked for.
  Answer audit(std::size_t /*slot*/) override {
    if (const auto fault = hold_to_model(*queue_, bounds_, list_, connection_.still_alive))
      throw KernelFault(KernelFault::How::kWrong, *fault);
    return 0;
  }

  Counts counts() override { return counts_; }

 private:
  const QueueMethod* queue_;
  const Connection& connection_;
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

Instances audited_list(const Operations& operations) {
  Instances instances{.answers = {0}, .most_units = static_cast<double>(operations.peak)};
  instances.header = std::make_shared<Json>(header_for("queue", operations, instances));
  return instances;
}

Instances timed_list(std::string_view problem, const Operations& operations) {
  const std::size_t length = operations.list.size();
  const std::size_t count = (length + kStretch - 1) / kStretch;
  Instances instances{.mean_units = static_cast<double>(length) / static_cast<double>(count),
                      .most_units = kStretch,
                      .style = {"operation", "op", true, true},
                      .explain = [length, count](std::size_t index, Answer) {
                        return fmt::format("gave a wrong answer by operation {}",
                                           length * (index + 1) / count);
                      }};
  detail::Pops pops;
  for (std::size_t index = 0; index < count; ++index) {
    pops.order = 0;
    for (const Operation operation : stretch_of(operations.list, index, count)) {
      if (operation.kind == Operation::kPop) pops.add(operation.entry());
    }
    instances.answers.push_back(answer_of(pops, index + 1 == count));
  }
  instances.header = std::make_shared<Json>(header_for(problem, operations, instances));
  return instances;
}

std::unique_ptr<LoadedWorkload> load_operations(const Kernel& kernel, const Json& header,
                                                Connection& connection) {
  return std::make_unique<LoadedOperations>(kernel, header, connection);
}

std::optional<std::string> why_no_queue(const Kernel& kernel) {
  if (queue_of(kernel) != nullptr) return std::nullopt;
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
    reason = why_beyond(queue_of(kernel)->limits, demands.at(2), bounds.largest_step, demands.at(3));
  if (reason) throw Declined("{}", *reason);
  return bounds;
}

}  // namespace gridbench
