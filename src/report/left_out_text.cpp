#include "report/left_out_text.h"

#include <fmt/format.h>

#include "model/text.h"

namespace mitsuite {
namespace {

class ReasonWords {
 public:
  explicit ReasonWords(const Comparison& comparison) : comparison_(comparison) {}

  std::string operator()(const left_out::NoScore& reason) const {
    using Cause = left_out::NoScore::Cause;
    const char* lead = reason.in_one_visit ? "in one visit " : "";
    if (reason.cause == Cause::not_run) return "it was not run under " + reason.configuration;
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
    return "it has a cost for only one kernel and microcode";
  }

  std::string operator()(const left_out::EmulatedOnOneSide& /*unused*/) const {
    return "one of the two was measured on an emulated processor";
  }

 private:
  const Comparison& comparison_;
};

}  // namespace

std::string reason_text(const Comparison& comparison, const left_out::Reason& reason) {
  return std::visit(ReasonWords(comparison), reason);
}

std::string left_out_text(const Comparison& comparison, const LeftOut& item) {
  const std::string test = item.test ? ", " + comparison.test_names[*item.test] : "";
  return fmt::format("{}: {}{}: {}", item.machine, item.configuration, test,
                     reason_text(comparison, item.reason));
}

}  // namespace mitsuite
