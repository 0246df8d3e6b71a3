#include "routes/reboot/next_action.h"

#include <fmt/format.h>

#include <algorithm>

#include "pooling/likeness.h"
#include "protection/assessment.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Allow one failed boot: a power cut looks the same as a broken entry.
constexpr int most_boot_attempts = 2;
// If this many reboots all lead to boots of ours, so would any more.
constexpr std::size_t most_returns = 3;

std::string visit_key(const PlannedBoot& boot) {
  return fmt::format("{} {}", boot.round, boot.configuration);
}

bool has_arrived(const RebootRecord& record, const BootObservation& seen) {
  return record.armed_for == visit_key(*seen.next) && !record.token.empty() &&
         record.token == boot_token(seen.state) && record.armed_in != seen.boot_id;
}

// Empty to go on. An empty reason means that the campaign is complete.
std::optional<std::string> reason_to_end(const RebootRecord& record, const BootObservation& seen) {
  if (seen.abort_requested) return "it was aborted";
  // A shutdown interrupts and breaks things. The campaign goes on after it.
  if (seen.shutting_down) return std::nullopt;
  if (record.prepared.folder.empty()) return "it was cut off while it prepared its data";
  const bool out_of_time = seen.now > record.deadline;
  if (!seen.error.empty()) return out_of_time ? "it passed its limit of time" : seen.error;
  if (!seen.next) return "";
  if (out_of_time) return "it passed its limit of time";

  const std::string& configuration = seen.next->configuration;
  if (has_arrived(record, seen)) {
    const std::string& release = record.entries.at(configuration).release;
    if (seen.state.kernel == release) return std::nullopt;
    return fmt::format("the boot for '{}' runs kernel {}, and not {}", configuration,
                       seen.state.kernel, release);
  }
  if (record.armed_for == visit_key(*seen.next) && record.attempts >= most_boot_attempts) {
    return fmt::format(
        "the entry for '{}' did not boot, twice; the machine fell back to its default entry",
        configuration);
  }
  if (record.boots >= record.most_boots)
    return fmt::format("it reached its limit of {} boots", record.most_boots);
  return std::nullopt;
}

RebootDecision next_ending_action(RebootRecord record, const BootObservation& seen) {
  if (boot_token(seen.state).empty()) return {RebootAction::finish, record};
  if (std::ranges::count(record.left_boots, seen.boot_id) == 0) {
    if (record.left_boots.size() >= most_returns) return {RebootAction::finish, record};
    record.left_boots.push_back(seen.boot_id);
  }
  return {RebootAction::boot_usual, record};
}

}  // namespace

RebootDecision next_action(RebootRecord record, const BootObservation& seen) {
  if (const auto reason = record.ending ? std::nullopt : reason_to_end(record, seen)) {
    record.ending = true;
    record.trouble = *reason;
  }
  if (seen.shutting_down) return {RebootAction::stand_by, record};
  if (record.ending) return next_ending_action(record, seen);

  if (has_arrived(record, seen)) {
    record.token.clear();  // One boot is one visit.
    record.attempts = 0;
    return {RebootAction::measure, record};
  }
  const std::string wanted = visit_key(*seen.next);
  record.attempts = record.armed_for == wanted ? record.attempts + 1 : 1;
  record.armed_for = wanted;
  record.token = boot_token_for(seen.next->configuration);
  record.armed_in = seen.boot_id;
  ++record.boots;
  return {RebootAction::boot_configuration, record};
}

std::string unexpected_change(const State& original, const State& now) {
  if (!boot_token(now).empty()) {
    return "every reboot leads to a command line of the run; repair the default boot entry: " +
           now.command_line.value_or("");
  }
  if (now.kernel == original.kernel) return describe(protection_differences(original, now));

  // After an update the usual entry boots a newer kernel, which words its lines differently.
  const std::string parameters_before = join(protection_parameters_of(original), " ");
  const std::string parameters_now = join(protection_parameters_of(now), " ");
  if (parameters_now != parameters_before)
    return fmt::format("its command line had '{}', and has '{}'", parameters_before,
                       parameters_now);
  const auto on_before = assess(original).on;
  const auto off_before = assess(original).off;
  auto lost = assess(now).off;
  std::erase_if(lost, [&](const std::string& file) {
    return std::ranges::count(on_before, file) == 0 || std::ranges::count(off_before, file) > 0;
  });
  return lost.empty() ? "" : fmt::format("kernel {} has these off: {}", now.kernel, join(lost));
}

}  // namespace mitsuite
