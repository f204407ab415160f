#include "io/json_file.hpp"

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/progress.hpp"
#include "support/text.hpp"

namespace gridbench {
namespace {

constexpr std::size_t kMostBytes = std::size_t{1} << 20U;
constexpr int kMostDepth = 32;

bool nests_within(const nlohmann::json& json, int levels) {
  const auto fits = [&](const nlohmann::json& item) { return nests_within(item, levels - 1); };
  return !json.is_structured() || (levels > 0 && std::all_of(json.begin(), json.end(), fits));
}

// Warns of the first. The parser keeps a key's last value in silence.
class RepeatedKeys final : public nlohmann::json::json_sax_t {
 public:
  explicit RepeatedKeys(std::string file) : file_(std::move(file)) {}

  bool start_object(std::size_t /*size*/) override { return objects_.emplace_back().empty(); }
  bool end_object() override {
    objects_.pop_back();
    return true;
  }
  bool key(std::string& name) override {
    if (objects_.back().insert(name).second) return true;
    warn(fmt::format("{}: the key \"{}\" is given twice, and only its last value counts", file_,
                     excerpt(name, 60)));
    return false;
  }

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(std::int64_t /*value*/) override { return true; }
  bool number_unsigned(std::uint64_t /*value*/) override { return true; }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return true; }
  bool string(std::string& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    return false;
  }

 private:
  std::string file_;
  std::vector<std::set<std::string>> objects_;
};

}  // namespace

Json read_json_file(const std::filesystem::path& path) try {
  const std::string text = read_file(path, kMostBytes);
  // Parsing does not recurse, but copying and printing do. The sorted kind takes many keys in its stride.
  const auto json = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
  if (!nests_within(json, kMostDepth))
    throw Error("{}: the JSON is nested more than {} deep", path.string(), kMostDepth);
  RepeatedKeys repeated(path);
  nlohmann::json::sax_parse(text, &repeated, nlohmann::json::input_format_t::json, true,
                            /*ignore_comments=*/true);
  return json;
} catch (const nlohmann::json::exception& error) {
  throw Error("{}: {}", path.string(), excerpt(error.what(), 300));
}

}  // namespace gridbench
