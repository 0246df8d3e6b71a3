#pragma once

#include <optional>
#include <string>
#include <string_view>

// The number that a user's own command prints, found by a regular expression in RE2's syntax.
namespace mitsuite {

// What is wrong, as in "the pattern ...", if it is not valid or has more than one group.
std::optional<std::string> metric_pattern_fault(const std::string& pattern);

// The last match's group, or the whole match if the pattern has none. Nothing if there is no match;
// Failure if the match is no number, or may be only a part of one.
std::optional<double> find_metric(const std::string& pattern, std::string_view output,
                                  std::string_view unit = {});

}  // namespace mitsuite
