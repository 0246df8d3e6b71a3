#include "merge/labels.h"

#include <fmt/format.h>

#include <unordered_set>

#include "formats/phoronix/system.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct LabelReading {
  std::size_t label = 0;  // Its place among the --label arguments.
  std::string machine;
  std::string configuration;
};

// By "[SOURCE#]ID". An identifier may itself hold "=", as "mitigations=off" does, so a label is
// read at each of its equals signs.
std::unordered_map<std::string, std::vector<LabelReading>> read_labels(
    const std::vector<std::string>& labels) {
  std::unordered_map<std::string, std::vector<LabelReading>> readings;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::string& label = labels[i];
    for (auto at = label.find('='); at != std::string::npos; at = label.find('=', at + 1)) {
      const auto names = split_list(label.substr(at + 1), ":");
      if (names.size() != 2 || contains(names[0], "=")) continue;
      readings[label.substr(0, at)].push_back(
          {.label = i, .machine = names[0], .configuration = names[1]});
    }
  }
  return readings;
}

}  // namespace

void apply_labels(std::vector<Input>& inputs, const std::vector<std::string>& labels) {
  if (labels.empty()) return;
  const auto readings = read_labels(labels);
  std::vector<bool> used(labels.size());
  std::vector<std::string> identifiers;
  for (auto& input : inputs) {
    for (auto& visit : input.result.visits) {
      const std::string identifier = system_identifier(visit);
      identifiers.push_back(identifier);
      // A label for this input alone comes last, and so prevails.
      for (const auto& target : {identifier, input.source + "#" + identifier}) {
        const auto found = readings.find(target);
        if (found == readings.end()) continue;
        for (const auto& reading : found->second) {
          visit.machine = reading.machine;
          visit.configuration = reading.configuration;
          visit.naming = Naming::labelled;
          used[reading.label] = true;
        }
      }
    }
  }
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (used[i]) continue;
    throw InputError(fmt::format(
        "--label takes 'ID=MACHINE: CONFIGURATION' with an ID from the input; '{}' fits none.{}",
        labels[i], suggest(labels[i].substr(0, labels[i].rfind('=')), identifiers)));
  }
}

LabelHints::LabelHints(const std::vector<Input>& inputs) {
  for (const auto& input : inputs) {
    std::unordered_set<std::string> identifiers;
    for (const auto& visit : input.result.visits) identifiers.insert(system_identifier(visit));
    for (const auto& identifier : identifiers) ++inputs_with_identifier_[identifier];
  }
}

std::string LabelHints::hint(const Input& input, const Visit& visit, const std::string& machine,
                             const std::string& configuration) const {
  const std::string identifier = system_identifier(visit);
  const auto users = inputs_with_identifier_.find(identifier);
  const bool shared = users != inputs_with_identifier_.end() && users->second > 1;
  return "--label " + shell_quote(fmt::format("{}{}={}: {}", shared ? input.source + "#" : "",
                                              identifier, machine, configuration));
}

}  // namespace mitsuite
