#include "report/left_out_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/phrases.h"
#include "report/warning_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

class ReasonWords {
 public:
  explicit ReasonWords(const Comparison& comparison) : comparison_(comparison) {}

  std::string operator()(const left_out::NoScore& reason) const {
    using Cause = left_out::NoScore::Cause;
    const char* lead = reason.in_one_visit ? "in one visit " : "";
    if (reason.cause == Cause::not_measured)
      return "it was not measured under " + reason.configuration;
    if (reason.cause == Cause::failed)
      return fmt::format("{}it failed under {}: {}", lead, reason.configuration, reason.error);
    return fmt::format("{}under {} it has no usable score above zero", lead, reason.configuration);
  }

  std::string operator()(const left_out::NotAScore& reason) const {
    return fmt::format("a {} has no score", reason.display_format);
  }

  std::string operator()(const left_out::NoDirection& /*unused*/) const {
    return "it is recorded but not compared, since it does not say whether higher or lower is "
           "better";
  }

  std::string operator()(const left_out::IncompleteRound& reason) const {
    const Visit& visit = comparison_.result->visits[reason.visit];
    const std::string round = visit.round > 0 ? fmt::format(" (round {})", visit.round) : "";
    const std::string tests = reason.tests == 1 ? "this test" : counted(reason.tests, "test");
    return fmt::format("visit {}{} is in no complete round with {} for {}", visit.id, round,
                       reason.other_side, tests);
  }

  std::string operator()(const left_out::SwitchChangedNothing& /*unused*/) const {
    return "its switch changed no state, so it was dropped";
  }

  std::string operator()(const left_out::NoBaseline& /*unused*/) const {
    return fmt::format("the machine has no '{}' to compare with", comparison_.baseline);
  }

  std::string operator()(const left_out::OnlyBaseline& /*unused*/) const {
    return "the machine has only the baseline";
  }

  std::string operator()(const left_out::NoSharedTest& /*unused*/) const {
    return "no test was run on all of its machines, so it has a figure for each test and none "
           "overall";
  }

  std::string operator()(const left_out::OtherKernel& reason) const {
    return fmt::format(
        "it ran on kernel {}, and '{}' on {}. Measure '{}' on this kernel too, or compare across "
        "kernels with --baseline {}",
        reason.kernel, comparison_.baseline, reason.baseline_kernel, comparison_.baseline,
        shell_quote(comparison_.baseline));
  }

  std::string operator()(const left_out::Dropped& reason) const {
    const Visit& visit = comparison_.result->visits[reason.visit];
    return fmt::format("visit {} was dropped: {}", visit.id, visit.exclusion);
  }

  std::string operator()(const left_out::OnOneSideOfDiff& reason) const {
    return reason.is_before ? "it has a cost before, and none after"
                            : "it has a cost after, and none before";
  }

  std::string operator()(const left_out::NeverUpdated& /*unused*/) const {
    return "it has a cost for only one kernel, microcode and build";
  }

  std::string operator()(const left_out::EmulatedOnOneSide& /*unused*/) const {
    return "one of the two was measured on an emulated processor";
  }

  std::string operator()(const Omission& omission) const { return omission_text(omission); }

 private:
  const Comparison& comparison_;
};

}  // namespace

std::string omission_text(const Omission& omission) {
  std::vector<std::string> numbers(omission.lines.size());
  std::ranges::transform(omission.lines, numbers.begin(),
                         [](std::size_t line) { return std::to_string(line); });
  const std::string lines = (numbers.size() == 1 ? "line " : "lines ") + short_list_text(numbers);
  switch (omission.kind) {
    case OmissionKind::commented_rows:
      return fmt::format(
          "{}: commented out: {}. Delete such a row, or quote its first cell if that is a name",
          omission.source, lines);
    case OmissionKind::incomplete_rows:
      return fmt::format("{}: the machine, configuration, test or round is empty on {}",
                         omission.source, lines);
    case OmissionKind::derived_columns:
      return fmt::format(
          "{}: these columns look worked out from the scores: '{}'. Settle each with --column "
          "'TITLE=ignore' or 'TITLE=scores'",
          omission.source, join(omission.columns, "', '"));
    case OmissionKind::unreadable_input:
      break;
  }
  return fmt::format("{} could not be read: {}", omission.source, before(omission.error, "\n"));
}

std::string reason_text(const Comparison& comparison, const left_out::Reason& reason) {
  return std::visit(ReasonWords(comparison), reason);
}

std::string left_out_text(const Comparison& comparison, const LeftOut& item) {
  if (item.machine.empty()) return reason_text(comparison, item.reason);
  const std::string test = item.test ? ", " + comparison.test_names[*item.test] : "";
  const std::string run = item.run.empty() ? "" : " (" + item.run + ")";
  return fmt::format("{}{}: {}{}: {}", item.machine, run, item.configuration, test,
                     reason_text(comparison, item.reason));
}

}  // namespace mitsuite
