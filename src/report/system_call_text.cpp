#include "report/system_call_text.h"

#include <fmt/format.h>

#include "analysis/activity.h"
#include "report/phrases.h"

namespace mitsuite {

std::string system_call_text(const Comparison& comparison, const Pairing& pairing) {
  const auto finding = explain_by_system_calls(pairing);
  if (!finding) return {};
  const auto calls_of = [](const Row& row) { return row.activity.at("system_calls"); };
  const Row& busiest = *finding->busiest;
  const Row& calmest = *finding->calmest;
  std::string text = fmt::format("{} makes {:.0f} system calls a second on each core ({})",
                                 comparison.test_names[busiest.test], calls_of(busiest),
                                 finding_text(busiest.estimate));
  if (finding->tests > 1) {
    text += fmt::format(", and {} makes {:.0f} ({})", comparison.test_names[calmest.test],
                        calls_of(calmest), finding_text(calmest.estimate));
  }
  if (!finding->seconds_per_call)
    return text + ". Without a confirmed slowdown, this does not show what a system call costs.";
  if (finding->tests > 1 && !finding->costs_follow_calls)
    return text + ". The costs do not follow the calls, so system calls are not the whole cause.";
  return fmt::format("{}. {}If calls are the whole cost of {}, each takes about {:.0f} ns longer.",
                     text, finding->tests > 1 ? "The tests with more calls pay more. " : "",
                     comparison.test_names[busiest.test], 1e9 * *finding->seconds_per_call);
}

}  // namespace mitsuite
