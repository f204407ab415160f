#include "workloads/kinds.hpp"

#include "support/files.hpp"
#include "workloads/graphs/graphs.hpp"
#include "workloads/grids/grids.hpp"
#include "workloads/maps/maps.hpp"
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

using Names = std::vector<std::string>;

std::deque<Kind>& table_of_kinds() {
  static std::deque<Kind> table = [] {
    std::deque<Kind> rows{queue_kind(), trace_kind(), graph_kind(), map_kind()};
    for (std::size_t place = kProblems.size(); place-- > 0;) rows.push_front(grid_kind(kProblems[place]));
    return rows;
  }();
  return table;
}

Names usual_problems() {
  Names names;
  for (const Kind& kind : kinds()) {
    if (kind.usual) names.emplace_back(kind.name);
  }
  return names;
}

Workload completed(Workload workload, Selection alone) {
  workload.kind = &find_kind(workload.name.problem);
  workload.alone = std::move(alone);
  if (!workload.name.key.empty()) workload.alone.keys = {workload.name.key};
  if (!workload.rules_out) workload.rules_out = workload.kind->rules_out;
  return workload;
}

// The usual one has no name, as it had none before there was a choice.
Names keys_of(const Selection& selection, const Kind& kind) {
  const Names& all = find_kind("queue").keys;
  Names keys;
  for (const std::string& key : given_or(selection.keys, {all[0]})) {
    if (!contains(all, key)) throw Error("unknown key '{}'; choose from: {}", key, fmt::join(all, ", "));
    if (key != all[0] && !contains(kind.keys, key))
      throw Error("--key {} needs --problem queue or trace; {} has only 32-bit keys", key, kind.name);
    add_new(keys, key == all[0] ? "" : key);
  }
  return keys;
}

const Kind& kind_of_inputs(const Selection& selection) {
  if (!selection.families.empty() || !selection.sizes.empty())
    throw Error("--input takes the place of --family and --size");
  if (selection.problems.empty()) throw Error("--input needs --problem, to say what the file holds");
  const Kind& first = find_kind(selection.problems[0]);
  for (const std::string& problem : selection.problems) {
    const Kind& kind = find_kind(problem);
    if (kind.read == nullptr)
      throw Error("{} takes no --input; for a file of operations, use --problem trace", problem);
    if (kind.read != first.read) throw Error("a {} is no input for {}", first.noun, problem);
  }
  return first;
}

std::vector<InputFile> input_files(const Selection& selection) {
  std::vector<InputFile> files;
  const Kind& kind = kind_of_inputs(selection);
  for (const std::string& path : files_under(selection.inputs, kind.companions)) {
    for (const std::string& key : keys_of(selection, kind)) {
      files.emplace_back(selection.reading).path = path;
      files.back().key = key;
    }
  }
  return files;
}

// Where there may be several files, each gives its workloads its name.
std::vector<Workload> read_workloads(const Selection& selection, std::uint64_t seed) {
  const std::vector<InputFile> files = input_files(selection);
  const bool named = files.back().path != files[0].path || files[0].path != selection.inputs[0];
  Names problems;
  for (const std::string& problem : selection.problems) add_new(problems, std::string(problem_name(problem)));
  std::vector<Workload> workloads;
  for (const InputFile& file : files) {
    for (Workload& workload : find_kind(problems[0]).read(file, problems, seed)) {
      std::string& family = workload.name.family;
      if (named && family == "input") family = family_for(file.path);
      const std::string stem = family;
      for (int copy = 2; contains(workloads, workload); ++copy) family = fmt::format("{}-{}", stem, copy);
      workloads.push_back(
          completed(workload, {.problems = {workload.name.problem}, .inputs = {file.path}, .reading = file}));
    }
  }
  return workloads;
}

}  // namespace

const std::deque<Kind>& kinds() { return table_of_kinds(); }

std::vector<Figure> counted_figures(const Kind& kind, const Counts& counts) {
  if (kind.figures == nullptr || counts.empty()) return {};
  std::vector<Figure> figures = kind.figures({1, counts, true}, {1, counts, true});
  std::erase_if(figures, [&](const Figure& figure) { return !counts.contains(figure.key); });
  return figures;
}

void add_kind(Kind kind) { table_of_kinds().push_back(std::move(kind)); }

const Kind& find_kind(std::string_view problem) {
  return find_row(kinds(), problem_name(problem), "problem");
}

bool draws_for(const Kind& kind, const Selection& selection) {
  return kind.draw && (!kind.draws_on_request || !selection.families.empty() || !selection.sizes.empty());
}

void require_known_names(const Selection& selection) {
  if (selection.reading.map != MapOptions() &&
      (!contains(selection.problems, kMapKind) ||
       (selection.inputs.empty() && !draws_for(find_kind(kMapKind), selection))))
    throw Error(
        "--map, --neighbours, --queries, --skip-blocked and --path need --problem map, with --input or "
        "--family");
  Names known;
  std::size_t largest = 0;
  for (const std::string& problem : given_or(selection.problems, usual_problems())) {
    for (const std::string& family : names_of(find_kind(problem).families)) add_new(known, family);
    largest = std::max(largest, find_kind(problem).largest_size);
  }
  if (known.empty()) return;
  for (const std::string& family : selection.families) {
    if (contains(known, family)) continue;
    for (const Kind& kind : kinds()) {
      if (!contains(names_of(kind.families), family)) continue;
      if (kind.usual) break;
      throw Error("the family '{}' needs --problem {}", family, kind.name);
    }
    throw Error("unknown family '{}'; choose from: {}", family, fmt::join(known, ", "));
  }
  for (const std::size_t size : selection.sizes) {
    if (size > largest)
      throw Error("--size: expected a whole number from 1 to {}, but got '{}'", largest, size);
  }
}

std::vector<Workload> select_workloads(const Selection& selection, const Selection& usual,
                                       std::uint64_t seed) {
  require_known_names(selection);
  if (!selection.inputs.empty()) return read_workloads(selection, seed);
  std::multimap<std::size_t, Workload> by_size;
  for (const std::string& problem :
       given_or(selection.problems, given_or(usual.problems, usual_problems()))) {
    const Kind& kind = find_kind(problem);
    if (!draws_for(kind, selection))
      throw Error("--problem {} needs --input FILE{}", problem,
                  kind.draw ? ", or a --family or --size to draw" : "");
    const Names known = names_of(kind.families);
    Names suitable = usual.families;
    std::erase_if(suitable, [&](const std::string& family) { return !contains(known, family); });
    const auto sizes = given_or(selection.sizes, given_or(kind.usual_sizes, usual.sizes));
    const Names keys = keys_of(selection, kind);
    const std::size_t before = by_size.size();
    for (std::size_t place = 0; place < sizes.size(); ++place) {
      for (const std::string& family : given_or(selection.families, given_or(suitable, known))) {
        if (!contains(known, family) || sizes[place] > kind.largest_size) continue;
        for (const std::string& key : keys) {
          const WorkloadName name{std::string(kind.name), family, std::to_string(sizes[place]), key};
          by_size.emplace(place, completed(kind.draw(name, sizes[place], seed, selection.reading),
                                           {{name.problem},
                                            {family},
                                            {sizes[place]},
                                            {},
                                            {},
                                            kind.prepares ? selection.reading : InputFile()}));
        }
      }
    }
    if (by_size.size() == before) throw Error("the selection has no family and size for {}", problem);
  }
  std::vector<Workload> workloads;
  for (auto& [place, workload] : by_size) add_new(workloads, std::move(workload));
  return workloads;
}

std::vector<std::string> files_read(const Selection& selection) {
  Names paths;
  if (selection.inputs.empty()) return paths;
  const auto also_reads = kind_of_inputs(selection).also_reads;
  for (const InputFile& file : input_files(selection)) {
    paths.push_back(file.path);
    if (also_reads != nullptr) std::ranges::copy(also_reads(file), std::back_inserter(paths));
  }
  return paths;
}

std::string family_for(const std::filesystem::path& file) {
  std::string family = (file.extension() == ".gz" ? file.stem() : file).stem().string().substr(0, 64);
  const auto is_odd = [](unsigned char letter) {
    return std::isalnum(letter) == 0 && letter != '-' && letter != '.';
  };
  std::replace_if(family.begin(), family.end(), is_odd, '_');
  return family;
}

void require_serves_one(const Kernel& kernel, const std::vector<Workload>& workloads) {
  std::string reason;
  for (const Workload& workload : workloads) {
    const auto declined = workload.rules_out(kernel);
    if (!declined) return;
    reason = fmt::format("{} declines {}: {}", kernel.name, workload.name.problem, *declined);
  }
  throw Error("{}", reason);
}

}  // namespace gridbench
