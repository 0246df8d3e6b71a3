#include "catalog/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "catalog/at_node.h"
#include "catalog/phoronix_base.h"
#include "catalog/phoronix_profile.h"
#include "formats/text/file.h"
#include "formats/text/xml.h"
#include "host/files.h"
#include "host/identity.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

double number_at(const XmlNode& node, const std::string& text) {
  const auto value = to_number(text);
  if (!value || *value < 0 || *value > 1e15)
    node.refuse(fmt::format("'{}' is not a number of zero or more", text));
  return *value;
}

Option read_option(const XmlNode& node) {
  Option option{node.text("Identifier"), node.text("DisplayName")};
  if (option.id.empty()) option.id = replace_all(lower(option.display_name), " ", "-");
  if (option.id.empty()) node.refuse("an <Option> needs an <Identifier> or a <DisplayName>");
  for (const auto& entry : node.child("Menu").children("Entry")) {
    const std::string value = entry.text("Value");
    option.menu.push_back({entry.text("Name").empty() ? value : entry.text("Name"), value});
  }
  option.prefix = node.child("ArgumentPrefix").raw_text();
  option.postfix = node.child("ArgumentPostfix").raw_text();
  if (option.menu.empty()) option.menu = automatic_menu(option.id);
  option.defaults = option.menu;
  if (const XmlNode entry = node.child("DefaultEntry");
      !trim(entry.raw_text()).empty() && !option.menu.empty()) {
    const auto index = static_cast<std::size_t>(number_at(entry, entry.raw_text()));
    if (index >= option.menu.size())
      entry.refuse("<DefaultEntry> counts from 0, and the menu has no such entry");
    option.defaults = {option.menu[index]};
  }
  return option;
}

void refine_option(Option& option, const XmlNode& node) {
  const auto number = [&](const char* name) {
    return number_at(node, node.attribute(name).value_or("0"));
  };
  if (node.attribute("max")) {
    option.range = {static_cast<std::int64_t>(number("min")),
                    static_cast<std::int64_t>(number("max"))};
  }
  option.in_name = node.attribute("in-name") == "yes";
  option.per_second = number("per-second");
  option.time_power = number("time-power");
  option.per_core = number("per-core");
  option.slow_divisor = number("slow-divisor");
  if (!option.range && (option.per_second > 0 || option.time_power > 0 || option.per_core > 0 ||
                        option.slow_divisor > 0))
    node.refuse("this option needs min and max");
  option.sizes_load = option.per_core > 0 || node.attribute("sizes-load") == "yes";
  option.is_path = node.attribute("path") == "yes";
  option.is_file = node.attribute("file") == "yes";
  option.omits_default = node.attribute("omit-default") == "yes";
  option.replaces = node.attribute("replaces").value_or("");
  for (const auto& detail : node.children()) {
    const auto choice = std::ranges::find(option.menu, detail.attribute("value"), &Choice::value);
    if (choice == option.menu.end()) detail.refuse("its value is not in the option's menu");
    if (detail.name() == "Unit") {
      choice->unit = trim(detail.raw_text());
    } else if (detail.name() == "Seconds") {
      choice->seconds = number_at(detail, detail.raw_text());
    } else {
      detail.refuse("expected <Unit> or <Seconds>");
    }
  }
  const auto choices = [&](const std::string& list) {
    std::vector<Choice> chosen;
    for (const auto item : split(list, ","))
      chosen.push_back(option.choose(std::string(trim(item))));
    return chosen;
  };
  try {
    const auto defaults = node.attribute("default");
    option.defaults = defaults ? choices(*defaults) : option.menu;
    if (const auto quick = node.attribute("quick")) option.quick = choices(*quick);
    if (const auto one_core = node.attribute("one-core")) option.one_core = choices(*one_core);
  } catch (const InputError& error) {
    node.refuse(error.what());
  }
}

void refine_options(Profile& profile, const std::filesystem::path& path) {
  const XmlFile file(path, "Options");
  const auto number = [&](const char* name) {
    return number_at(file.root(), file.root().attribute(name).value_or("0"));
  };
  profile.emulation = {.factor = number("emulated-factor"),
                       .extra_seconds = number("emulated-extra"),
                       .start_seconds = number("emulated-start")};
  profile.auto_from_cores = number("auto-from-cores");
  const auto kind = from_name<WorkloadKind>(file.root().attribute("kind").value_or("application"));
  if (!kind) file.root().refuse(R"(kind is "application" or "microbenchmark")");
  profile.kind = *kind;
  const auto layout = from_name<Layout>(file.root().attribute("layout").value_or("whole-machine"));
  if (!layout) file.root().refuse(R"(layout is "one-core" or "whole-machine")");
  profile.layout = *layout;
  for (const auto& node : file.root().children()) {
    const auto option = std::ranges::find(profile.options, node.attribute("id"), &Option::id);
    if (node.name() != "Option" || option == profile.options.end()) {
      node.refuse("expected an <Option> whose id is in test-definition.xml");
    }
    refine_option(*option, node);
  }
}

// A shared library in the folder is a plugin; any other name is a runner of ours.
void choose_runner(Profile& profile, const XmlNode& information) {
  const std::string& name = profile.runner;
  if (name.empty())
    information.refuse("a profile needs an install.sh, or an <Executable> that names its runner");
  for (const auto& file : {name, name + ".so", "lib" + name + ".so"}) {
    if (file.ends_with(".so") && is_file(profile.folder / file)) {
      profile.runner = profile.folder / file;
      return;
    }
  }
  if (name.ends_with(".so"))
    information.child("Executable")
        .refuse(fmt::format("the plugin {} is not in the profile's folder", name));
  profile.runner_place = information.child("Executable").place();
}

// The content goes into the plan, and its digest into the job's identity.
Choice choose_file(const std::string& id, const fs::path& file, const std::string& encoding) {
  constexpr std::size_t largest = std::size_t{4} << 20U;
  if (!is_file(file)) {
    throw InputError(fmt::format("option '{}': there is no file '{}'", id, file.string()));
  }
  const std::string content =
      std::string(trim(replace_all(read_text(file, encoding), "\r\n", "\n"))) + "\n";
  if (content.size() > largest) {
    throw InputError(fmt::format("option '{}': {} is larger than the limit of {}", id,
                                 file.string(), describe_bytes(largest)));
  }
  const std::string name = valid_text(file.filename().string());
  return {.name = name, .value = name + "@" + id_for(content), .content = content};
}

// What the definition of any profile has.
Profile read_description(const fs::path& folder, const XmlNode& definition) {
  const XmlNode information = definition.child("TestInformation");
  const XmlNode about = definition.child("TestProfile");
  Profile profile;
  profile.folder = std::filesystem::canonical(folder);
  profile.name = profile.folder.filename();
  profile.version = about.text("Version").empty() ? "1.0.0" : about.text("Version");
  if (profile.name.ends_with("-" + profile.version)) profile.name.resize(profile.name.rfind('-'));
  profile.title = information.text("Title");
  profile.description = information.text("Description");
  profile.runner = information.text("Executable");
  profile.unit = information.text("ResultScale");
  const std::string proportion = information.text("Proportion");
  if (proportion == "HIB" || proportion == "LIB") {
    profile.direction = proportion == "HIB" ? Direction::higher : Direction::lower;
  } else if (!proportion.empty() && proportion != "ABSTRACT") {
    information.child("Proportion")
        .refuse(fmt::format("<Proportion> is HIB or LIB, not '{}'", proportion));
  }
  if (const XmlNode time = about.child("EstimatedTimePerRun"))
    profile.estimated_seconds = number_at(time, time.raw_text());
  for (const auto& node : definition.child("TestSettings").children("Option")) {
    Option option = read_option(node);
    if (std::ranges::count(profile.options, option.id, &Option::id) > 0) {
      node.refuse(fmt::format("a second option is called '{}'", option.id));
    }
    profile.options.push_back(std::move(option));
  }
  return profile;
}

// `extending` has the profiles that build on this one. A base needs no title and no result.
Profile read_with_bases(const fs::path& folder, const FindBase& find_base,
                        std::vector<fs::path> extending) {
  const bool is_base = !extending.empty();
  const XmlFile file(folder / "test-definition.xml", "PhoronixTestSuite");
  const XmlNode information = file.root().child("TestInformation");
  const XmlNode extends = file.root().child("TestProfile").child("Extends");
  const std::string base_name(trim(extends.raw_text()));
  Profile profile = read_description(folder, file.root());
  const bool is_phoronix = exists(folder / "install.sh") || exists(folder / "install_linux.sh") ||
                           exists(folder / "install_windows.sh") || !base_name.empty();
  if (is_phoronix) read_phoronix_profile(profile, file.root());
  if (!base_name.empty()) {
    if (!find_base) extends.refuse("<Extends> is not supported here");
    const fs::path base = at_node(extends, [&] { return find_base(base_name, profile.folder); });
    extending.push_back(profile.folder);
    if (std::ranges::count(extending, fs::canonical(base)) > 0)
      extends.refuse(fmt::format("profile '{}' extends itself", profile.name));
    extend_phoronix_profile(profile, read_with_bases(base, find_base, extending), extends);
  }
  if (is_base) return profile;
  if (is_phoronix) complete_phoronix_profile(profile, file.root());
  if (profile.title.empty())
    (information ? information : file.root()).refuse("<TestInformation> needs a <Title>");
  if (!is_phoronix) choose_runner(profile, information);
  if (exists(folder / "options.xml")) refine_options(profile, folder / "options.xml");
  return profile;
}

}  // namespace

bool Option::is_default(const Choice& choice) const {
  return defaults.size() == 1 && defaults.front().value == choice.value;
}

std::int64_t Option::size_for(int cores) const {
  const double usual = defaults.empty() ? 0 : to_number(defaults.front().value).value_or(0);
  // Cores go in pairs to a server and its load, so that the connections divide among the threads.
  const int paired_cores = cores - cores % 2;
  const double wanted =
      std::max({usual, std::ceil(per_core * paired_cores), static_cast<double>(range.value().min)});
  return std::llround(std::min(wanted, static_cast<double>(range.value().max)));
}

Choice Option::choose(const std::string& text, const std::filesystem::path& folder,
                      const std::string& encoding) const {
  if (per_core > 0 && text == automatic_size) return {text, text};
  if (is_file && std::ranges::count(menu, text, &Choice::value) == 0) {
    return choose_file(id, folder / text, encoding);
  }
  if (range) {
    const auto value = to_integer(text);
    if (!value || *value < range->min || *value > range->max) {
      throw InputError(fmt::format("option '{}' takes a whole number from {} to {}{}, not '{}'", id,
                                   range->min, range->max, per_core > 0 ? " or auto" : "", text));
    }
    return {std::to_string(*value), std::to_string(*value)};
  }
  if (is_path && std::ranges::count(menu, text, &Choice::value) == 0) {
    if (!is_folder(text))
      throw InputError(fmt::format("option '{}': there is no folder '{}'", id, text));
    return {text, std::filesystem::canonical(text)};
  }
  if (menu.empty()) return {text, text};
  if (const auto exact = std::ranges::find(menu, text, &Choice::value); exact != menu.end())
    return *exact;
  std::vector<std::string> values;
  for (const auto& choice : menu) {
    if (lower(choice.name) == lower(text) || lower(choice.value) == lower(text)) return choice;
    values.push_back(choice.value.empty() || choice.value.starts_with('-') ? choice.name
                                                                           : choice.value);
  }
  throw InputError(fmt::format("option '{}' has no value '{}'.{} It takes: {}", id, text,
                               suggest(text, values), join(values)));
}

const Option& Profile::option(const std::string& id) const {
  std::vector<std::string> ids;
  for (const auto& option : options) {
    if (option.id == id) return option;
    ids.push_back(option.id);
  }
  throw InputError(fmt::format("profile '{}' has no option '{}'.{}", name, id, suggest(id, ids)));
}

Profile read_profile(const std::filesystem::path& folder, const FindBase& find_base) {
  return read_with_bases(folder, find_base, {});
}

}  // namespace mitsuite
