#include "formats/phoronix/identifier_words.h"

#include <set>

#include "model/job.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string without_edges(std::string_view text) {
  constexpr std::string_view separators = " :-_/,+()[]";
  const auto first = text.find_first_not_of(separators);
  if (first == std::string_view::npos) return {};
  std::string core(text.substr(first, text.find_last_not_of(separators) - first + 1));
  return core.rfind('(') + 1 > core.rfind(')') + 1 ? core + ")" : core;
}

// A bare "off" needs a firm separator: "SMT off" is no statement about mitigations.
bool stands_apart(const std::string& name, std::string_view joint) {
  return contains(lower(name), "mitigat") || contains(joint, ":") || contains(joint, " - ") ||
         contains(joint, "(") || contains(joint, "[") || contains(joint, " / ");
}

IdentifierMeaning read_alone(const std::string& identifier) {
  if (std::string whole = usual_configuration(identifier); !whole.empty()) return {"", whole};
  std::vector<IdentifierMeaning> found;
  std::size_t longest = 0;
  const auto consider = [&](const std::string& machine, const std::string& name,
                            std::string_view joint) {
    const std::string configuration = usual_configuration(name);
    if (configuration.empty() || machine.empty() || !stands_apart(name, joint) ||
        name.size() < longest)
      return;
    if (name.size() > longest) found.clear();
    longest = name.size();
    found.push_back({machine, configuration});
  };
  for (std::size_t at = 1; at < identifier.size() && at < 256; ++at) {
    if (!contains(" :-_/,([", identifier.substr(at, 1))) continue;
    const std::string left = without_edges(identifier.substr(0, at));
    const std::string right = without_edges(identifier.substr(at));
    const std::string joint = identifier.substr(at - 1, 3);
    consider(left, right, joint);
    consider(right, left, joint);
  }
  return found.empty() || !usual_configuration(found.front().machine).empty() ? IdentifierMeaning()
                                                                              : found.front();
}

// "X" beside "X - No Mitigations" is that machine as it comes. Beside "X - Mitigated", the words do
// not tell its configuration.
void name_bare_machines(std::vector<IdentifierMeaning>& meanings,
                        const std::vector<std::string>& identifiers) {
  std::map<std::string, std::set<std::string>> configurations_of;
  for (const auto& meaning : meanings) {
    if (!meaning.machine.empty()) configurations_of[meaning.machine].insert(meaning.configuration);
  }
  for (std::size_t i = 0; i < identifiers.size(); ++i) {
    const auto others = configurations_of.find(identifiers[i]);
    if (others == configurations_of.end()) continue;
    const bool is_default = others->second.contains("off") && !others->second.contains("default");
    meanings[i] = {identifiers[i], is_default ? "default" : ""};
  }
}

}  // namespace

std::string usual_configuration(const std::string& name) {
  static const TextMap usual = [] {
    TextMap table = {{"nopti", "nopti"},
                     {"pti off", "nopti"},
                     {"nosmt", "nosmt"},
                     {"mitigations auto nosmt", "nosmt"}};
    for (const char* word :
         {"off", "mitigations off", "mitigations disabled", "no mitigations", "nomitigations",
          "without mitigations", "unmitigated", "not mitigated", "unpatched"}) {
      table[word] = "off";
    }
    for (const char* word :
         {"default", "defaults", "on", "auto", "stock", "mitigated", "patched", "mitigations",
          "mitigations on", "mitigations auto", "mitigations default", "mitigations enabled",
          "default mitigations", "with mitigations", "default mitigated"}) {
      table[word] = "default";
    }
    return table;
  }();
  std::string text = lower(name);
  for (const char* separator : {"=", "-", "_", ",", ":"}) text = replace_all(text, separator, " ");
  std::vector<std::string> parts;
  for (const auto word : words(text))
    parts.emplace_back(word == "mitigation" ? "mitigations" : word);
  const auto found = usual.find(join(parts, " "));
  return found == usual.end() ? "" : found->second;
}

std::vector<IdentifierMeaning> read_identifiers(const std::vector<std::string>& identifiers) {
  std::vector<IdentifierMeaning> meanings;
  std::set<std::string> machines;
  for (const auto& identifier : identifiers) {
    meanings.push_back(read_alone(identifier));
    machines.insert(meanings.back().machine);
  }
  for (std::size_t i = 0; i < identifiers.size(); ++i) {
    for (const std::string_view separator : {": ", " - "}) {
      const auto parts = split_list(identifiers[i], separator);
      if (!meanings[i].configuration.empty() || parts.size() != 2) continue;
      if (machines.contains(parts[1]) && !machines.contains(parts[0])) {
        meanings[i] = {parts[1], parts[0]};
      } else if (usual_configuration(parts[1]).empty() &&
                 (machines.contains(parts[0]) || separator == ": ")) {
        meanings[i] = {parts[0], parts[1]};
      }
    }
  }
  name_bare_machines(meanings, identifiers);
  return meanings;
}

}  // namespace mitsuite
