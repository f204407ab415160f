#include "measure/serve.hpp"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <limits>
#include <system_error>

#include "kernel_table.hpp"
#include "measure/simulation.hpp"
#include "measure/timer.hpp"
#include "measure/worker_process.hpp"
#include "simd/targets.hpp"
#include "support/json.hpp"
#include "support/parallel.hpp"
#include "workloads/grids.hpp"
#include "workloads/kinds.hpp"
#include "workloads/queue_model.hpp"
#include "workloads/queues.hpp"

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
  }

 private:
  std::FILE* file_;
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
        threads_(load_.value("threads", 1)),
        replies_(replies) {
    force_vector_target(load_.at("vector_target").get<std::string>());
  }

  Json get_ready() { return load(load_); }

  Json answer(const Json& request) {
    if (request.contains("first"))
      return take_turn(request["first"], request.at("count"), request.contains("marked"));
    if (request.contains("solve"))
      return solve(read_grid(request["solve"], read_bytes), request.contains("timed"));
    if (request.contains("operations")) return exercise_queue(request);
    if (request.contains("audit")) return {{"answer", workload_->audit(request["audit"])}};
    if (request.contains("reload")) return load(request["reload"]);
    if (request.contains("prime")) return {{"primed", workload_->prime()}};
    if (request.contains("leaks")) return leak_report();
    if (request.contains("counts")) return {{"counts", workload_->counts()}};
    throw Error("unknown request");
  }

 private:
  Json load(const Json& header) {
    const WorkloadKind* const kind = kind_named(header.at("problem").get<std::string>());
    workload_ =
        kind != nullptr ? kind->load(kernel_, header) : load_grids(kernel_, header, read_bytes, threads_);
    return {{"ready", true}, {"build", build_of(kernel_).json()}};
  }

  Json take_turn(std::size_t first, std::size_t count, bool marked) {
    std::vector<Answer> answers(count);
    const std::size_t slots = workload_->slots();
    const auto solve_all = [&] {
      if (threads_ == 1) {
        for (std::size_t index = 0; index < count; ++index)
          answers[index] = workload_->solve((first + index) % slots, 0);
        return;
      }
      // A batch holds no slot twice, and is shared evenly.
      const std::size_t batch = slots / threads_ * threads_;
      for (std::size_t done = 0; done < count; done += batch) {
        parallel_for(std::min(batch, count - done), threads_, [&](std::size_t index, int thread) {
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

  // One solver is kept from grid to grid, as in real use.
  Json solve(const Grid& grid, bool timed) {
    const Problem problem = find_problem(load_.at("problem").get<std::string>()).rules;
    if (const auto reason = why_declined(kernel_, problem, grid)) throw Declined("{}", *reason);
    if (!solver_) solver_ = kernel_.make_solver(problem);
    Distance answer = 0;
    const auto solve_it = [&] { answer = solver_(grid); };
    if (!timed) {
      solve_it();
      return {{"answer", answer}};
    }
    const Elapsed elapsed = time_once(solve_it);
    return {{"answer", answer}, {"cpu_seconds", elapsed.cpu}};
  }

  Json exercise_queue(const Json& request) {
    std::vector<Operation> operations(request["operations"].get<std::size_t>());
    read_bytes(std::as_writable_bytes(std::span(operations)));
    constexpr double kHeartbeatSeconds = 0.005;
    Stopwatch silence;
    const auto still_alive = [&] {
      if (silence.seconds() < kHeartbeatSeconds) return;
      replies_.send({{"alive", true}});
      silence = Stopwatch();
    };
    const auto fault =
        hold_to_model(hooks_of(kernel_), bounds_for(kernel_, request.at("demands")), operations, still_alive);
    return fault ? Json{{"wrong", *fault}} : Json::object();
  }

  Json load_;
  const Kernel& kernel_;
  int threads_;
  Replies& replies_;
  std::unique_ptr<LoadedWorkload> workload_;
  Solver solver_;
};

// Our own errors and a want of memory or threads are no finding. Anything else that is thrown is the
// kernel's.
Json reply_of(const std::function<Json()>& work) try { return work(); } catch (const Declined& reason) {
  return {{"declined", reason.what()}};
} catch (const WrongAnswer& fault) {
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
  Replies replies;
  Json hello{{"gridbench_worker", kWorkerProtocol}};
  for (const WorkloadKind& kind : workload_kinds()) hello["workloads"].push_back(kind.name);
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
