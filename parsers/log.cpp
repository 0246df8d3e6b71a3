#include "parsers/log.h"

#include <fmt/format.h>

#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"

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
  if (found.size() > 1) fail(fmt::format("the output holds {} runs, not one", found.size()));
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

std::string_view Log::capture(std::string_view expression) const {
  const Pattern pattern(expression);
  for (const auto line : lines_) {
    if (const auto found = pattern.capture(line)) return *found;
  }
  return {};
}

bool Log::lacks_last_line_feed() const {
  return !lines_.empty() && lines_.back().end() == output_.end();
}

bool Log::stops_in_number() const {
  return lacks_last_line_feed() && Pattern(R"(\d\.?$)").found_in(lines_.back());
}

void Log::require_decimals(std::string_view number, std::size_t decimals) const {
  const bool ends_output = !lines_.empty() && number.end() == lines_.back().end();
  if (!ends_output || after(number, ".").value_or("").size() >= decimals) return;
  // A line feed proves little, since editors add one. But a line on its own may have been typed.
  if (lacks_last_line_feed() || lines_.size() > 1) fail_as_cut(lines_.back());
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

void Log::fail_as_cut(std::string_view line) const {
  fail(fmt::format("the output is cut short at '{}'", output_tail(line)));
}

void Log::fail_for_lack_of(std::string_view what) const {
  fail(fmt::format("the output has no {}; it ends: {}", what, output_tail(output_)));
}

}  // namespace mitsuite
