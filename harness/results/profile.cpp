#include "results/profile.hpp"

#include <array>

#include "results/bench_text.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

struct Column {
  const char* key;
  const char* title;
  double Simulated::* count;
};

constexpr std::array<Column, 6> kColumns{
    {{"instructions", "instructions", &Simulated::instructions},
     {"branch_misses", "branch misses", &Simulated::branch_misses},
     {"first_level_misses", "32 KB misses", &Simulated::first_level_misses},
     {"cache_misses", "1 MB misses", &Simulated::cache_misses},
     {"allocations", "allocations", &Simulated::allocations},
     {"peak_bytes", "peak bytes", &Simulated::peak_bytes}}};

std::string count_text(double count) {
  if (count < 999.5) return fmt::format("{:.3g}", count);
  if (count < 999.5e3) return fmt::format("{:.3g}k", count / 1e3);
  return count < 999.5e6 ? fmt::format("{:.3g}M", count / 1e6) : fmt::format("{:.3g}G", count / 1e9);
}

}  // namespace

std::string profile_text(const WorkloadProfile& profile) {
  std::string text;
  if (!profile.rows.empty()) {
    Table table{{"kernel"}};
    for (const Column& column : kColumns) table[0].insert(table[0].end(), {column.title, ""});
    const ProfileRow& baseline = profile.rows[0];
    for (const ProfileRow& row : profile.rows) {
      auto& cells = table.emplace_back(1, row.kernel);
      for (const Column& column : kColumns) {
        const double count = row.counts.*column.count;
        const double base = baseline.counts.*column.count;
        const double ratio = base > 0 ? count / base : 0;
        cells.push_back(count_text(count));
        cells.push_back(base > 0 && &row != &baseline ? fmt::format("{:.{}f}x", ratio, ratio < 10 ? 2 : 0)
                                                      : "");
      }
    }
    text = fmt::format("{}, for {}, beside {}. These are Valgrind's simulation, not hardware counts.\n{}\n",
                       profile.workload.text(), profile.instance, baseline.kernel,
                       format_table(table, "lrlrlrlrlrlrl"));
  }
  return text + failures_text(profile.workload, profile.failures);
}

std::string profile_json(const ProfileResult& result) {
  Json json{{"format", 1},
            {"method", "Valgrind's simulation"},
            {"context", run_context(result.run, subject_of(result.builds))},
            {"builds", builds_json(result.builds)},
            {"rows", Json::array()},
            {"failures", Json::array()}};
  json["context"]["complete"] = result.complete ? "true" : "false";
  for (const WorkloadProfile& profile : result.workloads) {
    for (const ProfileRow& row : profile.rows) {
      Json& entry = json["rows"].emplace_back(Json{{"kernel", row.kernel}});
      entry.update(profile.workload.json());
      entry["baseline"] = profile.rows[0].kernel;
      for (const Column& column : kColumns) entry[column.key] = row.counts.*column.count;
    }
    for (const KernelFailure& failure : profile.failures)
      json["failures"].push_back(failure.json(profile.workload));
  }
  return json_text(json);
}

}  // namespace gridbench
