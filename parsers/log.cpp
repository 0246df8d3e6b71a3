#include "parsers/log.h"

#include <fmt/core.h>

#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

std::string_view first_word(std::string_view text) {
  text = trim(text);
  return text.substr(0, text.find_first_of(" \t"));
}

}  // namespace

Log::Log(std::string_view output, std::string tool) : output_(output), tool_(std::move(tool)) {
  for (const auto line : mitsuite::lines(output)) {
    if (!trim(line).empty()) lines_.push_back(trim(line));
  }
}

std::vector<std::string_view> Log::all(std::string_view label) const {
  std::vector<std::string_view> found;
  for (const auto line : lines_) {
    if (line.starts_with(label)) found.push_back(trim(line.substr(label.size())));
  }
  return found;
}

std::optional<std::string_view> Log::find(std::string_view label) const {
  const auto found = all(label);
  if (found.size() > 1)
    fail(fmt::format("the output holds {} runs; give each as a file of its own", found.size()));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::string_view Log::require(std::string_view label) const {
  const auto found = find(label);
  if (!found) fail_for_lack_of(fmt::format("'{}' line", label));
  return *found;
}

std::int64_t Log::count(std::string_view label) const {
  const auto text = find(label);
  const auto number = to_integer(first_word(text.value_or("0")));
  if (!number || *number < 0) fail(fmt::format("'{}' is not followed by a count", label));
  return *number;
}

void Log::refuse_lines_with(std::initializer_list<std::string_view> signs) const {
  for (const auto line : lines_) {
    for (const auto sign : signs) {
      if (contains(line, sign)) fail("the run was broken: " + output_tail(line));
    }
  }
}

double Log::positive(std::string_view text, std::string_view what) const {
  const auto value = to_number(first_word(text));
  if (!value || *value <= 0) {
    fail(fmt::format("{} is '{}', not a finite number above zero", what,
                     shorten(valid_text(first_word(text)), 40)));
  }
  return *value;
}

void Log::fail(const std::string& reason) const { throw Failure(tool_ + ": " + reason); }

void Log::fail_for_lack_of(std::string_view what) const {
  fail(fmt::format("the output has no {}; it ends: {}", what, output_tail(output_)));
}

void add_latency(std::vector<Reading>& readings, const std::string& name,
                 std::optional<double> milliseconds) {
  if (milliseconds && *milliseconds > 0)
    readings.push_back({name, *milliseconds, "ms", Direction::lower, false});
}

}  // namespace mitsuite
