#include "judge/package_texts.hpp"

#include <fmt/ranges.h>

#include "support/embedded.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

constexpr std::string_view kValidatorMain = R"(
#include <iostream>
#include <sstream>

int main() {{
  gridbench::InputRules rules;
{}
  std::ostringstream bytes;
  bytes << std::cin.rdbuf();
  const std::string text = bytes.str();
  try {{
    gridbench::ExactReader(rules, text).read([](std::size_t, const std::vector<std::int64_t>&) {{}});
  }} catch (const gridbench::BadInput& bad) {{
    std::cerr << "line " << bad.line << ": " << bad.what() << "\n";
    return 43;
  }}
  return 42;
}}
)";

constexpr std::string_view kStatement = R"(\problemname{{{}}}

% Fill in: the story, the moves that are allowed, and what a path costs.
{}

\section*{{Input}}

{}

\section*{{Output}}

% Fill in: what to print.
{}
)";

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    const bool plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    literal += plain ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
  }
  return literal + "\"";
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    if (std::string_view("#$%&_{}").find(letter) != std::string_view::npos)
      escaped += {'\\', letter};
    else if (std::string_view("\\^~<>|\"").find(letter) != std::string_view::npos)
      escaped += fmt::format("\\symbol{{{}}}", static_cast<int>(letter));
    else
      escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string typed(std::string_view text) { return "\\texttt{" + latex_text(text) + "}"; }

// With a letter for each placeholder.
std::string layout_text(const std::vector<std::string>& patterns) {
  const std::map<std::string_view, std::string_view> letters{
      {"{rows}", "$R$"}, {"{cols}", "$C$"}, {"{cases}", "$T$"}, {"{case}", "$k$"}, {"{cost}", "$X$"}};
  std::vector<std::string> lines;
  for (std::string_view pattern : patterns) {
    std::string line;
    while (!pattern.empty()) {
      const std::string_view words = pattern.substr(0, pattern.find('{', 1));
      if (const std::string_view name = take_placeholder(pattern); !name.empty()) {
        line += letters.at(name);
      } else {
        line += words == " " ? " " : typed(words);
        pattern.remove_prefix(words.size());
      }
    }
    lines.push_back("``" + line + "''");
  }
  return fmt::format("the line{} {}", lines.size() == 1 ? "" : "s", fmt::join(lines, ", "));
}

std::string bounds(std::string_view letter, Range range) {
  if (range.least == range.most) return fmt::format("${} = {}$", letter, range.least);
  if (range.most == INT32_MAX) return fmt::format("${} \\ge {}$", letter, range.least);
  return fmt::format("${} \\le {} \\le {}$", range.least, letter, range.most);
}

std::string input_section(const InputRules& rules) {
  std::vector<std::string> sentences;
  if (rules.cases.most > 1)
    sentences.push_back(
        fmt::format("The input holds $T$ grids ({}), and $k$ counts them from 1.", bounds("T", rules.cases)));
  if (!rules.first.empty())
    sentences.push_back(fmt::format("The input starts with {}.", layout_text(rules.first)));
  sentences.push_back(fmt::format("A grid has $R$ rows and $C$ columns ({}, {}).", bounds("R", rules.rows),
                                  rules.square ? "$C = R$" : bounds("C", rules.cols)));
  if (!rules.header.empty())
    sentences.push_back(fmt::format("It starts with {}.", layout_text(rules.header)));
  const std::string between = rules.separator.empty()  ? "nothing"
                              : rules.separator == " " ? "one space"
                                                       : "``" + typed(rules.separator) + "''";
  sentences.push_back(fmt::format("Each of its rows is a line of $C$ values $v$ ({}), with {} between them.",
                                  bounds("v", rules.values), between));
  if (!rules.symbols.empty())
    sentences.push_back(fmt::format("From the least, the values are written as the characters ``{}''.",
                                    typed(fmt::format("{}", fmt::join(rules.symbols, "")))));
  if (rules.corners)
    sentences.push_back(fmt::format("The first and the last cell have the value ${}$.", *rules.corners));
  if (rules.total_cells != INT64_MAX)
    sentences.push_back(fmt::format("There are at most ${}$ cells in all.", rules.total_cells));
  if (!rules.last.empty())
    sentences.push_back(fmt::format("The input ends with {}.", layout_text(rules.last)));
  return fmt::format("{}", fmt::join(sentences, "\n"));
}

}  // namespace

std::string validator_source(const Task& task) {
  const InputRules& rules = task.input;
  std::string settings;
  const auto set = [&](std::string_view member, const auto& value) {
    settings += fmt::format("  rules.{} = {};\n", member, value);
  };
  for (const auto& [member, range] : {std::pair{"rows", rules.rows},
                                      {"cols", rules.cols},
                                      {"values", rules.values},
                                      {"cases", rules.cases}})
    set(member, fmt::format("{{{}, {}}}", range.least, range.most));
  set("square", rules.square);
  if (rules.corners) set("corners", *rules.corners);
  if (rules.total_cells != INT64_MAX) set("total_cells", rules.total_cells);
  set("separator", cpp_string(rules.separator));
  for (const auto& [member, texts] : {std::pair{"first", rules.first},
                                      {"header", rules.header},
                                      {"last", rules.last},
                                      {"symbols", rules.symbols}}) {
    for (const std::string& text : texts)
      settings += fmt::format("  rules.{}.push_back({});\n", member, cpp_string(text));
  }
  return std::string(embedded_files().at("harness/io/exact_input.hpp")) +
         fmt::format(kValidatorMain, settings);
}

std::string statement_source(const Task& task) {
  const std::string output = task.problem == nullptr
                                 ? "Print the answer."
                                 : fmt::format("For each grid, print {}, where $X$ is the least cost.",
                                               layout_text({task.answer_line}));
  return fmt::format(kStatement, latex_text(task.name), latex_text(task.description),
                     input_section(task.input), output);
}

}  // namespace gridbench
