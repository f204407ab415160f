#include "measure/simulation.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <unordered_map>

#include "simd/targets.hpp"
#include "support/files.hpp"

namespace {
volatile int last_mark = 0;
}

// Callgrind finds these by name.
extern "C" __attribute__((noinline)) void gridbench_start_counting() { last_mark = 1; }
extern "C" __attribute__((noinline)) void gridbench_stop_counting() { last_mark = 2; }

namespace gridbench {
namespace {

constexpr double kSlowdown = 200;
constexpr std::size_t kMarkBytes = 7'654'321;  // an allocation that shows in the log

using Words = std::vector<std::string>;

void mark_the_log() {
  void* volatile const mark = std::malloc(kMarkBytes);
  std::free(mark);
}

// Valgrind reads % in a file name as a pattern.
std::string file_flag(std::string flag, const std::filesystem::path& path) {
  for (const char letter : path.string()) flag += letter == '%' ? "%%" : std::string(1, letter);
  return flag;
}

// Valgrind says nothing when it cannot write its files, so after any failure we try that ourselves.
template <class Work>
auto in_a_folder(const Work& work) {
  const DeferInterrupts until_removed;
  const TemporaryFolder folder;
  try {
    return work(folder.path());
  } catch (const Error&) {
    std::size_t bytes = std::size_t{1} << 16U;
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) bytes += file.file_size();
    write_file(folder.path() / "counts", std::string(bytes, ' '));
    throw;
  }
}

// Runs whole passes between the marks. Returns what to divide the counts by.
double run_under_valgrind(Side side, const Words& tool, const Instances& instances, std::size_t passes,
                          bool warm, double timeout_seconds) try {
  side.wrapper = {"valgrind", "--quiet", "--command-line-only=yes", "--trace-children=yes", "--vgdb=no"};
  side.wrapper.insert(side.wrapper.end(), tool.begin(), tool.end());
  WorkerProcess worker(side, instances, timeout_seconds * kSlowdown);
  if (worker.build().compiler.empty())
    throw Error("{} is of a release that cannot count instructions", side.program);
  if (warm) worker.solve(1);
  worker.solve_marked(passes * instances.answers.size());
  return static_cast<double>(passes * (instances.style.one_list ? 1 : instances.answers.size()));
} catch (const KernelFault& fault) {
  if (fault.how == KernelFault::How::kWrong) throw;
  throw Error("under Valgrind, {} {}; Valgrind runs neither AVX-512 nor a sanitizer", side.kernel,
              fault.what());
}

Counts count_events(const Side& side, const Instances& instances, std::size_t passes, Words flags,
                    double timeout_seconds, const std::filesystem::path& folder) {
  flags.insert(
      flags.end(),
      {"--tool=callgrind", "--zero-before=gridbench_start_counting", "--dump-before=gridbench_stop_counting",
       file_flag("--log-file=", folder / "log"), file_flag("--callgrind-out-file=", folder / "out")});
  const double solves = run_under_valgrind(side, flags, instances, passes, true, timeout_seconds);
  Counts counts;
  std::istringstream names;
  std::ifstream dump(folder / "out.1");
  for (std::string line; std::getline(dump, line);) {
    if (line.starts_with("events:")) names.str(line);
    if (!line.starts_with("totals:")) continue;
    std::istringstream totals(line);
    for (std::string name, total; names >> name && totals >> total;)
      counts[name] = std::strtod(total.c_str(), nullptr) / solves;
  }
  if (counts["Ir"] == 0)
    throw Error("Valgrind counted nothing in {}; it needs the program's symbols, so do not strip it",
                side.program);
  return counts;
}

// Reads Valgrind's lines, such as "--7-- malloc(24) = 0x4A", "--7-- realloc(0x4A,48) = 0x5B" and "--7--
// free(0x5B)".
class AllocationLog {
 public:
  void read(const std::string& line) {
    const std::size_t open = line.find('(');
    if (open == std::string::npos || line.find("usable_size") != std::string::npos) return;
    const auto number_at = [&](std::size_t place) { return std::strtoull(&line[place], nullptr, 0); };
    const bool frees = line.compare(open + 1, 2, "0x") == 0;
    if (frees) {
      if (const auto block = blocks_.extract(number_at(open + 1))) live_ -= block.mapped();
    }
    const std::size_t equals = line.rfind(" = 0x");
    if (equals == std::string::npos) return;
    const std::size_t comma = line.find(',', open);
    const std::size_t named = line.find("size ", open);
    std::size_t bytes = number_at(named != std::string::npos ? named + 5 : frees ? comma + 1 : open + 1);
    if (line.find("calloc(") != std::string::npos) bytes *= number_at(comma + 1);
    if (bytes == kMarkBytes) {
      counting_ = !counting_;
      ++marks;
    } else if (counting_) {
      ++allocations;
      peak_bytes = std::max(peak_bytes, live_ += blocks_[number_at(equals + 3)] = bytes);
    }
  }

  std::size_t marks = 0;
  std::size_t allocations = 0;
  std::size_t peak_bytes = 0;

 private:
  std::unordered_map<std::uint64_t, std::size_t> blocks_;
  std::size_t live_ = 0;
  bool counting_ = false;
};

}  // namespace

void prepare_for_valgrind() {
  if (find_program("valgrind") == "valgrind") {
    throw Error(
        "this needs Valgrind, which is not on PATH. Get it with `sudo apt-get install valgrind`, or "
        "`conda install -c conda-forge valgrind`");
  }
  if (vector_target() != "avx512") return;
  if (vector_target_was_forced()) throw Error("Valgrind does not run AVX-512; choose another --target");
  force_vector_target(vector_targets().at(1));
}

double count_instructions(const Side& side, const Instances& instances, double timeout_seconds) {
  // Several passes, for the sake of costs that come only now and then.
  constexpr double kUnitsWanted = 2e6;
  const double units = instances.mean_units * static_cast<double>(instances.answers.size());
  const auto passes = static_cast<std::size_t>(std::clamp(std::round(kUnitsWanted / units), 1.0, 4.0));
  return in_a_folder([&](const auto& folder) {
    return count_events(side, instances, passes, {}, timeout_seconds, folder)["Ir"];
  });
}

Simulated simulate(const Side& side, const Instances& instances, double timeout_seconds) {
  return in_a_folder([&](const std::filesystem::path& folder) -> Simulated {
    // The same caches everywhere, so that counts from two machines compare.
    Counts events = count_events(
        side, instances, 1,
        {"--branch-sim=yes", "--cache-sim=yes", "--I1=32768,8,64", "--D1=32768,8,64", "--LL=1048576,16,64"},
        timeout_seconds, folder);
    const double solves =
        run_under_valgrind(side,
                           {"--tool=massif", "--depth=1", "--trace-malloc=yes", "--massif-out-file=/dev/null",
                            file_flag("--log-file=", folder / "log")},
                           instances, 1, false, timeout_seconds);
    AllocationLog log;
    std::ifstream lines(folder / "log");
    for (std::string line; std::getline(lines, line);) log.read(line);
    if (log.marks != 2) throw Error("Valgrind did not see the allocations of {}", side.program);
    return {events["Ir"],
            events["Bcm"] + events["Bim"],
            events["D1mr"] + events["D1mw"],
            events["DLmr"] + events["DLmw"],
            static_cast<double>(log.allocations) / solves,
            static_cast<double>(log.peak_bytes)};
  });
}

void run_between_marks(const std::function<void()>& work) {
  mark_the_log();
  gridbench_start_counting();
  work();
  gridbench_stop_counting();
  mark_the_log();
}

}  // namespace gridbench
