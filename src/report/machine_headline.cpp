#include "report/machine_headline.h"

#include <fmt/format.h>

#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string answer_text(const Comparison& comparison, const Pairing& pairing) {
  if (!pairing.has_baseline()) return "no primary test has a score under " + pairing.configuration;
  if (!pairing.summary) {
    return fmt::format("no primary test has a score under both {} and {}", pairing.baseline,
                       pairing.configuration);
  }
  const Estimate& summary = *pairing.summary;
  const std::string size = fmt::format("{} than {} over {}", speed_change_text(summary.relative),
                                       pairing.baseline, counted(pairing.summarized_tests, "test"));
  const std::string sureness = fmt::format("95% interval of the cost: {}; {}",
                                           cost_range_text(summary.interval), basis_text(summary));
  switch (summary.verdict()) {
    case Verdict::unreplicated:
      if (pairing.tests_with(finding::no_interval).size() < pairing.summarized_tests) {
        return fmt::format("{} measured {}; that has no interval, being unreplicated in {}",
                           pairing.configuration, size,
                           test_list_text(comparison, pairing.tests_with(finding::no_interval)));
      }
      return fmt::format("{} measured {}; that is unreplicated, and may be noise",
                         pairing.configuration, size);
    case Verdict::negligible:
      return fmt::format("{} is within 1% of {} ({})", pairing.configuration, pairing.baseline,
                         sureness);
    case Verdict::inconclusive:
      return fmt::format("the outcome is inconclusive: {} measured {} ({})", pairing.configuration,
                         size, sureness);
    default:
      return fmt::format("{} is {} ({})", pairing.configuration, size, sureness);
  }
}

}  // namespace

std::string headline(const Comparison& comparison, const Pairing& pairing) {
  const std::string place = "On " + marked_name(pairing.machine, pairing.emulated);
  std::string answer = answer_text(comparison, pairing);
  if (!pairing.tests_with(finding::implausible_ratio).empty()) {
    answer +=
        fmt::format(". Before you rely on that, check the units and separators of {}",
                    test_list_text(comparison, pairing.tests_with(finding::implausible_ratio)));
  }
  if (pairing.missing_tests.empty()) return fmt::format("{}, {}.", place, answer);
  const std::string missing = missing_tests_text(comparison, pairing.missing_tests);
  if (!pairing.summary) return fmt::format("{}, {}: {}.", place, answer, missing);
  return fmt::format("{}, {}, so the answer is incomplete. For the rest, {}.", place, missing,
                     answer);
}

}  // namespace mitsuite
