#include "catalog/toml_table.h"

#include <fmt/format.h>

#include "formats/text/file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

toml::table read_toml(const std::filesystem::path& file, const std::string& encoding) {
  // The library recurses for each part of a dotted key, so a long file could exhaust the stack.
  constexpr std::size_t largest_file = std::size_t{32} << 10U;
  const std::string text = read_text(file, encoding);
  if (text.size() > largest_file) {
    throw InputError(fmt::format("{} is larger than the limit of {}; move long lines into scripts",
                                 file.string(), describe_bytes(largest_file)));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string cause = valid_text(error.description());
    const char* hint =
        contains(cause, "escape sequence") ? ". Text in 'single quotes' keeps its backslashes" : "";
    throw InputError(fmt::format("{}:{}: this is not valid TOML. {}{}", file.string(),
                                 error.source().begin.line, cause, hint));
  }
}

std::vector<std::string> TomlTable::keys() const {
  std::vector<std::string> names;
  for (const auto& [key, value] : *table_) names.emplace_back(key.str());
  return names;
}

std::string TomlTable::text(const std::string& key) const {
  if (!table_->contains(key)) return {};
  const auto value = (*table_)[key].value_exact<std::string>();
  if (!value) refuse(key, fmt::format("'{}' takes text in quotes", key));
  if (trim(*value).empty()) refuse(key, fmt::format("'{}' is empty", key));
  if (value->find('\0') != std::string::npos) refuse(key, fmt::format("'{}' holds a NUL", key));
  return *value;
}

std::vector<std::string> TomlTable::texts(const std::string& key) const {
  if (!table_->contains(key)) return {};
  const toml::array* items = table_->get_as<toml::array>(key);
  if (items == nullptr || (!items->empty() && !items->is_homogeneous(toml::node_type::string))) {
    refuse(key, fmt::format(R"('{}' takes a list, as in ["ONE", "TWO"])", key));
  }
  std::vector<std::string> values;
  for (const auto& item : *items) values.push_back(item.as_string()->get());
  return values;
}

std::optional<bool> TomlTable::flag(const std::string& key) const {
  if (!table_->contains(key)) return std::nullopt;
  const auto value = (*table_)[key].value_exact<bool>();
  if (!value) refuse(key, fmt::format("'{}' takes true or false, without quotes", key));
  return value;
}

std::optional<int> TomlTable::whole_number(const std::string& key, int least, int most) const {
  if (!table_->contains(key)) return std::nullopt;
  const auto value = (*table_)[key].value_exact<std::int64_t>();
  if (!value || *value < least || *value > most) {
    refuse(key, fmt::format("'{}' takes a whole number from {} to {}, without quotes", key, least,
                            most));
  }
  return static_cast<int>(*value);
}

std::vector<TomlTable> TomlTable::tables(const std::string& key) const {
  const toml::node* node = table_->get(key);
  if (node == nullptr) return {};
  if (node->is_table()) return {TomlTable(*node->as_table(), file_)};
  if (!node->is_array_of_tables()) {
    refuse(key, fmt::format("'{0}' is a section: write [{0}] on a line of its own", key));
  }
  std::vector<TomlTable> found;
  for (const auto& item : *node->as_array()) found.emplace_back(*item.as_table(), file_);
  return found;
}

std::string TomlTable::place(const std::string& key) const {
  const toml::node* node = table_->contains(key) ? table_->get(key) : table_;
  return fmt::format("{}:{}", file_.string(), std::max(1U, node->source().begin.line));
}

void TomlTable::refuse(const std::string& key, const std::string& reason) const {
  throw InputError(place(key) + ": " + reason);
}

}  // namespace mitsuite
