#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/event.h"
#include "model/plan.h"

// journal.jsonl: a copy of the plan, and then a line for each visit and each trial.
namespace mitsuite {

// What an open campaign has done so far.
struct Journal {
  std::vector<Visit> visits;
  std::vector<Trial> trials;
  std::vector<std::string> damage;  // For each line that was left out, "FILE:LINE: why".
  // The jobs that gave up turns, each with the number of its trials that were discarded.
  std::map<std::size_t, int> turns_given_up;
  bool budget_is_spent = false;

  void add(Trial trial);
  void add(const TurnsGivenUp& event);
};

// A blank line means nothing, and a last line without its line feed is a write that was cut short;
// both are passed over. `saved_visits` stand in for visits whose own line is damaged.
Journal parse_journal(std::string_view text, const Plan& plan, const std::string& source,
                      const std::vector<Visit>& saved_visits = {});

// With the names of the --env variables, but not their values.
Plan without_secrets(Plan plan);
// Fills those in again, and lists the ones that are not set in Plan::lost_variables.
void take_secrets_from_our_environment(Plan& plan);

// The journal's first line: the plan without its secrets.
std::string journal_header(const Plan& plan);
// Nothing if the journal has no header, or a damaged one.
std::optional<Plan> plan_in_journal(std::string_view text);

}  // namespace mitsuite
