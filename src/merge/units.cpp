#include "merge/units.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/phoronix/identifier_words.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

// One test, as far as the inputs give it in one unit.
struct UnitUse {
  std::vector<Test*> tests;            // At most one from each input.
  std::vector<const Result*> results;  // In step with `tests`.

  const Test& first() const { return *tests.front(); }

  std::set<std::string_view> visit_ids() const {
    std::set<std::string_view> ids;
    for (std::size_t i = 0; i < tests.size(); ++i) {
      for (const auto& sample : tests[i]->samples) ids.insert(results[i]->visits[sample.visit].id);
    }
    return ids;
  }
};

// Two units that every visit reports are two metrics, such as a duration and a latency.
bool are_two_metrics(const UnitUse& first, const UnitUse& second) {
  return first.visit_ids() == second.visit_ids();
}

void convert(const UnitUse& use, const std::string& unit, double factor) {
  for (std::size_t i = 0; i < use.tests.size(); ++i) {
    Test* test = use.tests[i];
    for (auto& sample : test->samples) {
      const bool is_from_a_sheet = use.results[i]->visits[sample.visit].route == sheet_route;
      for (auto& trial : sample.trials) {
        if (trial.value) *trial.value *= factor;
        // A sheet's visit may have a trial of the same number in the other unit.
        if (is_from_a_sheet) trial.id += " " + test->unit;
      }
      if (sample.stated) *sample.stated *= factor;
      // Another program's own words would give the old unit's figures.
      if (sample.foreign && sample.stated) {
        sample.foreign->value = fmt::format("{:.10g}", *sample.stated);
        sample.foreign->raw = fmt::format("{:.10g}", fmt::join(sample.values(), ":"));
      }
    }
    test->unit = unit;
  }
}

bool stays_in_range(const UnitUse& use, double factor) {
  for (const Test* test : use.tests) {
    for (const auto& sample : test->samples) {
      for (const double value : sample.values()) {
        if (!std::isnormal(value * factor)) return false;
      }
    }
  }
  return true;
}

// Returns whether `use` is now in the unit of `target`.
bool try_to_convert(const UnitUse& use, const UnitUse& target, Remarks& remarks) {
  const Test& test = use.first();
  const std::string& unit = target.first().unit;
  const auto factor = conversion_factor(test.unit, unit);
  if (!factor || test.direction != target.first().direction || !stays_in_range(use, *factor))
    return false;
  if (*factor != 1 && are_two_metrics(use, target)) return false;
  if (*factor != 1) {
    remarks.warnings.push_back(
        fmt::format("'{0}' is given in both {1} and {2}. It is converted at 1 {2} = {3} {1}.",
                    test.name, unit, test.unit, plain_number(*factor, 10)));
  }
  convert(use, unit, *factor);
  return true;
}

void unify_uses(const std::vector<UnitUse>& uses, Remarks& remarks) {
  std::vector<const UnitUse*> kept;
  for (const auto& use : uses) {
    bool converted = false;
    for (const UnitUse* target : kept) {
      converted = try_to_convert(use, *target, remarks);
      if (converted) break;
    }
    if (!converted) kept.push_back(&use);
  }
  // A job whose trials all failed has no unit of its own.
  std::erase_if(kept, [](const UnitUse* use) {
    return std::ranges::none_of(use->first().samples,
                                [](const Sample& sample) { return sample.score().has_value(); });
  });
  const auto goes_with_first = [&](const UnitUse* use) { return are_two_metrics(*use, *kept[0]); };
  if (std::ranges::all_of(kept, goes_with_first)) return;
  std::vector<std::string> units;
  units.reserve(kept.size());
  for (const UnitUse* use : kept) {
    const char* better = use->first().direction == Direction::higher ? "higher" : "lower";
    units.push_back(fmt::format("'{}' ({} is better)", use->first().unit, better));
  }
  remarks.warnings.push_back(fmt::format(
      "'{}' is given in units that cannot be converted, so each is a test of its own: {}.",
      kept[0]->first().name, join(units)));
}

std::string key_without_unit(const Test& test) {
  return Test{.profile = test.profile,
              .name = test.name,
              .arguments = test.arguments,
              .heading = test.heading,
              .repeat = test.repeat}
      .key();
}

}  // namespace

void unify_units(std::vector<Input>& inputs, Remarks& remarks) {
  // Past so many, the column holds something other than units; and each is tried against each.
  constexpr std::size_t most_units = 32;
  std::map<std::string, std::vector<UnitUse>> uses_by_test;
  for (auto& input : inputs) {
    for (auto& test : input.result.tests) {
      if (!test.has_scores() || test.samples.empty()) continue;
      auto& uses = uses_by_test[key_without_unit(test)];
      auto use = std::ranges::find_if(uses, [&](const UnitUse& known) {
        return known.first().unit == test.unit && known.first().direction == test.direction;
      });
      if (use == uses.end() && uses.size() == most_units) continue;
      if (use == uses.end()) use = uses.emplace(uses.end());
      use->tests.push_back(&test);
      use->results.push_back(&input.result);
    }
  }
  for (const auto& [name, uses] : uses_by_test) {
    if (uses.size() > 1) unify_uses(uses, remarks);
  }
}

void warn_of_similar_configurations(const std::vector<Input>& inputs, Remarks& remarks) {
  std::map<std::string, std::set<std::string>> configurations_by_machine;
  for (const auto& input : inputs) {
    for (const auto& visit : input.result.visits) {
      if (visit.route == sheet_route)
        configurations_by_machine[visit.machine].insert(visit.configuration);
    }
  }
  std::set<std::string> reported;
  for (const auto& [machine, configurations] : configurations_by_machine) {
    for (const auto& name : configurations) {
      const std::string usual = usual_configuration(name);
      if (usual == name || !configurations.contains(usual) || reported.contains(name)) continue;
      reported.insert(name);
      remarks.warnings.push_back(fmt::format(
          "{} has both '{}' and '{}', which are kept apart. If they are one configuration: "
          "--label {}",
          machine, name, usual,
          shell_quote(fmt::format("{0}: {1}={0}: {2}", machine, name, usual))));
    }
  }
}

}  // namespace mitsuite
