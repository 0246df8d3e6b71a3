#include "cli/list_configurations.h"

#include <fmt/format.h>

#include "cli/console.h"
#include "protection/assessment.h"
#include "protection/settings.h"
#include "protection/state.h"
#include "report/json_writer.h"
#include "report/settings_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::vector<std::string> notes_on_offer(const State& state) {
  std::vector<std::string> notes;
  if (state.vulnerabilities.empty())
    notes.emplace_back("This kernel does not report its protections, so nothing can be predicted.");
  if (!reads_opt_outs(state.kernel, architecture())) {
    notes.push_back(fmt::format(
        "Attack vectors (trusted-users and no-guests) need Linux 6.17 or later on x86, and this is "
        "{} on {}. The list has this kernel's single switches in their place.",
        state.kernel, architecture()));
  }
  if (assess(state).label != EarnedLabel::default_boot && !state.vulnerabilities.empty()) {
    notes.emplace_back(
        "This boot is not a default one, so the list may name a protection that a default boot "
        "lacks too, and may miss a stricter setting.");
  }
  return notes;
}

std::string description_of(const Setting& setting, const State& state) {
  if (setting.configuration.name == "default") return "The kernel's usual protections.";
  if (setting.same_as == "default") {
    const auto reason = predict_no_effect(setting.configuration, state);
    return "The same as default here" + (reason ? ": " + *reason : "") + ".";
  }
  std::string text = effects_text(setting.effects);
  if (!setting.same_as.empty())
    return fmt::format("The same as {} here. {}", setting.same_as, text);
  if (setting.is_as_open_as_off && setting.configuration.name != "off")
    return "As open as off here. " + text;
  return text;
}

Page settings_page(const std::vector<Setting>& settings, const State& state) {
  Page page = {Heading{"This machine's configurations, from the strictest to the weakest"}};
  for (const Setting& setting : settings) {
    const auto& [name, parameters] =
        std::tie(setting.configuration.name, setting.configuration.parameters);
    Bullets entry{.title = parameters.empty() ? name : name + " (" + join(parameters, " ") + ")",
                  .items = {description_of(setting, state)}};
    if (const auto cves = setting.effects.cves(); !cves.empty()) entry.items.push_back(join(cves));
    page.emplace_back(entry);
  }
  for (const std::string& note : notes_on_offer(state)) page.emplace_back(Paragraph{note});
  page.emplace_back(
      Paragraph{"A+B joins two of them in --configs. mitsuite recommends none. To measure those "
                "that differ:"});
  page.emplace_back(ShellLine{"sudo mitsuite run server-suite --via reboot --each-setting"});
  return page;
}

}  // namespace

void print_configurations(Format format) {
  const State state = read_running_state();
  const std::vector<Setting> settings = offered_settings(state, architecture());
  if (format != Format::json) return print_page(settings_page(settings, state));
  print_data(json_document([&](JsonWriter& json) {
    json.objects("configurations", settings, [&](const Setting& setting) {
      json.field("name", setting.configuration.name)
          .field("parameters", setting.configuration.parameters)
          .field("opens", setting.effects.opens())
          .field("adds", setting.effects.adds())
          .field("cves", setting.effects.cves())
          .field_or_null("same_as", setting.same_as)
          .field("as_open_as_off", setting.is_as_open_as_off);
    });
    json.field("notes", notes_on_offer(state));
  }));
}

}  // namespace mitsuite
