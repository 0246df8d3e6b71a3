#include "merge/identify.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/phoronix/identifier_words.h"
#include "formats/phoronix/system.h"
#include "merge/labels.h"
#include "protection/assessment.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct Candidate {
  Input* input;
  Visit* visit;
  std::string identifier;
  bool machine_from_hardware = false;
  bool configuration_from_state = false;
};

using Group = std::vector<Candidate*>;

// Clients 8.0 to 8.6 wrote no security text at all where nothing was mitigated.
bool state_was_recorded(const Visit& visit) {
  const std::string version = visit.foreign.value_or(ForeignSystem()).client_version;
  return !visit.state.vulnerabilities.empty() || (version.starts_with("8.") && version < "8.8");
}

// Visits of systems that describe themselves in just the same words are named together.
std::string description_id(const Visit& visit) {
  return visit.foreign ? foreign_system_id(*visit.foreign) : visit.id;
}

std::string hardware_of(const Candidate& candidate) {
  const Visit& visit = *candidate.visit;
  const std::string processor = visit.fact(fact::processor);
  return join({processor, visit.fact(fact::board), visit.fact(fact::cores),
               visit.fact(fact::virtualization), processor.empty() ? candidate.input->source : "",
               ""});
}

class Identification {
 public:
  Identification(std::vector<Input>& inputs, Remarks& remarks)
      : inputs_(inputs), remarks_(remarks), hints_(inputs) {
    std::set<std::string> seen;
    for (auto& input : inputs) {
      for (auto& visit : input.result.visits) {
        if (visit.naming != Naming::inferred || !seen.insert(description_id(visit)).second)
          continue;
        candidates_.push_back({&input, &visit, system_identifier(visit)});
      }
    }
  }

  void run() {
    std::vector<std::string> identifiers(candidates_.size());
    std::ranges::transform(candidates_, identifiers.begin(), tidy_name, &Candidate::identifier);
    const auto meanings = read_identifiers(identifiers);
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      candidates_[i].visit->machine = meanings[i].machine;
      candidates_[i].visit->configuration = meanings[i].configuration;
    }
    name_copies();  // Or the names that they were stored under would count as taken.
    for (const auto& input : inputs_) {
      for (const auto& visit : input.result.visits) taken_machine_names_.insert(visit.machine);
    }
    for (const auto& group : group_by_hardware()) {
      name_machine(group);
      name_configurations_by_state(group);
      separate_namesakes(group);
    }
    for (auto& candidate : candidates_) {
      if (candidate.visit->configuration.empty()) name_configurations_by_state({&candidate});
      check_label_matches_state(candidate);
      announce(candidate);
    }
    name_copies();
  }

 private:
  // Identical hardware is taken for one machine, unless each of several inputs holds a comparison
  // of its own.
  std::vector<Group> group_by_hardware() {
    // The memory that Phoronix reports differs between boots of one machine. So it tells machines
    // apart only where a system still has a partner.
    std::map<std::string, int> systems_with;
    const auto with_memory = [](const Candidate& one) {
      return hardware_of(one) + one.visit->fact(fact::memory);
    };
    for (const auto& candidate : candidates_) {
      if (candidate.visit->machine.empty()) ++systems_with[with_memory(candidate)];
    }
    std::map<std::string, Group> by_hardware;
    for (auto& candidate : candidates_) {
      if (!candidate.visit->machine.empty()) continue;
      const bool has_partner = systems_with[with_memory(candidate)] > 1;
      by_hardware[has_partner ? with_memory(candidate) : hardware_of(candidate)].push_back(
          &candidate);
    }
    std::vector<Group> groups;
    for (const auto& [hardware, group] : by_hardware) {
      std::map<std::string, Group> by_input;
      for (Candidate* candidate : group) by_input[candidate->input->source].push_back(candidate);
      if (std::ranges::none_of(by_input,
                               [](const auto& entry) { return entry.second.size() > 1; })) {
        groups.push_back(group);
        continue;
      }
      for (const auto& [source, part] : by_input) groups.push_back(part);
    }
    return groups;
  }

  void name_machine(const Group& group) {
    std::string base = replace_all(group.front()->visit->fact(fact::processor), ":", "");
    if (base.empty()) base = "unknown machine";
    int& number = last_machine_numbers_.try_emplace(base, 1).first->second;
    std::string name = base;
    while (taken_machine_names_.contains(name)) name = fmt::format("{} ({})", base, ++number);
    taken_machine_names_.insert(name);
    for (Candidate* candidate : group) {
      candidate->visit->machine = name;
      candidate->machine_from_hardware = true;
    }
  }

  // `protected_kernels` are the releases that show protections in another boot of this machine.
  // Another release proves nothing: its default may be what this one shows.
  static std::string earned_name(const Visit& visit,
                                 const std::set<std::string>& protected_kernels) {
    const Assessment own = assess(visit.state);
    const bool protected_elsewhere = protected_kernels.contains(visit.state.kernel);
    if (own.configuration == "unknown" && state_was_recorded(visit) && protected_elsewhere)
      return "off";
    return own.configuration == "off" || own.configuration == "default" ? own.configuration : "";
  }

  // The state names a system only if no other system of its machine would get that name.
  void name_configurations_by_state(const Group& group) {
    std::set<std::string> protected_kernels;
    for (const Candidate* candidate : group) {
      const State& state = candidate->visit->state;
      if (!assess(state).on.empty()) protected_kernels.insert(state.kernel);
    }
    std::vector<std::string> wanted;
    std::map<std::string, int> claims;
    for (const Candidate* candidate : group) {
      const Visit& visit = *candidate->visit;
      wanted.push_back(visit.configuration.empty() ? earned_name(visit, protected_kernels)
                                                   : visit.configuration);
      ++claims[wanted.back()];
    }
    std::vector<std::string> hints;
    for (std::size_t i = 0; i < group.size(); ++i) {
      Visit& visit = *group[i]->visit;
      if (!visit.configuration.empty()) continue;
      group[i]->configuration_from_state = !wanted[i].empty() && claims[wanted[i]] == 1;
      visit.configuration = group[i]->configuration_from_state ? wanted[i] : group[i]->identifier;
      if (!group[i]->configuration_from_state) {
        hints.push_back(hint(*group[i], wanted[i].empty() ? "off" : wanted[i]));
      }
    }
    if (hints.empty() || group.size() < 2) return;
    remarks_.warnings.push_back(
        fmt::format("On {}, neither names nor recorded states tell which of {} is off and which is "
                    "default, so each keeps its "
                    "identifier. Choose with --baseline, or say what one means, as in: {}",
                    group.front()->visit->machine, counted(group.size(), "system"), hints.front()));
  }

  // Two systems called "Default" on the same hardware may be two boots of one machine, or two
  // machines.
  void separate_namesakes(const Group& group) {
    std::map<std::string, Group> by_name;
    for (Candidate* candidate : group)
      by_name[candidate->visit->configuration].push_back(candidate);
    for (const auto& [name, namesakes] : by_name) {
      if (namesakes.size() < 2) continue;
      std::vector<std::string> hints;
      for (Candidate* candidate : namesakes) {
        hints.push_back(hint(*candidate, name));
        candidate->visit->configuration = fmt::format("{} ({})", name, hints.size());
      }
      remarks_.warnings.push_back(
          fmt::format("It is ambiguous whether {} systems that are each '{}' on {} are one "
                      "machine, so none is paired. If they "
                      "are: {}",
                      namesakes.size(), name, namesakes.front()->visit->machine, join(hints, " ")));
    }
  }

  void check_label_matches_state(const Candidate& candidate) {
    Visit& visit = *candidate.visit;
    const Assessment found = assess(visit.state);
    const bool wrong_off = visit.configuration == "off" && !found.on.empty();
    const bool wrong_default = visit.configuration == "default" && found.configuration == "off";
    if (!wrong_off && !wrong_default) return;
    remarks_.warnings.push_back(
        fmt::format("The name of '{}' contradicts its recorded state ({}), so it is not taken for "
                    "'{}'. If the name is right: {}",
                    candidate.identifier, found.reason, visit.configuration,
                    hint(candidate, visit.configuration)));
    visit.configuration += " (contradicted)";
  }

  void announce(const Candidate& candidate) {
    if (candidate.identifier == candidate.visit->label()) return;
    remarks_.pairings.push_back(
        fmt::format("'{}' is read as '{}'{}{}", candidate.identifier, candidate.visit->label(),
                    candidate.machine_from_hardware ? ", the machine by its hardware" : "",
                    candidate.configuration_from_state ? ", the configuration by its state" : ""));
  }

  // The same visit in a later input, or a further visit of the same system.
  void name_copies() {
    std::map<std::string, const Visit*> named;
    for (const auto& candidate : candidates_)
      named[description_id(*candidate.visit)] = candidate.visit;
    for (auto& input : inputs_) {
      for (auto& visit : input.result.visits) {
        if (visit.naming != Naming::inferred) continue;
        const Visit& first = *named.at(description_id(visit));
        visit.machine = first.machine;
        visit.configuration = first.configuration;
      }
    }
  }

  std::string hint(const Candidate& candidate, const std::string& configuration) const {
    return hints_.hint(*candidate.input, *candidate.visit, candidate.visit->machine, configuration);
  }

  std::vector<Input>& inputs_;
  Remarks& remarks_;
  LabelHints hints_;
  std::vector<Candidate> candidates_;
  std::set<std::string> taken_machine_names_;
  std::map<std::string, int> last_machine_numbers_;  // By the name before the number.
};

}  // namespace

void identify_foreign_visits(std::vector<Input>& inputs, Remarks& remarks) {
  Identification(inputs, remarks).run();
}

}  // namespace mitsuite
