#pragma once

#include <toml++/toml.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mitsuite {

// Throws InputError with the file, the line and the cause.
toml::table read_toml(const std::filesystem::path& file, const std::string& encoding);

// A view of one table. A value of the wrong type is refused as read_toml refuses.
class TomlTable {
 public:
  TomlTable(const toml::table& table, std::filesystem::path file)
      : table_(&table), file_(std::move(file)) {}

  std::vector<std::string> keys() const;
  bool holds_text(const std::string& key) const { return (*table_)[key].is_string(); }
  // Empty if the key is absent; an empty string is refused.
  std::string text(const std::string& key) const;
  std::vector<std::string> texts(const std::string& key) const;
  std::optional<bool> flag(const std::string& key) const;
  std::optional<int> whole_number(const std::string& key, int least, int most) const;
  // One for [key], and any number for [[key]].
  std::vector<TomlTable> tables(const std::string& key) const;

  // "FILE:LINE" of the key, or of the table if it lacks the key.
  std::string place(const std::string& key) const;
  [[noreturn]] void refuse(const std::string& key, const std::string& reason) const;

 private:
  const toml::table* table_;
  std::filesystem::path file_;
};

}  // namespace mitsuite
