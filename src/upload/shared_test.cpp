#include "upload/shared_test.h"

#include <re2/re2.h>

#include <algorithm>

#include "host/identity.h"
#include "model/errors.h"
#include "parsers/parsers.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string option_of(const Test& test, const std::string& id) {
  return test.options.contains(id) ? test.options.at(id) : "";
}

// Whether the arguments say nothing but these options, and the processors that the job ran on.
bool arguments_are_only(const TextMap& options, const std::string& arguments) {
  static const RE2 placement("pin-(server|load)=[0-9,-]+|layout=one-core");
  return std::ranges::all_of(split_list(arguments, " "), [&](const std::string& word) {
    const auto option = options.find(std::string(before(word, "=")));
    return RE2::FullMatch(word, placement) ||
           (option != options.end() && word == option->first + "=" + option->second);
  });
}

}  // namespace

TestSharing::TestSharing(const Result& result, const Catalog& catalog, std::string salt)
    : result_(result), catalog_(catalog), salt_(std::move(salt)) {
  for (const Test& test : result.tests)
    arguments_by_name_[{test.profile, test.job}].insert(test.arguments);
}

const std::optional<Profile>& TestSharing::profile_called(const std::string& name) {
  const auto [entry, is_new] = profiles_.try_emplace(name);
  try {
    const Target found = is_new ? catalog_.find(name) : Target();
    if (is_new && !found.is_suite) entry->second = found.selections.at(0).profile;
  } catch (const InputError&) {
    entry->second.reset();  // It is not on this machine, or cannot run here.
  }
  return entry->second;
}

// The profile is asked too, since a result that Phoronix wrote does not say so.
bool TestSharing::is_forbidden(const Test& test) {
  const auto forbids = [&](const std::string& name) {
    const auto& profile = profile_called(name);
    return profile && profile->scripts.forbids_sharing;
  };
  const std::string repository(before(test.heading.identifier, "/"));
  if (test.forbids_sharing) return true;
  if (repository != "local") return forbids(repository + "/" + test.profile);
  return forbids(profile_called(test.profile) ? test.profile : "pts/" + test.profile);
}

bool TestSharing::was_imported(const Test& test) const {
  return std::ranges::any_of(test.samples, [&](const Sample& sample) {
    return result_.visits[sample.visit].route == import_route;
  });
}

std::string TestSharing::tag(const std::string& text) const {
  return "text-" + id_for(salt_ + text).substr(0, 10);
}

// A number, or a choice from the profile's menu.
bool TestSharing::is_listed_value(const Test& test, const std::string& id,
                                  const std::string& value) {
  if (test.is_users_own()) return id == "seconds" || id == "parser" || id == "load.parser";
  if (to_number(value) || value == automatic_size) return true;
  const auto& profile = profile_called(test.profile);
  return profile && std::ranges::any_of(profile->options, [&](const Option& option) {
           return option.id == id && std::ranges::count(option.menu, value, &Choice::value) > 0;
         });
}

// Part by part, so that a job's tests still share the start of their names.
std::string TestSharing::tagged_name(const std::string& name) const {
  static const RE2 latency(R"((average|median|p99) latency|server CPU per request)");
  std::vector<std::string> parts;
  for (const auto part : split(name, ", ")) {
    const std::string text(part);
    parts.push_back(RE2::FullMatch(text, latency) ? text : tag(text));
  }
  return join(parts);
}

std::string TestSharing::name_without_text(const std::string& name, const Test& test,
                                           const TextMap& listed_options) {
  const std::string tool = was_imported(test)
                               ? test.profile
                               : option_of(test, "parser") + option_of(test, "load.parser");
  if (!RE2::FullMatch(name, traits_of_tool(tool).harmless_names)) return tagged_name(name);
  if (test.profile == command_profile) {
    const std::string line = name_from_line(option_of(test, "command"));
    if (!line.empty() && name.starts_with(line)) return tag(line) + name.substr(line.size());
    // With no line to tell by, as in a sheet, the name may be the line.
    const bool is_named_by_user =
        !line.empty() && valid_text(line) == line && !contains(line, "\uFFFD");
    return is_named_by_user ? name : tagged_name(name);
  }
  // A profile's job is named after its unusual options.
  const auto stands_in_name = [&](const auto& option) {
    return !listed_options.contains(option.first) && contains(name, option.first + "=");
  };
  const bool is_from_a_profile =
      !test.is_users_own() && !test.arguments.empty() && !was_imported(test);
  if (!is_from_a_profile || std::ranges::none_of(test.options, stands_in_name)) return name;
  return test.profile + " " + tagged_name(name);
}

std::string TestSharing::arguments_without_text(const Test& test, const Test& shared) const {
  if (arguments_are_only(shared.options, test.arguments)) return test.arguments;
  const bool name_tells_it_apart =
      shared.name == test.name && arguments_by_name_.at({test.profile, test.job}).size() == 1;
  if (!name_tells_it_apart) return tag(test.arguments);
  std::vector<std::string> listed;
  for (const auto& [id, value] : shared.options) listed.push_back(id + "=" + value);
  if (test.layout == Layout::one_core) listed.emplace_back("layout=one-core");
  return join(listed, " ");
}

Test TestSharing::without_text(const Test& test) {
  Test shared{.profile = test.profile,
              .unit = test.unit,
              .direction = test.direction,
              .primary = test.primary,
              .heading = {.identifier = test.heading.identifier,
                          .title = test.heading.title,
                          .app_version = test.heading.app_version,
                          .proportion = test.heading.proportion,
                          .display_format = test.heading.display_format,
                          .parent = test.heading.parent},
              .repeat = test.repeat,
              .kind = test.kind,
              .role = test.role,
              .layout = test.layout};
  for (const auto& [id, value] : test.options) {
    if (is_listed_value(test, id, value)) shared.options[id] = value;
  }
  shared.name = name_without_text(test.name, test, shared.options);
  shared.job = name_without_text(test.job, test, shared.options);
  if (!test.checks.empty()) shared.checks = name_without_text(test.checks, test, shared.options);
  shared.heading.description = shared.name == test.name ? test.heading.description : shared.name;
  shared.arguments = arguments_without_text(test, shared);
  return shared;
}

}  // namespace mitsuite
