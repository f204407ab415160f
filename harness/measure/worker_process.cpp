#include "measure/worker_process.hpp"

#include <unistd.h>

#include <algorithm>

#include "measure/core_probe.hpp"
#include "measure/timer.hpp"
#include "simd/targets.hpp"
#include "support/json.hpp"
#include "support/lists.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

std::vector<std::string> command_of(const Side& side) {
  std::vector<std::string> command = side.wrapper;
  command.insert(command.end(), {side.program, "worker"});
  return command;
}

KernelFault fault_of(const Child::Lost& lost) {
  if (lost.hung) return {KernelFault::How::kHung, "hung: it " + lost.ending};
  return {KernelFault::How::kCrashed, "crashed or died: it " + lost.ending};
}

}  // namespace

WorkerProcess::WorkerProcess(Side side, const Instances& instances, double timeout_seconds)
    : side_(std::move(side)),
      instances_(instances),
      timeout_seconds_(timeout_seconds),
      child_(command_of(side_), 0, steers_the_timer, side_.variables) {
  greet();
  Json header = *instances.header;
  // The first release lists no workloads, and the second leaves out those that the first has.
  if ((!header.contains("grids") && !contains(kinds_, header.at("problem").get<std::string>())) ||
      header.value("least_revision", 1) > revision_)
    throw Declined("its release of gridbench has no such workload");
  header.update({{"kernel", side_.kernel}, {"vector_target", vector_target()}, {"threads", side_.threads}});
  const Json ready =
      ask(header, instances.bytes, instances.all_units() * side_.threads + instances.loading_units);
  if (ready.contains("build")) build_ = KernelBuild::from(ready["build"]);
}

void WorkerProcess::reload() {
  ask({{"reload", *instances_.header}}, instances_.bytes, instances_.most_units + instances_.loading_units);
}

void WorkerProcess::audit(std::size_t instance) {
  const Answer answer = ask({{"audit", instance}}, "", instances_.most_units).at("answer");
  if (answer != instances_.answers[instance])
    throw KernelFault(KernelFault::How::kWrong, explained(instance, answer));
}

void WorkerProcess::greet() {
  constexpr double kLeastSeconds = 5;  // to start: a short time-out is meant for the kernel
  constexpr int kMostLines = 10'000;
  std::string first_words;
  try {
    // A user's main may print before it calls run().
    for (int lines = 0; lines < kMostLines; ++lines) {
      const std::string line = child_.receive_line(std::max(timeout_seconds_, kLeastSeconds));
      const std::size_t start = line.rfind('{', line.find("\"gridbench_worker\""));
      const Json hello = Json::parse(line.substr(std::min(start, line.size())), nullptr, false);
      if (first_words.empty()) first_words = excerpt(line, 60);
      if (!hello.contains("gridbench_worker")) continue;
      kinds_ = hello.value("workloads", kinds_);
      revision_ = hello.value("revision", 1);
      if (hello["gridbench_worker"] == kWorkerProtocol) return;
      throw Error(
          "{} speaks worker protocol version {}, and this build speaks {}; build both against one gridbench",
          side_.program, hello["gridbench_worker"].dump(), kWorkerProtocol);
    }
  } catch (const Child::Lost& lost) {
    if (first_words.empty())
      throw Error("the worker {} {} before its greeting; is it a gridbench program?", side_.program,
                  lost.ending);
  }
  throw Error("{} does not speak gridbench's worker protocol: it said '{}'", side_.program, first_words);
}

Reading WorkerProcess::solve(std::size_t count) {
  request_solves(count, false);
  return finish_solves();
}

std::optional<Reading> WorkerProcess::run_slice(double seconds) try {
  const bool begun = slicer_.has_value();
  Slicer& slicer = slicer_ ? *slicer_ : slicer_.emplace(child_);
  if (!begun) request_solves(count_, false);
  const bool replied = slicer.run(seconds, patience_seconds_);
  cpu_seconds_ = std::max(cpu_seconds_, slicer.usage().running);
  return replied ? std::optional(finish_solves()) : std::nullopt;
} catch (const Child::Lost& lost) {
  throw with_input(fault_of(lost));
}

void WorkerProcess::solve_marked(std::size_t count) try {
  request_solves(count, true);
  verify(receive());
} catch (const Json::exception&) {
  throw protocol_error();
}

void WorkerProcess::require_this_revision() const {
  if (revision_ < kWorkerRevision)
    throw Unmeasurable("{} is built with a release of gridbench that cannot measure it", side_.program);
}

Counts WorkerProcess::preparation() {
  require_this_revision();
  return ask({{"preparation", true}}, "", 0).at("preparation").get<Counts>();
}

Json WorkerProcess::observe_pass(const char* what) try {
  require_this_revision();
  count_ = instances_.in_a_pass();
  Json reply = ask({{what, instances_.all_units()}, {"count", count_}}, "",
                   instances_.most_units * static_cast<double>(count_));
  verify(reply);
  return reply;
} catch (const Json::exception&) {
  throw protocol_error();
}

void WorkerProcess::begin_sample(std::size_t number) {
  constexpr std::size_t kStride = 7919;  // a prime, so that samples start far apart and reach every part
  if (instances_.parts > 1) next_ = number * kStride % instances_.parts * instances_.in_a_pass();
  turn_ = number;
}

void WorkerProcess::move_code() {
  const bool sanitized = build_.switches.find("-fsanitize") != std::string::npos;
  if (revision_ < kWorkerRevision || sanitized) return;
  send({{"move_code", true}}, "", instances_.most_units);
  moving_code_ = true;
}

bool WorkerProcess::prime() {
  return ask({{"prime", true}}, "", instances_.most_units * side_.threads).at("primed");
}

void WorkerProcess::confine_to(std::span<const int> cpus) { confine(child_.pid(), cpus); }

void WorkerProcess::begin_counting() { send({{"counts", true}}, "", 2 * instances_.all_units()); }

Counts WorkerProcess::counts() { return receive().at("counts").get<Counts>(); }

Json WorkerProcess::ask(const Json& request, std::string_view bytes, double units) {
  send(request, bytes, units);
  return receive();
}

void WorkerProcess::send(const Json& request, std::string_view bytes, double units) try {
  if (std::exchange(moving_code_, false)) receive();
  patience_seconds_ = timeout_seconds_ * (1 + units / 1e6);
  child_.resume();
  child_.send(json_text(request, -1), patience_seconds_);
  child_.send(bytes, patience_seconds_);
} catch (const Child::Lost& lost) {
  throw fault_of(lost);
}

Json WorkerProcess::receive() try {
  Json reply;
  do {
    reply = Json::parse(child_.receive_line(patience_seconds_), nullptr, false);
  } while (reply.contains("alive"));
  cpu_seconds_ = std::max(cpu_seconds_, cpu_seconds_of(child_.pid()));
  if (!reply.is_object()) throw protocol_error();
  const auto text = [&](const char* key) { return reply[key].get<std::string>(); };
  if (reply.contains("error"))
    throw Error("the worker for {} in {}: {}", side_.kernel, side_.program, text("error"));
  if (reply.contains("declined")) throw Declined("{}", text("declined"));
  if (reply.contains("threw"))
    throw KernelFault(KernelFault::How::kCrashed, "threw an exception: " + text("threw"));
  if (reply.contains("wrong")) throw KernelFault(KernelFault::How::kWrong, text("wrong"));
  return reply;
} catch (const Json::type_error&) {
  throw protocol_error();
} catch (const Child::Lost& lost) {
  throw fault_of(lost);
}

void WorkerProcess::request_solves(std::size_t count, bool marked) {
  count_ = count;
  if (build_.compiler.empty()) usage_before_ = usage_of(child_.pid());
  Json request{{"first", next_}, {"count", count}, {"placement", turn_++}};
  if (marked) request["marked"] = true;
  send(request, "", instances_.most_units * static_cast<double>(count));
}

Reading WorkerProcess::finish_solves() try {
  const Json reply = receive();
  Reading reading = reading_from(reply);
  verify(reply);
  if (slicer_) {
    reading.unsliceable = slicer_->found_asleep();
    if (slicer_->stops() > 0 || !reading.unsliceable) {
      // Its own wall clock went on while it was stopped, and it took each stop for a nap.
      reading.wall = slicer_->wall_seconds();
      reading.own = reading.cpu + slicer_->asleep_seconds();
      reading.slept = slicer_->asleep_seconds() > 0;
    }
    slicer_.reset();
  }

  // Behind a script that does not exec, the process that we watch does none of the work. If we stopped the
  // one that does, it might outlive us.
  reported_seconds_ += reading.threaded || reply.contains("slept") ? reading.cpu : reading.own;
  const bool hidden = reported_seconds_ > 4 * cpu_seconds_of(child_.pid());
  cpu_seconds_ = std::max(cpu_seconds_, reported_seconds_);
  if (reading.threaded) reading.threads = std::max(2, activity_of(child_.pid()).threads);
  // Idle OpenMP threads spin for milliseconds, which would fall on the next worker's turn.
  if (reading.threaded && !hidden) child_.pause();
  reading.threaded |= hidden && !reply.contains("slept");
  return reading;
} catch (const Json::exception&) {
  throw protocol_error();
} catch (const KernelFault& fault) {
  throw with_input(fault);
}

KernelFault WorkerProcess::with_input(const KernelFault& fault) const {
  if (count_ > 1 || fault.how == KernelFault::How::kWrong) return fault;
  return {fault.how, fmt::format("{}, on input {}", fault.what(), next_ + 1)};
}

Reading WorkerProcess::reading_from(const Json& reply) {
  const double wall = std::max(reply.at("seconds").get<double>(), kLeastReadingSeconds);
  if (reply["seconds"] < 0) throw protocol_error();
  if (reply.contains("waited_seconds")) {
    const auto less = [&](const char* key) {
      return std::max(wall - reply.at(key).get<double>(), kLeastReadingSeconds);
    };
    return {wall, less("off_cpu_seconds"), less("waited_seconds"), reply.at("threaded"), reply.at("slept")};
  }
  // The first release's worker gives only the wall clock, so the rest is read from outside.
  const Usage outside = usage_of(child_.pid()) - usage_before_;
  Reading reading = reading_of(wall, std::max(outside.running, kLeastReadingSeconds), outside);
  reading.own = std::max(reading.own, kLeastReadingSeconds);
  return reading;
}

void WorkerProcess::verify(const Json& reply) {
  const auto answers = reply.at("answers").get<std::vector<Answer>>();
  if (answers.size() != count_) throw protocol_error();
  const std::vector<Answer>& right = instances_.answers;
  for (const Answer answer : answers) {
    const std::size_t instance = std::exchange(next_, (next_ + 1) % right.size());
    if (answer == right[instance]) continue;
    std::string cause = explained(instance, answer);
    try {
      // Another program's audit may be of another release.
      if (instances_.style.checksums && side_.program == own_executable())
        ask({{"audit", instance}}, "", instances_.all_units());
    } catch (const KernelFault& fault) {
      cause += fmt::format(": {}", fault.what());
    }
    throw KernelFault(KernelFault::How::kWrong, cause);
  }
}

std::string WorkerProcess::explained(std::size_t instance, Answer got) const {
  if (instances_.explain) return instances_.explain(instance, got);
  return fmt::format("gave a wrong answer on input {}: expected {}, got {}", instance + 1,
                     instances_.answers[instance], got);
}

Error WorkerProcess::protocol_error() const {
  return Error("the worker {} broke the protocol", side_.program);
}

Machine this_machine(const Instances& instances, double timeout_seconds) {
  const std::vector<int> cpus = allowed_cpus();
  return {[&instances, timeout_seconds](const Side& side) {
            return std::make_unique<WorkerProcess>(side, instances, timeout_seconds);
          },
          [clock = Stopwatch()] { return clock.seconds(); },
          [cpus] { return busy_seconds(cpus) - cpu_seconds_of(getpid()); },
          times_continued,
          [](std::span<const int> some) { confine(0, some); },
          probe_core,
          cpus,
          within_quota(static_cast<int>(cpus.size()))};
}

}  // namespace gridbench
