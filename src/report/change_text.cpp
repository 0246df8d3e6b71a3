#include "report/change_text.h"

#include <fmt/format.h>

#include <array>

#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool has_moved(const Estimate& change) {
  return change.verdict() == Verdict::slower || change.verdict() == Verdict::faster;
}

std::string speed_clause(const Estimate& speed) {
  if (speed.verdict() == Verdict::negligible) return "the tests run as fast as before";
  if (speed.verdict() == Verdict::inconclusive) return "the speed shows no clear change";
  return "the tests run " + finding_text(speed);
}

std::string cost_clause(const Estimate& change) {
  constexpr std::array clauses = {"a change in what the protections cost is not confirmed",
                                  "the protections cost the same", "the protections cost more",
                                  "the protections cost less",
                                  "what the protections cost shows no clear change"};
  return clauses.at(static_cast<std::size_t>(change.verdict()));
}

}  // namespace

std::string cost_change_text(const CostChange& cost) {
  const auto points = cost.points();
  std::string sureness = "measured once";
  if (cost.change.replicated() && points) {
    const std::string range = points_text(*points);
    sureness = range.ends_with("points") ? "a change of " + range : "too noisy to tell";
  }
  return fmt::format("the cost went from {} to {} ({})", plain_cost_text(cost.before.relative),
                     plain_cost_text(cost.after.relative), sureness);
}

std::string change_verdict_text(const Estimate& change) {
  constexpr std::array words = {"measured once", "within 1 point", "costs more", "costs less",
                                "unclear"};
  return words.at(static_cast<std::size_t>(change.verdict()));
}

std::string shift_lead(const Shift& shift) {
  const auto& [cost, speed] = shift;
  if (cost && speed && cost->change.verdict() == Verdict::inconclusive &&
      speed->verdict() == Verdict::inconclusive)
    return "Neither the speed nor the cost shows a clear change.";
  std::vector<std::string> clauses;
  if (speed) clauses.push_back(speed_clause(*speed));
  if (cost)
    clauses.insert(has_moved(cost->change) ? clauses.begin() : clauses.end(),
                   cost_clause(cost->change));
  return capitalized(join(clauses, ", and ")) + ".";
}

std::string speed_interval_text(const Estimate& speed) {
  if (!speed.replicated() || !speed.interval)
    return "the speed was measured only once, so it has no interval";
  return fmt::format("the speed was between {} and {} (95% interval)",
                     speed_change_text(speed.interval->low),
                     speed_change_text(speed.interval->high));
}

std::string shift_figures(const Shift& shift) {
  return shift.cost ? cost_change_text(*shift.cost)
                    : speed_interval_text(shift.speed.value_or(Estimate()));
}

Verdict verdict_of(const Shift& shift) {
  if (shift.speed && (!shift.cost || shift.speed->verdict() == Verdict::slower))
    return shift.speed->verdict();
  return shift.cost ? shift.cost->change.verdict() : Verdict::inconclusive;
}

bool is_only_slower(const Shift& shift) {
  return verdict_of(shift) == Verdict::slower &&
         !(shift.cost && shift.cost->change.verdict() == Verdict::slower);
}

std::vector<std::string> updates_of(const History::Entry& run) {
  std::vector<std::string> updates;
  updates.reserve(run.update.size() + 1);
  for (const Difference& one : run.update) updates.push_back(one.what + " " + one.second);
  if (run.has_new_build()) updates.emplace_back("new build");
  return updates;
}

std::string run_name(const History& history, const History::Line& line, std::size_t run) {
  const auto time_of = [&](std::size_t index) {
    return history.pairing_of(line.runs[index]).measured;
  };
  if (time_of(run).empty()) return line.runs[run].source;
  const std::string day = date_text(time_of(run));
  const bool shares_its_day = (run > 0 && time_of(run - 1).starts_with(day)) ||
                              (run + 1 < line.runs.size() && time_of(run + 1).starts_with(day));
  return shares_its_day ? time_of(run).substr(0, std::string_view("2026-01-31 23:59").size()) : day;
}

}  // namespace mitsuite
