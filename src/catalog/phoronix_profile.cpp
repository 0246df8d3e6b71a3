#include "catalog/phoronix_profile.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/files.h"
#include "host/machine.h"
#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool is_among(std::string_view name, std::string_view list) {
  return std::ranges::count(words(list), name) > 0;
}

[[noreturn]] void refuse_element(const XmlNode& node) {
  const std::string name = node.name();
  const std::string value = node.children().empty() ? shorten(trim(node.raw_text()), 40) : "";
  const std::string element = fmt::format("<{}>{}", name, value.empty() ? "" : " '" + value + "'");
  std::string cause = element + " is not supported";
  if (name == "RequiresDisplay" || value == "auto-resolution")
    cause = "it needs a display (" + element + ")";
  if (name.starts_with("Supported")) cause = "it is for another system (" + element + ")";
  throw Unavailable(node.place() + ": " + cause);
}

void note_element(Profile& profile, const XmlNode& node, const std::string& why) {
  profile.notes.push_back({node.place(), fmt::format("<{}> {}", node.name(), why)});
}

bool allows(const std::string& list, const std::string& own) {
  return list.empty() || std::ranges::count(split_list(list), own) > 0;
}

void examine_element(Profile& profile, const XmlNode& node) {
  // Read elsewhere, or only descriptive.
  constexpr std::string_view accepted =
      "TestInformation TestProfile TestSettings Default Option Menu Entry Title AppVersion "
      "Description ResultScale "
      "Proportion SubTitle Executable Version SoftwareType TestType License Status ProjectURL "
      "RepositoryURL Maintainer "
      "InternalTags RequiresCoreVersionMin RequiresCoreVersionMax EnvironmentSize "
      "EnvironmentTestingSize Message "
      "EstimatedTimePerRun Arguments PostArguments DisplayName Identifier ArgumentPrefix "
      "ArgumentPostfix DefaultEntry "
      "Name Value SystemDependencies RequiresRoot RequiresRootInstall AutoSaveResults "
      "RemoveInstallDirectoryOnReinstall Extends AllowResultsSharing";
  const TextMap without_effect = {
      {"TimesToRun", "is not used: --trials and --rounds set the number of trials"},
      {"IgnoreRuns", "is not used: one unrecorded warm-up comes first"},
      {"ResultQuantifier", "is not used: a score is the mean of its trials"},
      {"AllowCacheShare", "is not used: every job runs its own trials"},
      {"MinimumLength", "is not checked"},
      {"MaximumLength", "is not checked"},
      {"RequiresNetwork", "cannot be met in a guest"},
      {"RequiresInternet", "cannot be met in a guest"},
      {"InstallRequiresInternet", "is left to install.sh"}};
  const std::string name = node.name();
  const std::string value(trim(node.raw_text()));
  const bool empty = node.children().empty() && (value.empty() || value == "FALSE");
  const bool usual = (name == "DisplayFormat" && value == "BAR_GRAPH") ||
                     (name == "ResultQuantifier" && value == "AVG") ||
                     (name == "SupportedPlatforms" && allows(value, "Linux")) ||
                     (name == "SupportedArchitectures" && allows(value, architecture()));
  if (name == "Identifier" && value.starts_with("auto-") && !value.starts_with("auto-disk"))
    refuse_element(node);
  if (is_among(name, accepted) || usual || empty) {
    for (const auto& child : node.children()) examine_element(profile, child);
  } else if (without_effect.contains(name)) {
    note_element(profile, node, without_effect.at(name));
  } else if (name == "ExternalDependencies") {
    note_element(profile, node, "are not installed for you: " + value);
  } else if (is_among(name, "PreInstallMessage PostInstallMessage PreRunMessage PostRunMessage")) {
    note_element(profile, node, "says: " + value);
  } else {
    refuse_element(node);
  }
}

// The template's marker gives the place of the number, unless a word beside the number does.
void require_place_of_result(Profile& profile, TextMap& rule, const XmlNode& node) {
  constexpr const char* marker = "#_RESULT_#";
  std::string& layout = rule["OutputTemplate"];
  if (contains(layout, rule.contains("ResultKey") ? "#_" : marker)) return;
  if (rule.contains("ResultBeforeString") || rule.contains("ResultAfterString")) return;
  // Phoronix lets a slip of the pen pass, and published profiles have some.
  const std::string misspelt(Pattern("[#$]_RES[A-Z]*_#").capture(layout).value_or(""));
  if (misspelt.empty()) {
    throw Unavailable(fmt::format(
        "{}: an <OutputTemplate> needs {}, or a <ResultBeforeString> or <ResultAfterString>",
        node.place(), marker));
  }
  note_element(profile, node.child("OutputTemplate"),
               fmt::format("has {}, which is read as {}", misspelt, marker));
  layout = replace_all(layout, misspelt, marker);
}

TextMap read_result_rule(Profile& profile, const XmlNode& node) {
  TextMap rule;
  for (const auto& child : node.children()) {
    const std::string name = child.name();
    const std::string value = child.raw_text();
    const TextMap choices = {{"MultiMatch", "NONE AVERAGE MEAN GEOMETRIC_MEAN HARMONIC_MEAN"},
                             {"FileFormat", "CSV"},
                             {"DisplayFormat", "BAR_GRAPH"},
                             {"ResultProportion", "HIB LIB ABSTRACT"},
                             {"ResultKey", "PTS_TEST_ARGUMENTS PTS_USER_SET_ARGUMENTS"}};
    if (value.empty()) continue;
    if (is_among(name, "DivideResultBy DivideResultDivisor MultiplyResultBy")) {
      if (!to_number(value)) child.refuse(fmt::format("<{}> needs a number", name));
    } else if (name == "ResultPrecision") {
      note_element(profile, child, "is not used: values are stored unrounded");
    } else if (
        choices.contains(name)
            ? !is_among(value, choices.at(name))
            : !is_among(name,
                        "OutputTemplate MatchToTestArguments LineHint LineBeforeHint LineAfterHint "
                        "ResultBeforeString ResultAfterString StripFromResult StripResultPostfix "
                        "TurnCharsToSpace DeleteOutputBefore DeleteOutputAfter ResultScale "
                        "ArgumentsDescription AppendToArgumentsDescription Importance")) {
      refuse_element(child);
    }
    rule[name] = value;
  }
  require_place_of_result(profile, rule, node);
  return rule;
}

void read_result_rules(Profile& profile) {
  const auto path = profile.folder / "results-definition.xml";
  if (!exists(path)) return;
  const XmlFile file(path, "PhoronixTestSuite");
  for (const auto& node : file.root().children()) {
    if (node.name() == "ResultsParser" && node.text("DisplayFormat") == "PASS_FAIL") {
      note_element(profile, node, "gives pass or fail, which is not collected or checked");
    } else if (node.name() == "ResultsParser") {
      profile.scripts.result_rules.push_back(read_result_rule(profile, node));
    } else if (node.name() == "SystemMonitor") {
      if (node.text("Sensor") != "sys.time")
        refuse_element(node.child("Sensor") ? node.child("Sensor") : node);
      profile.scripts.timed = true;
    } else if (node.name() == "ExtraData") {
      note_element(profile, node, "is not collected");
    } else {
      refuse_element(node);
    }
  }
  if (profile.scripts.result_rules.empty() && !profile.scripts.timed)
    throw Unavailable(file.root().place() + ": it defines no result that is a number");
}

void read_downloads(Profile& profile) {
  const auto path = profile.folder / "downloads.xml";
  if (!exists(path)) return;
  const XmlFile file(path, "PhoronixTestSuite");
  for (const auto& node : file.root().child("Downloads").children()) {
    if (node.name() != "Package") refuse_element(node);
    TextMap package;
    for (const auto& child : node.children()) {
      if (!is_among(
              child.name(),
              "URL MD5 SHA256 FileName FileSize PlatformSpecific ArchitectureSpecific Optional"))
        refuse_element(child);
      package[child.name()] = trim(child.raw_text());
    }
    if (!allows(package["PlatformSpecific"], "Linux") ||
        !allows(package["ArchitectureSpecific"], architecture()))
      continue;
    std::string& name = package["FileName"];
    if (name.empty()) name = std::filesystem::path(trim(before(package["URL"], ","))).filename();
    if (name.empty() || name == "." || name == ".." || contains(name, "/"))
      node.refuse("<FileName> must be a plain file name");
    if (package["MD5"].empty() && package["SHA256"].empty())
      note_element(profile, node, name + " has no checksum to enforce");
    profile.scripts.downloads.push_back(package);
  }
}

std::string words_joined(std::vector<std::string> parts, std::string_view separator) {
  std::erase(parts, "");
  return join(parts, separator);
}

}  // namespace

std::vector<Choice> automatic_menu(const std::string& id) {
  // --scratch chooses another file system, which a guest would not have under the host's path.
  if (id == "auto-disk-mount-points") return {{"Default Test Directory", ""}};
  if (id != "auto-disks") return {};
  std::vector<Choice> disks;
  for (const auto& block_device : folder_entries("/sys/block")) {
    const std::string path = "/dev" / block_device.filename();
    if (is_folder(block_device / "device")) disks.push_back({path, path});
  }
  return disks;
}

void complete_phoronix_profile(Profile& profile, const XmlNode& definition) {
  PhoronixScripts& scripts = profile.scripts;
  if (scripts.executable.empty()) scripts.executable = profile.name;
  if (scripts.result_rules.empty() && !scripts.timed)
    definition.refuse("the profile has an install.sh but no results-definition.xml");
}

void read_phoronix_profile(Profile& profile, const XmlNode& definition) {
  for (const auto& node : definition.children()) examine_element(profile, node);
  const XmlNode about = definition.child("TestProfile");
  const XmlNode defaults = definition.child("TestSettings").child("Default");
  PhoronixScripts& scripts = profile.scripts;
  scripts.executable = profile.runner;
  const std::string sharing = lower(about.text("AllowResultsSharing"));
  scripts.forbids_sharing = !sharing.empty() && sharing != "true";
  scripts.needs_root =
      about.text("RequiresRoot") == "TRUE" || about.text("RequiresRootInstall") == "TRUE";
  scripts.megabytes = std::clamp(to_number(about.text("EnvironmentSize")).value_or(0) +
                                     to_number(about.text("EnvironmentTestingSize")).value_or(0),
                                 0.0, 1e9);
  for (const auto& dependency : split_list(about.text("SystemDependencies"))) {
    if (dependency.find_first_of("./ ") == std::string::npos) {
      scripts.programs.push_back(dependency);
    } else {
      note_element(profile, about.child("SystemDependencies"), dependency + " is not checked");
    }
  }
  profile.runner = "phoronix";
  profile.subtitle = definition.child("TestInformation").text("SubTitle");
  profile.first_arguments = defaults.text("Arguments");
  profile.last_arguments = defaults.text("PostArguments");
  for (auto& option : profile.options) {
    if (!option.defaults.empty()) option.quick = {option.defaults.front()};
  }
  read_result_rules(profile);
  read_downloads(profile);
}

Job make_phoronix_job(const Profile& profile, const std::vector<Choice>& picks,
                      const std::optional<std::pair<std::string, std::string>>& literal) {
  Job job{profile.name,  profile.version, profile.title,
          profile.title, profile.runner,  profile.folder};
  std::vector<std::string> arguments;
  std::vector<std::string> descriptions;
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Option& option = profile.options[i];
    const Choice& pick = picks[i];
    job.options[option.id] = pick.name;
    // A menu's value is the profile's own shell text; what a user typed is one word.
    const std::string value = option.menu.empty() ? shell_quote(pick.value) : pick.value;
    arguments.emplace_back(trim(option.prefix + value + option.postfix));
    descriptions.push_back(
        option.display_name + ": " +
        std::string(pick.name.find('(') > 1 ? trim(before(pick.name, "(")) : pick.name));
  }
  job.scripts = profile.scripts;
  job.scripts.chosen_arguments = literal ? literal->first : words_joined(arguments, " ");
  const std::string chosen = replace_all(job.scripts.chosen_arguments, profile.first_arguments, "");
  job.arguments = words_joined(
      {profile.first_arguments, literal ? std::string(trim(chosen)) : job.scripts.chosen_arguments,
       profile.last_arguments},
      " ");
  const std::string description = literal ? literal->second : join(descriptions, " - ");
  job.name =
      words_joined({profile.title, description.empty() ? profile.subtitle : description}, " - ");
  job.unit = profile.unit;
  job.direction = profile.direction;
  job.expected_seconds = profile.estimated_seconds;
  return job;
}

}  // namespace mitsuite
