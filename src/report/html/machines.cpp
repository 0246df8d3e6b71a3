#include <fmt/format.h>

#include "report/html/markup.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite::html {
namespace {

std::string protections(const Pairing& pairing) {
  if (pairing.switched.empty()) {
    return pairing.states_known
               ? "<p>Nothing was switched: both sides have the same protections.</p>"
               : "<p class=faint>The input does not record the protections of both sides.</p>";
  }
  std::string text = "<dl>";
  for (const auto& [what, from, to] : pairing.switched) {
    text += fmt::format(
        "<dt><b>{}</b> <span class=faint>{}</span></dt><dd><i>{}</i> {}</dd><dd><i>{}</i> "
        "{}</dd>\n",
        escaped(what), join(cves_of(what)), escaped(pairing.baseline), escaped(from),
        escaped(pairing.configuration), escaped(to));
  }
  return text + "</dl>";
}

std::string recorded_facts(const Visit& visit) {
  Table facts{"ll", {"fact", "value"}};
  for (const auto& [key, value] : visit.facts) facts.lines.push_back({{key, value}});
  if (visit.state.command_line)
    facts.lines.push_back({{"command line", *visit.state.command_line}});
  if (visit.host_state) facts.lines.push_back({{"host kernel", visit.host_state->kernel}});
  if (visit.foreign && !visit.foreign->hardware.empty())
    facts.lines.push_back({{"hardware", visit.foreign->hardware}});
  return facts.lines.empty()
             ? ""
             : "<details><summary>All that was recorded</summary>" + table(facts) + "</details>";
}

}  // namespace

std::string machines(const Comparison& comparison) {
  return for_detailed_pairings(comparison, [&](std::size_t index) {
    const Pairing& pairing = comparison.pairings[index];
    const Visit& visit = comparison.result->visits[pairing.visits.front()];
    const std::string hardware = machine_text(visit);
    std::string text = fmt::format(
        "<h3>{}</h3><p>{}</p>\n", escaped(pairing_title(pairing)),
        hardware.empty() ? "The input does not record the hardware." : escaped(hardware));
    text += protections(pairing);
    if (!pairing.other_differences.empty())
      text += "<p>Also different: " + escaped(describe(pairing.other_differences)) + "</p>";
    return text + recorded_facts(visit);
  });
}

}  // namespace mitsuite::html
