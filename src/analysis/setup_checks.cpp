#include "analysis/setup_checks.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/text.h"

namespace mitsuite {
namespace {

// Blocks of one side and then the other let any drift pass for a cost.
bool sides_alternated(const Result& result, const Pairing& pairing) {
  std::vector<std::tuple<std::string_view, int, bool>> order;
  for (const bool is_baseline : {true, false}) {
    for (const std::size_t index : is_baseline ? pairing.baseline_visits : pairing.visits) {
      const Visit& visit = result.visits[index];
      if (visit.started.empty() && visit.sequence == 0) return false;
      order.emplace_back(visit.started, visit.sequence, is_baseline);
    }
  }
  std::ranges::sort(order);
  int changes = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const auto& [started, sequence, side] = order[i];
    if (std::tuple(started, sequence, !side) == order[i - 1])
      return false;  // Their order is unknown.
    changes += side != std::get<bool>(order[i - 1]) ? 1 : 0;
  }
  return changes > 1;
}

// One per-process flag governs both IBPB and STIBP, but the kernel says so even where STIBP cannot
// follow it.
bool switched_ibpb_alone(const Result& result, const Pairing& pairing) {
  const TextMap& lines = result.visits[pairing.visits.front()].state.vulnerabilities;
  const auto switched = [&](const char* what) {
    return std::ranges::count(pairing.switched, what, &Difference::what) > 0;
  };
  return switched("SpeculationIndirectBranch") && !switched("spectre_v2") &&
         lines.contains("spectre_v2") && !contains(lines.at("spectre_v2"), "STIBP: conditional");
}

// "Mitigation: Retpolines", without the details that follow.
std::string_view method_of(std::string_view line) { return before(before(line, ";"), ","); }

bool says_mitigation(const TextMap& lines, const std::string& file) {
  if (!lines.contains(file)) return false;
  // Without the microcode, the kernel still pays for its attempt.
  return contains(lines.at(file), "Mitigation") || contains(lines.at(file), "attempted");
}

// "BHI" and "SW loop", from "...; BHI: SW loop, KVM: SW loop". Older kernels part them by commas.
TextMap fields_of(std::string_view line) {
  TextMap fields;
  for (const auto& field : split_list(replace_all(std::string(line), ";", ","))) {
    if (const auto value = after(field, ":")) fields.emplace(before(field, ":"), *value);
  }
  return fields;
}

// QEMU passes on only the processor flags that it can name, so a guest may not learn of an
// immunity. What no guest can have is not compared.
std::vector<std::string> protections_unlike_the_host(const Visit& guest) {
  std::vector<std::string> unlike;
  if (guest.configuration != "default" || !guest.host_state) return unlike;
  const TextMap& host_lines = guest.host_state->vulnerabilities;
  for (const auto& [file, line] : guest.state.vulnerabilities) {
    const bool is_for_hosts =
        file == "itlb_multihit" || file == "vmscape" || line.starts_with("Unknown");
    if (is_for_hosts || !host_lines.contains(file)) continue;
    const bool on_in_guest = says_mitigation(guest.state.vulnerabilities, file);
    if (on_in_guest != says_mitigation(host_lines, file) ||
        (on_in_guest && method_of(line) != method_of(host_lines.at(file)))) {
      unlike.push_back(file);
    } else if (file == "spectre_v2") {
      const TextMap own = fields_of(line);
      const TextMap hosts = fields_of(host_lines.at(file));
      // Not STIBP, which needs SMT siblings, nor PBRSB, which is for running guests.
      for (const std::string field : {"IBPB", "BHI"}) {
        if (own.contains(field) && hosts.contains(field) && own.at(field) != hosts.at(field))
          unlike.push_back(file + " (" + field + ")");
      }
    }
  }
  return unlike;
}

// AMD's automatic IBRS has the same words, but is not in the register that KVM switches.
bool pays_for_hosts_ibrs(const Visit& guest) {
  const auto has_enhanced_ibrs = [](const State& state) {
    const auto line = state.vulnerabilities.find("spectre_v2");
    return line != state.vulnerabilities.end() && contains(line->second, "Mitigation: Enhanced");
  };
  return !guest.emulated && guest.fact(fact::vendor) == "Intel" && guest.host_state &&
         has_enhanced_ibrs(*guest.host_state) && !has_enhanced_ibrs(guest.state);
}

void check_guest(const Result& result, const Pairing& pairing, Findings& found) {
  const Visit& visit = result.visits[pairing.visits.front()];
  const Visit& baseline = result.visits[pairing.baseline_visits.front()];
  if (!visit.host_state) return;
  const auto unlike =
      protections_unlike_the_host(baseline.configuration == "default" ? baseline : visit);
  if (!unlike.empty())
    found.push_back({.type = &finding::guest_unlike_host, .values = {short_list_text(unlike)}});
  if (visit.state.smt == "on" || baseline.state.smt == "on") found.push_back({&finding::guest_smt});
  if (pays_for_hosts_ibrs(visit) != pays_for_hosts_ibrs(baseline)) {
    found.push_back(
        {.type = &finding::guest_pays_for_ibrs,
         .configuration = (pays_for_hosts_ibrs(visit) ? visit : baseline).configuration});
  }
}

// Where only some boots had one, the sides' differences name it.
bool had_a_slow_clock(const Result& result, const Pairing& pairing) {
  return !pairing.emulated && std::ranges::all_of(pairing.visits, [&](std::size_t visit) {
    return result.visits[visit].fact(fact::clocksource).ends_with(fact::slow_clock_suffix);
  });
}

bool has_row_on(const Pairing& pairing, Basis basis) {
  return std::ranges::any_of(pairing.rows,
                             [&](const Row& row) { return row.estimate.basis == basis; });
}

struct TrialTally {
  double steal_share = 0;
  std::size_t failed = 0;
};

TrialTally tally_trials(const Result& result, const SideSamples& side) {
  double steal_seconds = 0;
  double processor_seconds = 0;
  std::size_t failed = 0;
  for (const auto& [test, samples] : side.samples_by_test) {
    // The other cores' idle time would hide what is stolen from the one that works.
    const bool is_on_one_core = result.tests[test].layout == Layout::one_core;
    for (const Sample* sample : samples) {
      for (const auto& trial : sample->trials) {
        failed += trial.value ? 0 : 1;
        const auto seconds = [&](std::string_view name) {
          return trial.counters.value_or(name, 0);
        };
        steal_seconds += seconds("steal_seconds");
        processor_seconds += seconds("user_seconds") + seconds("system_seconds") +
                             seconds("steal_seconds") +
                             (is_on_one_core ? 0 : seconds("idle_seconds"));
      }
    }
  }
  return {.steal_share = processor_seconds >= 1 ? steal_seconds / processor_seconds : 0,
          .failed = failed};
}

}  // namespace

Findings check_setup(const Result& result, const Pairing& pairing) {
  Findings found;
  if (pairing.states_known && pairing.switched.empty())
    found.push_back({&finding::nothing_switched});
  if (switched_ibpb_alone(result, pairing)) found.push_back({&finding::stibp_not_switched});
  check_guest(result, pairing, found);
  if (had_a_slow_clock(result, pairing)) found.push_back({&finding::slow_clock});
  if (!pairing.other_differences.empty()) {
    found.push_back(
        {.type = &finding::other_differences, .values = {describe(pairing.other_differences)}});
  }
  if (has_row_on(pairing, Basis::trials) || has_row_on(pairing, Basis::none))
    found.push_back({&finding::single_visit});
  if (has_row_on(pairing, Basis::visits) && !sides_alternated(result, pairing))
    found.push_back({&finding::not_alternated});
  return found;
}

Findings check_trials(const Result& result, const std::vector<const SideSamples*>& sides) {
  constexpr double tolerated_steal = 0.02;
  Findings found;
  std::pair<double, std::string> most_stolen;
  for (const SideSamples* side : sides) {
    const auto [steal_share, failed] = tally_trials(result, *side);
    if (steal_share > most_stolen.first) most_stolen = {steal_share, side->configuration};
    if (failed > 0)
      found.push_back({.type = &finding::failed_trials,
                       .values = {counted(failed, "trial"), failed},
                       .configuration = side->configuration});
  }
  if (const auto& [share, configuration] = most_stolen; share > tolerated_steal)
    found.push_back({.type = &finding::steal_time,
                     .values = {fmt::format("{:.0f}", 100 * share)},
                     .configuration = configuration});
  return found;
}

}  // namespace mitsuite
