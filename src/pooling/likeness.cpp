#include "pooling/likeness.h"

#include <fmt/format.h>

#include <array>

#include "model/errors.h"
#include "pooling/environment.h"
#include "text/text.h"

namespace mitsuite {
namespace {

void note_difference(std::vector<Difference>& found, const std::string& what,
                     const std::string& first, const std::string& second) {
  if (!first.empty() && !second.empty() && first != second) found.push_back({what, first, second});
}

// Phoronix, lscpu and the kernel punctuate one line in three ways.
std::string normalized_line(const std::string& line) {
  std::string text = replace_all(lower(line), "speculative store bypass", "ssb");
  for (const char* noise : {"cpu ", " plus ", " + ", ",", ";", ":", " "})
    text = replace_all(text, noise, "");
  return text;
}

void note_differences(std::vector<Difference>& found, const TextMap& first, const TextMap& second) {
  for (const auto& [name, text] : first) {
    const auto other = second.find(name);
    // The itlb_multihit line follows whether a virtual machine happens to run.
    if (other == second.end() || name == "itlb_multihit" || text == other->second) continue;
    if (normalized_line(text) != normalized_line(other->second))
      found.push_back({name, text, other->second});
  }
}

std::string protection_key(const State& state) {
  std::string key = state.smt + '\0';
  for (const TextMap* lines : {&state.vulnerabilities, &state.process_flags, &state.switches}) {
    for (const auto& [name, text] : *lines) key.append(name).append("=").append(text).append("\n");
    key += '\0';
  }
  return key;
}

}  // namespace

std::vector<Difference> protection_differences(const State& first, const State& second) {
  std::vector<Difference> found;
  note_differences(found, first.vulnerabilities, second.vulnerabilities);
  note_difference(found, "SMT", first.smt, second.smt);
  note_differences(found, first.process_flags, second.process_flags);
  note_differences(found, first.switches, second.switches);
  return found;
}

std::vector<Difference> pooling_differences(const Visit& first, const Visit& second) {
  auto found = environment_differences(
      first, second, {Aspect::hardware, Aspect::cores, Aspect::load_size, Aspect::version});
  for (const auto& difference : protection_differences(first.state, second.state))
    found.push_back(difference);
  if (first.host_state && second.host_state) {
    for (auto difference : protection_differences(*first.host_state, *second.host_state)) {
      difference.what = "the host's " + difference.what;
      found.push_back(difference);
    }
  }
  return found;
}

std::string machine_key(const Visit& visit) {
  std::string key;
  for (const auto& [name, value] : environment_of(visit).hardware)
    key.append(name).append("=").append(value) += '\0';
  return key;
}

std::string pooling_key(const Visit& visit) {
  return join(
      {machine_key(visit), visit.fact(fact::cores), visit.fact(fact::load_cores),
       visit.state.kernel, visit.fact(fact::microcode), protection_key(visit.state),
       visit.host_state ? visit.host_state->kernel + protection_key(*visit.host_state) : ""},
      "\n");
}

std::string describe(const std::vector<Difference>& differences) {
  std::vector<std::string> parts;
  parts.reserve(differences.size());
  for (const auto& [what, first, second] : differences) {
    parts.push_back(fmt::format("{} '{}' against '{}'", what, first, second));
  }
  return join(parts, "; ");
}

void require_label_part(const std::string& name, const std::string& what) {
  constexpr std::size_t longest = 63;  // Two of them and ": " fill a Phoronix identifier.
  if (name.empty() || trim(name) != name || valid_text(name) != name ||
      shorten(name, longest) != name || name.find_first_of(":\t\r\n") != std::string::npos) {
    throw InputError(
        fmt::format("'{}' cannot name a {}: use 1 to {} printable characters and no colon",
                    valid_text(name), what, longest));
  }
}

}  // namespace mitsuite
