#include "report/left_out_text.h"

#include <fmt/core.h>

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
    return "its machines share no primary test";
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
