// A workload: named instances with their right answers. The measuring engine knows nothing else of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "gridbench/kernel.hpp"
#include "operation_list.hpp"
#include "support/error.hpp"
#include "support/json_fwd.hpp"

namespace gridbench {

using Answer = std::uint64_t;

struct InstanceStyle {
  std::string_view noun = "grid";
  std::string_view unit = "cell";  // of the work in one
  bool checksums = false;          // the answers mean nothing to a reader
  bool one_list = false;           // they are stretches of one list of operations, to be taken in order
};

// What a worker is sent, and what it must give back.
struct Instances {
  std::shared_ptr<const Json> header{};  // names the problem, and says how to read the bytes
  std::string bytes{};
  std::shared_ptr<const void> shared{};  // memory that the header names, for as long as it is needed
  std::vector<Answer> answers{};
  double mean_units = 0;
  double most_units = 0;
  InstanceStyle style{};
  std::string sampled{};  // such as "20 of 8010 queries", in place of the extent

  double all_units() const { return mean_units * static_cast<double>(answers.size()); }
  std::string extent() const;  // such as "32 grids"
};

struct FamilyName {
  std::string_view name;
  std::string_view purpose;
};

struct WorkloadName {
  std::string problem;
  std::string family;
  std::string size;

  std::string text() const { return problem + "/" + family + "/" + size; }
  Json json() const;  // `problem`, `family` and `size`, which is a number where it can be
  bool operator==(const WorkloadName&) const = default;
};

struct MapCase;

struct Workload {
  WorkloadName name;
  std::function<Instances()> make;

  // Why a kernel can take none of it, where that is known without running the kernel.
  std::function<std::optional<std::string>(const Kernel&)> rules_out;

  // Where one is set, `check` tries these and not the instances, since it can shrink them.
  std::function<std::vector<Operations>()> lists{};
  std::function<std::vector<Grid>()> grids{};
  std::function<std::shared_ptr<const MapCase>()> routes{};

  bool operator==(const Workload& other) const { return name == other.name; }
};

// The kernel does not take this work; the message is its reason.
struct Declined : Error {
  using Error::Error;
};

// Inside a worker: the kernel gave something that no right answer looks like.
struct WrongAnswer : Error {
  using Error::Error;
};

using Counts = std::map<std::string, double>;

// Inside a worker: a kernel made ready for the instances, so that what solve() does is what gets timed.
class LoadedWorkload {
 public:
  virtual ~LoadedWorkload() = default;

  // The instances, in as many whole copies as give every thread its own.
  virtual std::size_t slots() const = 0;

  // No two threads may be at one slot.
  virtual Answer solve(std::size_t slot, int thread) = 0;

  // Has the kernel make the buffers that it keeps, in less time than a solve would take. False if it cannot.
  virtual bool prime() { return false; }

  // Never timed. It also has the kernel show its work, where there is any to show, and may throw WrongAnswer.
  virtual Answer audit(std::size_t slot) { return solve(slot, 0); }

  // From a run of its own; empty where there is nothing to count.
  virtual Counts counts() { return {}; }
};

// Fills the space with the next of the instances' bytes.
using ReadBytes = std::function<void(std::span<std::byte> space)>;

}  // namespace gridbench
