// Reads the values of a task file.
#pragma once

#include <fmt/ranges.h>

#include "io/exact_input.hpp"
#include "support/error.hpp"
#include "support/json.hpp"
#include "support/lists.hpp"
#include "support/text.hpp"

namespace gridbench {

inline constexpr std::int64_t kMostValue = 1'000'000'000'000;

// An object of the file. Every Error names a key.
class Keys {
 public:
  Keys(Json object, std::string prefix, const std::vector<std::string>& known)
      : object_(std::move(object)), prefix_(std::move(prefix)) {
    for (const auto& item : object_.items()) {
      if (!known.empty() && !contains(known, item.key()))
        refuse(excerpt(item.key(), 60), fmt::format("is no key; choose from: {}", fmt::join(known, ", ")));
    }
  }

  [[noreturn]] void refuse(const std::string& key, const std::string& cause) const {
    throw Error("\"{}{}\" {}", prefix_, key, cause);
  }

  std::vector<std::string> names() const {
    std::vector<std::string> all;
    for (const auto& item : object_.items()) all.push_back(item.key());
    return all;
  }

  bool has(const std::string& key) const { return object_.contains(key); }

  const Json& at(const std::string& key) const {
    if (!has(key)) refuse(key, "is missing");
    return object_[key];
  }

  // With nothing known, the keys are the user's own names.
  Keys within(const std::string& key, const std::vector<std::string>& known = {}) const {
    if (has(key) && !at(key).is_object()) refuse(key, "must be an object");
    return {has(key) ? at(key) : Json::object(), key + ".", known};
  }

  std::int64_t whole(const std::string& key, Range bounds) const {
    if (!fits(at(key), bounds))
      refuse(key, fmt::format("must be a whole number from {} to {}", bounds.least, bounds.most));
    return at(key);
  }

  Range range(const std::string& key, Range bounds) const {
    const Json& pair = at(key);
    if (!pair.is_array() || pair.size() != 2 || !fits(pair[0], bounds) || !fits(pair[1], bounds) ||
        pair[0] > pair[1])
      refuse(key, fmt::format("must be [least, most]: whole numbers from {} to {}, in that order",
                              bounds.least, bounds.most));
    return {pair[0], pair[1]};
  }

  bool truth(const std::string& key, bool otherwise) const {
    if (has(key) && !at(key).is_boolean()) refuse(key, "must be true or false");
    return has(key) ? at(key) == true : otherwise;
  }

  std::string text(const std::string& key, const std::string& otherwise = "") const {
    if (!has(key)) return otherwise;
    if (!at(key).is_string()) refuse(key, "must be a string");
    std::string value = at(key);
    if (value.size() > 1000 || value.find_first_of(std::string_view("\r\0", 2)) != std::string::npos)
      refuse(key, "must be at most 1000 bytes, with no carriage return or NUL");
    return value;
  }

  // Its lines, which may hold only these placeholders.
  std::vector<std::string> pattern(const std::string& key, const std::vector<std::string>& allowed) const {
    if (!has(key)) return {};
    const std::string whole = text(key);
    if (whole.empty()) refuse(key, "is empty; leave it out for no line");
    std::vector<std::string> lines(1);
    for (std::string_view rest = whole; !rest.empty(); rest.remove_prefix(1)) {
      if (std::string_view after = rest; rest[0] == '{') {
        if (!contains(allowed, std::string(take_placeholder(after))))
          refuse(key, fmt::format("has '{}', but may hold only {}",
                                  rest.substr(0, std::min(rest.find('}'), rest.size()) + 1),
                                  fmt::join(allowed, ", ")));
        std::string_view next = after;
        if (!after.empty() &&
            (std::isdigit(static_cast<unsigned char>(after[0])) != 0 || !take_placeholder(next).empty()))
          refuse(key, "has two numbers with nothing between them");
      }
      if (rest[0] == '\n')
        lines.emplace_back();
      else
        lines.back() += rest[0];
    }
    return lines;
  }

 private:
  static bool fits(const Json& number, Range bounds) {
    return number.is_number_integer() && number.get<double>() >= static_cast<double>(bounds.least) &&
           number.get<double>() <= static_cast<double>(bounds.most);
  }

  Json object_;
  std::string prefix_;
};

// The keys wall, markers, points, origin, parameters, start, goal and reachable. The limits are known.
void read_spots(const Keys& file, InputRules& input);

// The placeholders that those bring, all of which a header must have.
std::vector<std::string> placeholders_of(const InputRules& input);

// Once the layout is known too.
void require_plain_markers(const Keys& file, const InputRules& input);

}  // namespace gridbench
