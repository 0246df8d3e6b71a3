#include "parsers/metric.h"

#include <re2/re2.h>

#include <array>

#include "model/errors.h"
#include "parsers/whole_number.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// ([0-9.]+) does not match "rate: nan" at all, and an earlier line must not stand in for it.
void require_no_later_bad_reading(const MetricMatch& last) {
  const std::string_view label = trim(last.whole.substr(0, last.group.data() - last.whole.data()));
  if (label.empty()) return;
  const std::string rest(
      last.output.substr(last.whole.data() + last.whole.size() - last.output.data()));
  const RE2 bad_reading(
      "(" + RE2::QuoteMeta(std::string(label)) + R"( *(?i:-[\d.]+|-?nan\b|-?inf(?:inity)?\b)))",
      RE2::Latin1);
  std::string found;
  if (RE2::PartialMatch(rest, bad_reading, &found)) {
    throw Failure("the last reading, '" + valid_text(found) + "', is not a number above zero");
  }
}

}  // namespace

std::optional<std::string> metric_pattern_fault(const std::string& pattern) {
  const RE2 expression(pattern, RE2::Quiet);
  if (!expression.ok()) return "is not a valid regular expression: " + expression.error();
  if (pattern.empty() || expression.NumberOfCapturingGroups() > 1) {
    return "needs one group, around the number; write other groups as (?:...)";
  }
  return std::nullopt;
}

std::optional<double> find_metric(const std::string& pattern, std::string_view output,
                                  std::string_view unit) {
  const RE2 expression("(?m)" + pattern, RE2::Quiet);
  const int group = expression.NumberOfCapturingGroups();
  std::optional<MetricMatch> last;
  std::array<re2::StringPiece, 2> match;
  for (std::size_t at = 0;
       at < output.size() && expression.Match({output.data(), output.size()}, at, output.size(),
                                              RE2::UNANCHORED, match.data(), 1 + group);) {
    if (!match.at(group).empty()) {
      last = MetricMatch{.pattern = pattern,
                         .output = output,
                         .whole = {match[0].data(), match[0].size()},
                         .group = {match.at(group).data(), match.at(group).size()},
                         .unit = unit};
    }
    at = match[0].data() - output.data() + std::max<std::size_t>(1, match[0].size());
  }
  if (!last) return std::nullopt;
  require_no_later_bad_reading(*last);
  return read_whole_number(*last);
}

}  // namespace mitsuite
