// A fresh process that holds one kernel: `PROGRAM worker`, from this build or another. It is the only place
// where check, bench, compare and profile run a kernel. docs/formats.md has the protocol, which every release
// speaks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "measure/worker.hpp"
#include "process/child.hpp"
#include "process/slicer.hpp"

namespace gridbench {

inline constexpr int kWorkerProtocol = 1;
inline constexpr int kWorkerRevision = 3;  // of what may be asked within that protocol
inline constexpr double kDefaultTimeoutSeconds = 10;

// A metric cannot be had of this side; the message says why, as a clause.
struct Unmeasurable : Error {
  using Error::Error;
};

class WorkerProcess final : public Worker {
 public:
  // Starts the process and loads the instances, which must outlive it. Throws an Error if it is no worker.
  WorkerProcess(Side side, const Instances& instances, double timeout_seconds);

  Reading solve(std::size_t count) override;
  void begin(std::size_t count) override { count_ = count; }
  std::optional<Reading> run_slice(double seconds) override;
  void begin_sample(std::size_t number) override;
  void move_code() override;
  bool prime() override;
  double cpu_seconds() const override { return cpu_seconds_; }
  void confine_to(std::span<const int> cpus) override;
  void begin_counting() override;
  Counts counts() override;
  KernelBuild build() const override { return build_; }

  // Loads the instances again, after the caller has changed them.
  void reload();

  // As LoadedWorkload::audit(), and holds the answer to the right one.
  void audit(std::size_t instance);

  // Solves between the marks that Valgrind counts by.
  void solve_marked(std::size_t count);

  // Makes one pass, watching its "memory" or its "steps". It may throw Unmeasurable.
  Json observe_pass(const char* what);

  // As LoadedWorkload::preparation(). It may throw Unmeasurable.
  Counts preparation();

  // Any other request. `units` is the work that it asks for.
  Json ask(const Json& request, std::string_view bytes, double units);

 private:
  void greet();
  void require_this_revision() const;
  void send(const Json& request, std::string_view bytes, double units);
  Json receive();
  void request_solves(std::size_t count, bool marked);
  Reading finish_solves();
  KernelFault with_input(const KernelFault& fault) const;
  void verify(const Json& reply);
  std::string explained(std::size_t instance, Answer got) const;
  Reading reading_from(const Json& reply);
  Error protocol_error() const;

  Side side_;
  const Instances& instances_;
  double timeout_seconds_;
  Child child_;
  std::vector<std::string> kinds_;  // of workload, that its release has
  int revision_ = 1;
  KernelBuild build_;
  std::size_t next_ = 0;  // instance
  std::size_t turn_ = 0;
  double cpu_seconds_ = 0;
  double reported_seconds_ = 0;

  // Of the request under way.
  bool moving_code_ = false;
  double patience_seconds_ = 0;
  std::size_t count_ = 0;
  Usage usage_before_;
  std::optional<Slicer> slicer_;
};

// Real workers and the real clock. The instances must outlive it.
Machine this_machine(const Instances& instances, double timeout_seconds);

}  // namespace gridbench
