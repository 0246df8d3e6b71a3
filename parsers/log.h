#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/job.h"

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

  // Fails with the first line that holds one of these.
  void refuse_lines_with(std::initializer_list<std::string_view> signs) const;
  // The first word of `text` as a finite number above zero.
  double positive(std::string_view text, std::string_view what) const;
  [[noreturn]] void fail(const std::string& reason) const;
  [[noreturn]] void fail_for_lack_of(std::string_view what) const;

 private:
  std::string_view output_;
  std::string tool_;
  std::vector<std::string_view> lines_;
};

// Adds a secondary reading in milliseconds, unless the tool rounded it to nothing.
void add_latency(std::vector<Reading>& readings, const std::string& name,
                 std::optional<double> milliseconds);

}  // namespace mitsuite
