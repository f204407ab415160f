#include "io/trace.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <unordered_map>

#include "io/records.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

constexpr std::uint32_t kLargest = std::numeric_limits<std::uint32_t>::max();

// The whole file as it is written, in few bytes, so that one past the limit is refused before any work is
// done.
class Written {
 public:
  void take(const Fields& fields, std::size_t line) {
    if (++count_ > kMostTraceOperations || line >= 1U << 30U)
      throw BadLine(fmt::format("too many operations; the limit is {}", kMostTraceOperations));
    const bool pushes = fields[0] == "push";
    if (!pushes && fields[0] != "pop" && fields[0] != "decrease")
      throw BadLine("unknown operation " + shown(fields[0]) +
                    "; use push, decrease or pop, or start a comment with #");
    const auto kind = pushes ? Operation::kPush : fields[0] == "pop" ? Operation::kPop : Operation::kDecrease;
    require_form(fields, pushes                    ? "push DISTANCE CELL"
                         : kind == Operation::kPop ? "pop"
                                                   : "decrease DISTANCE CELL");
    words_.push_back(static_cast<std::uint32_t>(line << 2U | kind));
    if (kind == Operation::kPop) return;
    words_.push_back(number_field(fields[1], "distance", 0, kLargest));
    words_.push_back(number_field(fields[2], "cell", 0, kLargest));
  }

  bool empty() const { return words_.empty(); }

  // An operation is its line and kind, and then its distance and cell unless it is a pop.
  std::uint32_t next_word() {
    const std::uint32_t word = words_.front();
    words_.pop_front();
    return word;
  }

 private:
  std::deque<std::uint32_t> words_;
  std::size_t count_ = 0;
};

// Reads into cells numbered as they are pushed, and remembers the file's own numbers.
class TraceReader {
 public:
  void take(Written& written, const std::string& file) {
    const std::uint32_t head = written.next_word();
    try {
      if (head % 4 == Operation::kPop) {
        if (list_.size() == 0) throw BadLine("pop from an empty queue");
        list_.pop();
        return;
      }
      const Distance distance = written.next_word();
      if (head % 4 == Operation::kPush)
        push(distance, written.next_word());
      else
        decrease(distance, written.next_word());
    } catch (const BadLine& bad) {
      throw Error("{}: line {}: {}", file, head / 4, bad.what());
    }
  }

  OperationList finish(const std::string& file) && {
    if (names_.empty()) throw Error("{}: the trace is empty", file);
    if (dropped_ > 0)
      warn(fmt::format("{}: left out {} whose cell may have gone by a tie", file,
                       counted(dropped_, "decrease")));
    // The file's own cells, where a queue can index an array by them.
    const bool unique = newest_.size() == names_.size();
    if (!unique || *std::max_element(names_.begin(), names_.end()) >=
                       std::max<std::size_t>(1U << 22U, 8 * names_.size()))
      return std::move(list_);
    OperationList named;
    for (const Operation operation : list_.so_far().list) {
      const Entry entry{operation.distance, names_[operation.cell]};
      if (operation.kind == Operation::kPush) named.push(entry);
      if (operation.kind == Operation::kDecrease) named.decrease(entry);
      if (operation.kind == Operation::kPop) named.pop();
    }
    return named;
  }

 private:
  void push(Distance distance, std::uint32_t name) {
    newest_[name] = static_cast<std::uint32_t>(names_.size());
    list_.push({distance, static_cast<std::uint32_t>(names_.size())});
    names_.push_back(name);
  }

  void decrease(Distance distance, std::uint32_t name) {
    const auto found = newest_.find(name);
    if (found == newest_.end())
      throw BadLine(fmt::format("cell {} is not in the queue: it was never pushed", name));
    const std::uint32_t cell = found->second;
    if (distance > list_.distance_of(cell))
      throw BadLine(fmt::format("this raises the distance of cell {} from {} to {}", name,
                                list_.distance_of(cell), distance));
    if (list_.surely_waits(cell)) {
      if (distance < list_.distance_of(cell)) list_.decrease({distance, cell});
      return;
    }
    // Once one is dropped, our queue no longer holds just what the application's did.
    if (dropped_ == 0 && !list_.is_contested(cell))
      throw BadLine(fmt::format("cell {} is not in the queue: it has been popped", name));
    ++dropped_;
  }

  OperationList list_;
  std::vector<std::uint32_t> names_;
  std::unordered_map<std::uint32_t, std::uint32_t, Scattered> newest_;
  std::size_t dropped_ = 0;
};

}  // namespace

OperationList read_trace(LineSource source) {
  Written written;
  read_records(source, '#', [&](const Fields& fields) { written.take(fields, source.line_number()); });
  TraceReader reader;
  while (!written.empty()) reader.take(written, source.name());
  return std::move(reader).finish(source.name());
}

std::string trace_text(std::span<const Operation> operations) {
  std::string text;
  for (const Operation operation : operations) {
    const auto [distance, cell] = operation.entry();
    text += operation.kind == Operation::kPop
                ? "pop\n"
                : fmt::format("{} {} {}\n", operation.kind == Operation::kPush ? "push" : "decrease",
                              distance, cell);
  }
  return text;
}

}  // namespace gridbench
