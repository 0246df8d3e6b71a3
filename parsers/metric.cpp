#include "parsers/metric.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <array>

#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {

void require_metric_pattern(const std::string& pattern) {
  const RE2 expression(pattern, RE2::Quiet);
  if (!expression.ok())
    throw InputError("--metric is not a valid regular expression: " + expression.error());
  if (pattern.empty() || expression.NumberOfCapturingGroups() > 1) {
    throw InputError("--metric needs one group, around the number; write other groups as (?:...)");
  }
}

std::optional<double> find_metric(const std::string& pattern, std::string_view output) {
  const RE2 expression("(?m)" + pattern, RE2::Quiet);
  const int group = expression.NumberOfCapturingGroups();
  std::optional<std::string_view> last;
  std::array<re2::StringPiece, 2> match;
  for (std::size_t at = 0;
       at < output.size() && expression.Match({output.data(), output.size()}, at, output.size(),
                                              RE2::UNANCHORED, match.data(), 1 + group);) {
    if (!match.at(group).empty()) last = {match.at(group).data(), match.at(group).size()};
    at = match[0].data() - output.data() + std::max<std::size_t>(1, match[0].size());
  }
  if (!last) return std::nullopt;
  // A pattern such as (\d+) would take 1 from "1,234" or from "1.5".
  const std::string_view rest = output.substr(last->data() + last->size() - output.data());
  const bool cut = rest.size() > 1 && contains(".,eE", rest.substr(0, 1)) &&
                   std::isdigit(static_cast<unsigned char>(rest[1])) != 0 &&
                   (rest[0] != ',' || (!contains(*last, ".") && pattern.ends_with(')')));
  const auto value = to_number(*last);
  if (!value || cut) {
    throw Failure(
        fmt::format("--metric matched '{}', which is {}", shorten(*last, 40),
                    value ? "only the start of the number printed" : "not a plain number"));
  }
  return value;
}

}  // namespace mitsuite
