// Operations as a heap's author knows them: by the names of members, and as C++.
#include "workloads/queues/queues.hpp"

namespace gridbench {
namespace {

struct Member {
  Operation::Kind kind;
  const char* name;
  const char* code;  // of {heap}, {other}, {item}, {handle}, {named}, {not} and {key}
};

constexpr const char* kTopCode = "assert({heap}.top().distance == {key});";

constexpr std::array<Member, Operation::kKindCount> kMemberTable{{
    {Operation::kPush, "push", "{named}{heap}.push({item});"},
    {Operation::kPushNamed, "push", "{named}{heap}.push(static_cast<const Item&>({item}));"},
    {Operation::kEmplace, "emplace", "{named}{heap}.emplace({item});"},
    {Operation::kTop, "top", kTopCode},
    {Operation::kDrop, "pop", "{heap}.pop();"},
    {Operation::kPop, "pop", "assert(!{heap}.empty() && {heap}.top().distance == {key});\n{heap}.pop();"},
    {Operation::kPopTwin, "push",
     "{heap}.push({heap}.top());\nassert({heap}.top().distance == {key});\n{heap}.pop();\n"
     "assert({heap}.top().distance == {key});\n{heap}.pop();"},
    {Operation::kEmpty, "empty", "assert({not}{heap}.empty());"},
    {Operation::kSize, "size", "assert({heap}.size() == {key});"},
    {Operation::kClear, "clear", "{heap}.clear();"},
    {Operation::kSwap, "swap", "{heap}.swap({other});"},
    {Operation::kSwapSelf, "swap", "{heap}.swap({heap});"},
    {Operation::kCopy, "copy assignment", "{other} = {heap};"},
    {Operation::kCopySelf, "copy assignment", "{heap} = std::as_const({heap});"},
    {Operation::kCopyNew, "copy construction", "Heap {other}(std::as_const({heap}));"},
    {Operation::kMove, "move assignment", "{other} = std::move({heap});"},
    {Operation::kMoveNew, "move construction", "Heap {other}(std::move({heap}));"},
    {Operation::kMerge, "merge", "{heap}.merge({other});"},
    {Operation::kRead, "*handle", "assert((*{handle}).distance == {key});"},
    {Operation::kUpdate, "update", "{heap}.update({handle}, {item});"},
    {Operation::kUpdateInPlace, "update", "*{handle} = {item};\n{heap}.update({handle});"},
    {Operation::kDecrease, "increase", "{heap}.increase({handle}, {item});"},
    {Operation::kDecreaseInPlace, "increase", "*{handle} = {item};\n{heap}.increase({handle});"},
    {Operation::kIncrease, "decrease", "{heap}.decrease({handle}, {item});"},
    {Operation::kIncreaseInPlace, "decrease", "*{handle} = {item};\n{heap}.decrease({handle});"},
    {Operation::kErase, "erase", "{heap}.erase({handle});"},
    {Operation::kSwitch, nullptr, ""},
}};

constexpr std::array<const char*, 4> kItemTypes{"gridbench::Entry", "gridbench::detail::Keyed<std::uint64_t>",
                                                "gridbench::detail::Keyed<double>",
                                                "gridbench::detail::Owner"};

const char* name_for(const Member& member, bool is_heap) {
  return !is_heap && member.kind == Operation::kDecrease ? "decrease_key" : member.name;
}

const char* code_for(Operation::Kind kind, Calls members) {
  if (kind == Operation::kDecrease && !has(members, Operation::kSwitch))
    return "{heap}.decrease_key({item});";
  if (!has(members, kind)) kind = Operation::kUpdate;
  return std::ranges::find(kMemberTable, kind, &Member::kind)->code;
}

std::string literal(const Operations& operations, Operation operation) {
  const bool counts = operation.kind == Operation::kEmpty || operation.kind == Operation::kSize;
  const std::string text =
      key_text(operations.key_of(operation), counts ? Element::kU32 : operations.element);
  if (counts || operations.element != Element::kF64) return text + "U";
  return text.ends_with("inf") ? text.substr(0, text.size() - 3) + "HUGE_VAL" : text;
}

std::string statements(const Operations& operations, Calls members) {
  const bool is_heap = has(members, Operation::kSwitch);
  std::array<std::string, 2> heaps{is_heap ? "heap" : "queue", "other"};
  std::string text;
  int made = 1;
  for (const Operation operation : operations.list) {
    const auto [distance, cell, kind] = operation;
    if (kind == Operation::kSwitch) std::swap(heaps[0], heaps[1]);
    if (kind == Operation::kCopyNew || kind == Operation::kMoveNew) heaps[1] = fmt::format("heap{}", ++made);
    const std::uint32_t number = cell;
    const bool is_named = is_heap && std::ranges::any_of(operations.list, [&](Operation later) {
                            return has(detail::kByCell, later.kind) && later.cell == number;
                          });
    const std::string key = literal(operations, operation);
    const std::string code = fmt::format(
        fmt::runtime(code_for(kind, members)), fmt::arg("heap", heaps[0]), fmt::arg("other", heaps[1]),
        fmt::arg("key", key), fmt::arg("not", distance == 0 ? "!" : ""),
        fmt::arg("item", fmt::format("{}{{{}, {}U}}", is_heap ? "Item" : "", key, number)),
        fmt::arg("handle", fmt::format("handle{}", number)),
        fmt::arg("named", is_named ? fmt::format("auto handle{} = ", number) : ""));
    if (!code.empty()) text += code + "\n";
    if (!has(detail::kMoves, kind)) continue;
    if (!has(members, Operation::kClear)) heaps[0] = fmt::format("heap{}", ++made);
    text +=
        fmt::format(fmt::runtime(has(members, Operation::kClear) ? "{}.clear();\n" : "Heap {};\n"), heaps[0]);
  }
  return text;
}

std::string indented(const std::string& lines) {
  std::string text;
  for (const char letter : lines)
    text += (text.empty() || text.back() == '\n' ? "  " : "") + std::string(1, letter);
  return text;
}

}  // namespace

std::vector<std::string> member_names(Calls kinds, bool is_heap) {
  std::vector<std::string> names;
  for (const Member& member : kMemberTable) {
    if (has(kinds, member.kind) && member.name != nullptr) add_new(names, {name_for(member, is_heap)});
  }
  return names;
}

std::string as_cpp(const Operations& operations, const QueueMethod& queue) {
  constexpr std::size_t kMostPrinted = 40;
  const Calls members = queue.on(operations.element).members;
  const Calls by_update = calls(Operation::kDecrease, Operation::kIncrease) & ~detail::done_lazily(members);
  if (operations.list.size() > kMostPrinted || (operations.kinds & ~(members | by_update)) != 0) return "";
  const std::string body = statements(operations, members);
  if (!has(members, Operation::kSwitch)) {
    return fmt::format("As C++, for a new queue (with bounds {{{}, {}}}, if it takes them):\n{}",
                       operations.demands.bounds.cell_count, operations.demands.bounds.largest_step,
                       indented(body));
  }
  std::string text =
      fmt::format("Heap heap{};\n{}", (operations.kinds & detail::kWithOther) != 0 ? ", other" : "", body);
  if (operations.element == Element::kOwner)
    text = fmt::format("{{\n{}}}\nassert(Item::fault() == nullptr);\n", indented(text));
  return "As C++, with your template in place of YourHeap:\n" +
         indented(
             fmt::format("using Item = {};\nusing Heap = YourHeap<Item, gridbench::detail::Later<Item>>;\n{}",
                         kItemTypes[static_cast<std::size_t>(operations.element)], text));
}

std::uint64_t marks_of(const Operations& operations) {
  const Calls within_pop =
      has(operations.kinds, Operation::kPop) ? calls(Operation::kTop, Operation::kEmpty) : 0;
  return operations.kinds | within_pop | std::uint64_t{1} << (32 + static_cast<int>(operations.element));
}

std::string queue_coverage(const Kernel& kernel, const Coverage& tried) {
  const Calls members = queue_of(kernel)->on(Element::kU32).members;
  const bool is_heap = has(members, Operation::kSwitch);
  const std::vector<std::string> tested = member_names(static_cast<Calls>(tried.marks) & members, is_heap);
  std::vector<std::string> others = member_names(is_heap ? ~Calls{0} : calls(Operation::kDecrease), is_heap);
  std::erase_if(others, [&](const std::string& name) { return contains(tested, name); });
  std::vector<std::string_view> elements;
  for (std::size_t place = 0; place < kItemTypes.size(); ++place) {
    if ((tried.marks >> (32 + place) & 1U) != 0)
      elements.push_back(place < kKeyNames.size() ? kKeyNames[place] : "an element that owns memory");
  }
  std::string text = fmt::format("  Operations tested: {}.\n", fmt::join(tested, ", "));
  if (!others.empty()) text += fmt::format("  Not tested: {}.\n", fmt::join(others, ", "));
  return text + fmt::format("  Keys: {}. Up to {:.0f} entries were held.\n", fmt::join(elements, ", "),
                            tried.most_units);
}

}  // namespace gridbench
