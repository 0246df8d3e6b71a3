#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mitsuite {

// A tool's output as trimmed lines, with the checks that every parser makes. They throw Failure.
class Log {
 public:
  Log(std::string_view output, std::string tool);

  const std::vector<std::string_view>& lines() const { return lines_; }
  // The rest of each line that starts with `label`.
  std::vector<std::string_view> all(std::string_view label) const;
  // Likewise for a line that one run prints once.
  std::optional<std::string_view> find(std::string_view label) const;
  std::string_view require(std::string_view label) const;
  // The whole number after `label`; 0 if there is no such line.
  std::int64_t count(std::string_view label) const;
  // The group of the first line that matches this regular expression; empty if none does.
  std::string_view capture(std::string_view expression) const;
  bool has_line(std::string_view expression) const { return !capture(expression).empty(); }

  // Whether the output stops at a number with no line feed, so that digits may be missing.
  bool stops_in_number() const;
  // Fails if `number`, a part of a line, ends the output with fewer decimals than the tool prints.
  void require_decimals(std::string_view number, std::size_t decimals) const;

  // Fails with the first line that holds one of these.
  void refuse_lines_with(std::initializer_list<std::string_view> signs) const;
  // The first word of `text` as a finite number above zero.
  double positive(std::string_view text, std::string_view what) const;
  [[noreturn]] void fail(const std::string& reason) const;
  [[noreturn]] void fail_as_cut(std::string_view line) const;
  [[noreturn]] void fail_for_lack_of(std::string_view what) const;

 private:
  bool lacks_last_line_feed() const;

  std::string_view output_;
  std::string tool_;
  std::vector<std::string_view> lines_;
};

}  // namespace mitsuite
