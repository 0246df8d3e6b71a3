#include "store/journal.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "codec/messages.h"
#include "host/secrets.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::string_view header_start = R"({"plan":)";

class JournalReader {
 public:
  JournalReader(const Plan& plan, const std::vector<Visit>& saved_visits)
      : plan_(plan), saved_visits_(saved_visits) {}

  // Throws InputError if the line is damaged.
  void read_line(std::string_view line, Journal& journal) {
    const Event event = decode_event(line);
    if (const auto* visit = std::get_if<Visit>(&event)) add_visit(*visit, journal);
    if (const auto* given_up = std::get_if<TurnsGivenUp>(&event)) journal.add(*given_up);
    if (std::holds_alternative<BudgetSpent>(event)) journal.budget_is_spent = true;
    const auto* trial = std::get_if<Trial>(&event);
    if (trial == nullptr) return;
    if (trial->job >= plan_.jobs.size()) throw InputError("it does not fit the plan");
    if (!visit_ids_.contains(trial->visit)) {
      const auto saved = std::ranges::find(saved_visits_, trial->visit, &Visit::id);
      if (saved == saved_visits_.end())
        throw InputError("the line that names its measurement is lost");
      add_visit(*saved, journal);
    }
    journal.add(*trial);
  }

 private:
  void add_visit(const Visit& visit, Journal& journal) {
    journal.visits.push_back(visit);
    visit_ids_.insert(visit.id);
  }

  const Plan& plan_;
  const std::vector<Visit>& saved_visits_;
  std::set<std::string> visit_ids_;
};

}  // namespace

void Journal::add(Trial trial) {
  if (turns_given_up.contains(trial.job))
    trial.counters[discarded_trials] = turns_given_up.at(trial.job);
  trials.push_back(std::move(trial));
}

void Journal::add(const TurnsGivenUp& event) {
  int& discarded = turns_given_up[event.job];
  for (Trial& trial : trials) {
    if (trial.job != event.job || !trial.error.empty() || !trial.counters.contains(turn_count))
      continue;
    trial.is_discarded = true;
    ++discarded;
  }
}

Journal parse_journal(std::string_view text, const Plan& plan, const std::string& source,
                      const std::vector<Visit>& saved_visits) {
  Journal journal;
  JournalReader reader(plan, saved_visits);
  auto complete_lines = split(text, "\n");
  complete_lines.pop_back();
  for (std::size_t i = 0; i < complete_lines.size(); ++i) {
    const std::string_view line = trim(complete_lines[i]);
    if (line.empty() || line.starts_with(header_start)) continue;
    try {
      reader.read_line(line, journal);
    } catch (const InputError& error) {
      journal.damage.push_back(fmt::format("{}:{}: {}", source, i + 1, error.what()));
    }
  }
  return journal;
}

Plan without_secrets(Plan plan) {
  for (auto& job : plan.jobs) {
    for (const auto& [name, value] : secrets_of(job)) job.environment[name].clear();
  }
  plan.repeat_command.clear();
  return plan;
}

void take_secrets_from_our_environment(Plan& plan) {
  for (auto& job : plan.jobs) {
    for (const auto& [name, value] : secrets_of(job)) {
      const char* own_value = std::getenv(name.c_str());
      if (own_value == nullptr) plan.lost_variables.push_back(name);
      job.environment[name] = own_value == nullptr ? "" : own_value;
    }
  }
}

std::string journal_header(const Plan& plan) {
  return fmt::format("{}{}}}\n", header_start, trim(encode_plan(without_secrets(plan))));
}

std::optional<Plan> plan_in_journal(std::string_view text) {
  std::string_view line = trim(before(trim(text), "\n"));
  if (!line.starts_with(header_start) || !line.ends_with('}')) return std::nullopt;
  line.remove_prefix(header_start.size());
  line.remove_suffix(1);
  try {
    return decode_plan(line);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace mitsuite
