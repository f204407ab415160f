// What every kind of workload offers, and turning a selection into workloads.
#pragma once

#include <deque>
#include <filesystem>

#include "workloads/case.hpp"

namespace gridbench {

struct FamilyName {
  std::string_view name;
  std::string_view purpose;
};

// What was measured of one kernel.
struct Timing {
  double seconds;  // for an instance
  const Counts& counts;
  bool is_baseline;
};

// A column of `bench`, and a key of its JSON. One that is among the counts is in `compare` and `profile` too.
struct Figure {
  const char* key;
  const char* title;
  std::optional<double> value;
  std::string text{};
  const char* table = nullptr;  // the title of one of its own, for a time
};

inline constexpr const char* kPeakBytes = "peak_bytes";
inline constexpr const char* kPrepareSeconds = "prepare_seconds";
inline constexpr const char* kPreparedBytes = "prepared_bytes";

// A row of the table, under the name that users give as --problem. It is drawn, or read from a file, or both.
struct Kind {
  std::string_view name;
  std::string_view description;
  std::string_view noun;  // for one of its inputs
  Ruling rules_out;
  std::string_view baseline;  // the kernel that `profile` sets beside the others

  // Inside a worker. The header is that of the instances. It may throw Declined.
  std::unique_ptr<LoadedWorkload> (*load)(const Kernel&, const Json& header, Connection&);

  std::vector<std::string> keys{};  // the types of key that it has, if there is a choice; the usual one first

  std::function<Workload(const WorkloadName&, std::size_t size, std::uint64_t seed, const InputFile& reading)>
      draw{};
  std::vector<FamilyName> families{};
  std::vector<std::size_t> usual_sizes{};  // without any, each command has its own
  std::size_t largest_size = 0;

  // A workload for each of the problems, which all have this reader.
  std::vector<Workload> (*read)(const InputFile&, const std::vector<std::string>& problems,
                                std::uint64_t seed) = nullptr;
  std::vector<std::string> (*also_reads)(const InputFile&) = nullptr;  // files that the input names
  std::vector<std::string> companions{};  // extensions of a folder's files that are no inputs

  // What `check` tries besides the workloads; and another kind, whose stages it runs with these.
  std::function<std::vector<Stage>(const CheckEffort&)> stages{};
  std::string_view checked_with{};
  std::string (*coverage)(const Kernel&, const Coverage&) = nullptr;  // lines that say how strong a pass was

  bool usual = false;             // it is selected where no problem is named
  bool threaded = false;          // its instances may be shared among threads
  bool shows_memory = false;      // `bench` adds kPeakBytes to each kernel's counts
  bool draws_on_request = false;  // only if a family or a size is given
  bool prepares = false;          // a kernel gets ready for its instances first, and that is measured apart
  bool summed = false;            // `bench` adds a summary over its workloads

  // What it adds to results. With figures, every kernel is asked for its counts.
  std::vector<Figure> (*figures)(const Timing& own, const Timing& baseline) = nullptr;
  std::string (*remark)(const Counts& base, const Counts& candidate) = nullptr;
  const char* extent_key = nullptr;  // under which a ranking says how many instances it had
};

const std::deque<Kind>& kinds();

// Those of the kind's figures that are among the counts.
std::vector<Figure> counted_figures(const Kind& kind, const Counts& counts);

// Before `run`, since the workers need it too.
void add_kind(Kind kind);

// Throws if the problem is unknown.
const Kind& find_kind(std::string_view problem);

bool draws_for(const Kind& kind, const Selection& selection);

// Throws if a problem or family is unknown, or a size is too large for all of the problems.
void require_known_names(const Selection& selection);

// Every combination, by size, problem and family. What the selection leaves out is `usual`'s, as far as that
// suits the kind, and otherwise the kind's own. With inputs, there is a workload for each file and problem.
std::vector<Workload> select_workloads(const Selection& selection, const Selection& usual,
                                       std::uint64_t seed);

// The inputs' files, and any that those name.
std::vector<std::string> files_read(const Selection& selection);

// The file's name, as a workload's family.
std::string family_for(const std::filesystem::path& file);

// Throws, with the kernel's reason, if it is ruled out of them all.
void require_serves_one(const Kernel& kernel, const std::vector<Workload>& workloads);

}  // namespace gridbench
