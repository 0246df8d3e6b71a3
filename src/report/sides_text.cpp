#include "report/sides_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "pooling/likeness.h"
#include "protection/effects.h"
#include "protection/mitigations.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct KnownSide {
  std::string_view configuration;
  const char* meaning;          // Follows its name.
  const char* extra = nullptr;  // The protection that it adds to the usual ones.
};

constexpr std::array known_sides = {
    KnownSide{"default", "has the kernel's usual protections"},
    KnownSide{"current", "is the machine as it was found"},
    KnownSide{"off",
              "has none against Spectre, Meltdown and similar flaws, as with mitigations=off"},
    KnownSide{"ssbd",
              "adds SSBD against Spectre v4, which Linux leaves off unless a program asks for it",
              "Speculative Store Bypass Disable"},
    KnownSide{"stibp",
              "adds STIBP and IBPB against Spectre v2 between programs, which Linux usually leaves "
              "off unless a program asks for them",
              "Indirect branch protection"},
    KnownSide{"nosmt", "also turns SMT (Hyper-Threading) off, which Linux leaves on",
              "Turning SMT off"},
    KnownSide{"smt-off", "also turns SMT (Hyper-Threading) off, which Linux leaves on",
              "Turning SMT off"},
    KnownSide{"l1tf-full", "also turns SMT off, and flushes the L1 cache for guests",
              "Full L1TF protection"},
    KnownSide{"l1d-flush-always", "flushes the L1 cache at every entry into a guest",
              "Always flushing the L1 cache"},
    KnownSide{"l1d-flush-never", "never flushes the L1 cache for guests"},
    KnownSide{"nopti", "lacks page-table isolation, the protection against Meltdown"},
    KnownSide{"no-guests", "lacks the protections that only guard against guests"},
    KnownSide{"trusted-users", "lacks the protections that only guard against local programs"}};

const KnownSide* find_known_side(const std::string& configuration) {
  const auto* found =
      std::ranges::find(known_sides, before(configuration, kernel_mark), &KnownSide::configuration);
  return found == known_sides.end() ? nullptr : found;
}

std::string protection_title(const std::string& what) {
  if (what == "Speculation_Store_Bypass") return "Speculative Store Bypass";
  if (what == "SpeculationIndirectBranch") return "Spectre v2 between programs";
  const Mitigation* mitigation = find_mitigation(what);
  return mitigation == nullptr ? what : mitigation->title;
}

std::string explain_sides(const std::vector<const Pairing*>& pairings) {
  const Pairing& first = *pairings.front();
  std::vector<std::string> sentences;
  for (const std::string* side : {&first.configuration, &first.baseline}) {
    if (const KnownSide* known = find_known_side(*side))
      sentences.push_back(fmt::format("'{}' {}.", *side, known->meaning));
  }
  if (sentences.size() == 2 || !first.has_baseline()) return join(sentences, " ");
  sentences.insert(sentences.begin(),
                   fmt::format("Each machine under '{}', against itself under '{}'.",
                               first.configuration, first.baseline));
  std::set<std::string> switched;
  for (const Pairing* pairing : pairings) {
    for (const Difference& one : pairing->switched) switched.insert(protection_title(one.what));
  }
  if (!switched.empty())
    sentences.push_back(
        fmt::format("They differ in: {}.", short_list_text({switched.begin(), switched.end()})));
  return join(sentences, " ");
}

}  // namespace

Subject subject_of(const Result& result, const std::vector<const Pairing*>& pairings) {
  const std::string& configuration = pairings.front()->configuration;
  const std::string& baseline = pairings.front()->baseline;
  const std::string explanation = explain_sides(pairings);
  const bool was_switched = !std::ranges::all_of(
      pairings, [](const Pairing* one) { return one->states_known && one->switched.empty(); });
  if (was_switched && configuration == "default" && baseline == "off")
    return {Subject::Kind::usual_protections, "the protections", "What the protections cost",
            explanation};
  const KnownSide* known = find_known_side(configuration);
  if (was_switched && known != nullptr && known->extra != nullptr && baseline == "default") {
    return {Subject::Kind::extra_protection, known->extra,
            fmt::format("{}: what this extra protection costs", known->extra), explanation};
  }
  const Pairing& first = *pairings.front();
  const bool is_weaker = baseline == "default" && first.has_baseline() &&
                         (configuration == "off" ||
                          !observed_effects(result.visits[first.baseline_visits.front()].state,
                                            result.visits[first.visits.front()].state)
                               .weakenings.empty());
  if (is_weaker || (first.summary && first.summary->verdict() == Verdict::faster)) {
    return {is_weaker ? Subject::Kind::less_protection : Subject::Kind::other,
            "'" + configuration + "'",
            fmt::format("What '{}' gives back against '{}'", configuration, baseline), explanation};
  }
  return {Subject::Kind::other, "'" + configuration + "'",
          fmt::format("What '{}' costs against '{}'", configuration, baseline), explanation};
}

}  // namespace mitsuite
