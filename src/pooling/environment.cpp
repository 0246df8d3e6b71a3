#include "pooling/environment.h"

#include <fmt/format.h>

#include <algorithm>

namespace mitsuite {
namespace {

void add_if_known(TextMap& values, const std::string& name, const std::string& value) {
  if (!value.empty()) values[name] = value;
}

void add_differences(std::vector<Difference>& found, const TextMap& first, const TextMap& second,
                     std::string_view only = {}) {
  for (const auto& [name, value] : first) {
    const auto other = second.find(name);
    if ((only.empty() || name == only) && other != second.end() && other->second != value)
      found.push_back({name, value, other->second});
  }
}

std::string pacing_text(double turn_seconds) {
  return turn_seconds > 0 ? fmt::format("turns of {:g} ms", 1000 * turn_seconds) : "no turns";
}

// Turns lower a score, and shorter ones lower it more. Under KVM their length is fitted anew in
// each run, so only a far other one counts.
void add_pacing_difference(std::vector<Difference>& found, const Environment& first,
                           const Environment& second) {
  constexpr double tolerated_factor = 3;
  for (const auto& [job, seconds] : first.turn_seconds) {
    const auto other = second.turn_seconds.find(job);
    if (other == second.turn_seconds.end()) continue;
    if (std::max(seconds, other->second) <= tolerated_factor * std::min(seconds, other->second))
      continue;
    found.push_back({"pacing", pacing_text(seconds), pacing_text(other->second)});
    return;
  }
}

}  // namespace

Environment environment_of(const Visit& visit) {
  Environment environment{.hardware = {{"emulated", visit.emulated ? "yes" : "no"}}};
  for (const char* name : {fact::processor, fact::board, fact::host_processor})
    add_if_known(environment.hardware, name, visit.fact(name));
  for (const char* name : {fact::cores, fact::load_cores})
    add_if_known(environment.size, name, visit.fact(name));
  add_if_known(environment.version, "kernel", visit.state.kernel);
  add_if_known(environment.version, fact::microcode, visit.fact(fact::microcode));
  if (visit.host_state) add_if_known(environment.version, "host kernel", visit.host_state->kernel);
  return environment;
}

std::vector<Difference> environment_differences(const Environment& first, const Environment& second,
                                                std::initializer_list<Aspect> aspects) {
  std::vector<Difference> found;
  for (const Aspect aspect : aspects) {
    if (aspect == Aspect::hardware) add_differences(found, first.hardware, second.hardware);
    if (aspect == Aspect::cores) add_differences(found, first.size, second.size, fact::cores);
    if (aspect == Aspect::load_size)
      add_differences(found, first.size, second.size, fact::load_cores);
    if (aspect == Aspect::version) add_differences(found, first.version, second.version);
    if (aspect == Aspect::pacing) add_pacing_difference(found, first, second);
  }
  return found;
}

std::vector<Difference> environment_differences(const Visit& first, const Visit& second,
                                                std::initializer_list<Aspect> aspects) {
  return environment_differences(environment_of(first), environment_of(second), aspects);
}

}  // namespace mitsuite
