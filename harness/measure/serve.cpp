#include "measure/serve.hpp"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <limits>
#include <system_error>

#include "gridbench/detail/placement.hpp"
#include "measure/pauses.hpp"
#include "measure/simulation.hpp"
#include "measure/timer.hpp"
#include "measure/worker_process.hpp"
#include "process/code_pages.hpp"
#include "process/meter.hpp"
#include "simd/targets.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "workloads/kinds.hpp"

// Null unless the program is built with LeakSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): its name
extern "C" __attribute__((weak)) int __lsan_do_recoverable_leak_check();

namespace gridbench {
namespace {

// Keeps the real standard output for replies, and sends whatever a kernel prints to standard error.
class Replies {
 public:
  Replies() : file_(fdopen(dup(STDOUT_FILENO), "w")) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    if_threads_cannot_start(fileno(file_),
                            R"({"error": "cannot start the threads; ask for fewer with --threads"})"
                            "\n");
  }

  void send(const Json& reply) {
    std::fputs(json_text(reply, -1).c_str(), file_);
    std::fflush(file_);
    silence_ = Stopwatch();
  }

  void beat() {
    constexpr double kHeartbeatSeconds = 0.005;
    if (silence_.seconds() >= kHeartbeatSeconds) send({{"alive", true}});
  }

 private:
  std::FILE* file_;
  Stopwatch silence_;
};

std::optional<Json> next_request() {
  std::string line;
  if (!std::getline(std::cin, line)) return std::nullopt;
  return Json::parse(line);
}

void read_bytes(std::span<std::byte> space) {
  if (std::fread(space.data(), 1, space.size(), stdin) != space.size()) throw Error("the request ends early");
}

Json leak_report() {
  if (__lsan_do_recoverable_leak_check == nullptr || __lsan_do_recoverable_leak_check() == 0)
    return Json::object();
  return {{"wrong", "LeakSanitizer found a memory leak; its report is on standard error"}};
}

class Session {
 public:
  Session(Kernels table, Json load, Replies& replies)
      : load_(std::move(load)),
        kernel_(find_kernel(table, load_.at("kernel").get<std::string>())),
        connection_{load_.value("threads", 1), read_bytes, [&replies] { replies.beat(); }} {
    force_vector_target(load_.at("vector_target").get<std::string>());
  }

  Json get_ready() { return load(load_); }

  Json answer(const Json& request) {
    detail::placement = request.value("placement", 0U) % detail::kPlacements;
    if (request.contains("first"))
      return take_turn(request["first"], request.at("count"), request.contains("marked"));
    if (request.contains("audit")) return audit(request["audit"], request.contains("timed"));
    if (request.contains("memory")) return watch_memory(request.at("count"));
    if (request.contains("steps")) return time_steps(request.at("count"), request["steps"]);
    if (request.contains("reload")) return load(request["reload"]);
    if (request.contains("prime")) return {{"primed", workload_->prime()}};
    if (request.contains("move_code")) {
      move_code_to_fresh_pages();
      return Json::object();
    }
    if (request.contains("leaks")) return leak_report();
    if (request.contains("preparation")) return {{"preparation", workload_->preparation()}};
    if (request.contains("counts")) return {{"counts", workload_->counts()}};
    throw Error("unknown request");
  }

 private:
  Json load(const Json& header) {
    workload_.reset();
    workload_ = find_kind(header.at("problem").get<std::string>()).load(kernel_, header, connection_);
    return {{"ready", true}, {"build", build_of(kernel_).json()}};
  }

  Json take_turn(std::size_t first, std::size_t count, bool marked) {
    std::vector<Answer> answers(count);
    const std::size_t slots = workload_->slots();
    const int threads = connection_.threads;
    const auto solve_all = [&] {
      if (threads == 1) {
        for (std::size_t index = 0; index < count; ++index)
          answers[index] = workload_->solve((first + index) % slots, 0);
        return;
      }
      // A batch holds no slot twice, and is shared evenly.
      const std::size_t batch = slots / threads * threads;
      for (std::size_t done = 0; done < count; done += batch) {
        parallel_for(std::min(batch, count - done), threads, [&](std::size_t index, int thread) {
          answers[done + index] = workload_->solve((first + done + index) % slots, thread);
        });
      }
    };
    if (marked) {
      run_between_marks(solve_all);
      return {{"answers", answers}};
    }
    const Usage before = usage_of(getpid());
    const long naps = naps_so_far();
    const Elapsed elapsed = time_once(solve_all);
    const bool slept = naps_so_far() != naps;
    const Reading reading = reading_of(elapsed.wall, elapsed.cpu, usage_of(getpid()) - before);
    return {{"seconds", reading.wall},
            {"answers", answers},
            {"off_cpu_seconds", reading.wall - reading.cpu},
            {"waited_seconds", reading.wall - reading.own},
            {"threaded", reading.threaded},
            {"slept", slept}};
  }

  Json watch_memory(std::size_t count) {
    std::vector<Answer> answers(count);
    const auto solve_all = [&] {
      for (std::size_t slot = 0; slot < answers.size(); ++slot) answers[slot] = workload_->solve(slot, 0);
    };
    const std::optional<MemoryUse> use = memory_use_of(solve_all);
    if (use)
      return {{"answers", answers}, {"allocations", use->allocations}, {"peak_bytes", use->peak_bytes}};
    solve_all();
    return {{"answers", answers}};
  }

  Json time_steps(std::size_t count, double units) {
    constexpr double kBytesForEach = 32;
    std::vector<Answer> answers(count);
    std::vector<double> seconds;
    fault_in_memory(static_cast<std::size_t>(std::min(kBytesForEach * units, 1e9)));
    for (std::size_t slot = 0; slot < answers.size(); ++slot)
      answers[slot] = workload_->solve_in_steps(slot, seconds);
    return {{"answers", answers}, {"seconds", seconds}};
  }

  Json audit(std::size_t slot, bool timed) {
    if (!timed) return {{"answer", workload_->audit(slot)}};
    Answer answer = 0;
    const Elapsed elapsed = time_once([&] { answer = workload_->audit(slot); });
    return {{"answer", answer}, {"cpu_seconds", elapsed.cpu}};
  }

  Json load_;
  const Kernel& kernel_;
  Connection connection_;
  std::unique_ptr<LoadedWorkload> workload_;
};

// Our own errors and a want of memory or threads are no finding. Anything else that is thrown is the
// kernel's.
Json reply_of(const std::function<Json()>& work) try { return work(); } catch (const Declined& reason) {
  return {{"declined", reason.what()}};
} catch (const KernelFault& fault) {
  return {{"wrong", fault.what()}};
} catch (const Error& error) {
  return {{"error", error.what()}};
} catch (const std::bad_alloc&) {
  return {{"error", "out of memory"}};
} catch (const std::system_error& error) {
  const bool no_thread = error.code() == std::errc::resource_unavailable_try_again;
  return no_thread ? Json{{"error", fmt::format("cannot start the threads: {}", error.what())}}
                   : Json{{"threw", error.what()}};
} catch (const std::exception& error) {
  return {{"threw", error.what()}};
} catch (...) {
  return {{"threw", "of an unknown type"}};
}

}  // namespace

void serve_as_worker(Kernels table) {
  live_as_a_child();
  limit_default_threads();
  unbind_from_openmp_place();
  Replies replies;
  Json hello{{"gridbench_worker", kWorkerProtocol}, {"revision", kWorkerRevision}};
  for (const Kind& kind : kinds()) hello["workloads"].push_back(kind.name);
  replies.send(hello);
  const auto load = next_request();
  if (!load) return;
  std::optional<Session> session;
  const Json ready = reply_of([&] { return session.emplace(table, *load, replies).get_ready(); });
  replies.send(ready);
  if (!session || !ready.contains("ready")) {
    // The rest of the request may still be on its way, and its sender would take our exit for a crash.
    std::cin.ignore(std::numeric_limits<std::streamsize>::max());
    return;
  }
  while (const auto request = next_request())
    replies.send(reply_of([&] { return session->answer(*request); }));
}

}  // namespace gridbench
