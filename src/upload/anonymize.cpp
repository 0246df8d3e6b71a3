#include "upload/anonymize.h"

#include <algorithm>
#include <set>

#include "codec/json_codec.h"
#include "model/text.h"
#include "phoronix/identifier_words.h"
#include "protection/command_line.h"
#include "upload/host_names.h"
#include "upload/scrubber.h"

namespace mitsuite {
namespace {

// The places where a person or a tool may have written a host's name.
std::set<std::string_view> free_texts(const Result& result) {
  std::set<std::string_view> texts = {result.title, result.description};
  for (const auto& [name, text] : result.foreign_header) texts.insert(text);
  for (const auto& visit : result.visits) {
    if (visit.foreign) texts.insert({visit.foreign->identifier, visit.foreign->notes});
    texts.insert(visit.exclusion);
    texts.insert(visit.tags.begin(), visit.tags.end());
  }
  for (const auto& test : result.tests) {
    texts.insert({test.name, test.arguments, test.heading.description, test.heading.annotation});
    for (const auto& sample : test.samples) {
      for (const auto& trial : sample.trials) texts.insert(trial.error);
    }
  }
  return texts;
}

// A host called "debian" or "xeon" gives nothing away, and hiding that word would spoil the facts.
std::set<std::string> product_names(const Result& result) {
  std::set<std::string> products;
  for (const auto& visit : result.visits) {
    for (const char* key : {fact::processor, fact::vendor, fact::os}) {
      std::string text = lower(visit.fact(key));
      std::ranges::replace_if(
          text, [](char letter) { return letter == '(' || letter == '/'; }, ' ');
      products.insert(" " + text + " ");
    }
  }
  return products;
}

std::vector<std::string> names_to_hide(const Result& result,
                                       const std::vector<std::string>& local_names) {
  std::set<std::string> names(local_names.begin(), local_names.end());
  for (const auto& visit : result.visits) {
    names.insert(visit.machine);
    if (visit.machine.ends_with("-guest"))
      names.insert(visit.machine.substr(0, visit.machine.rfind('-')));
    if (visit.foreign) names.insert(visit.foreign->user);
  }
  std::vector<std::string> hidden(names.begin(), names.end());
  for (const auto& name : names) hidden.push_back(short_host_name(name));
  for (const auto text : free_texts(result))
    std::ranges::copy(find_short_host_names(text), std::back_inserter(hidden));

  const std::set<std::string> products = product_names(result);
  std::erase_if(hidden, [&](const std::string& name) {
    const auto has_name = [word = " " + lower(name) + " "](const std::string& product) {
      return contains(product, word);
    };
    const bool is_common = name.size() < 2 || name == "root" || name == "user";
    return is_common || !usual_configuration(name).empty() ||
           std::ranges::any_of(products, has_name);
  });
  return hidden;
}

void scrub_strings(Json& value, const Scrubber& scrub) {
  if (value.is_string()) value = scrub.text(value.get<std::string>());
  if (!value.is_structured()) return;
  for (const auto& [key, child] : value.items()) {
    if (key != "security" && key != "test-run-times") scrub_strings(child, scrub);
  }
}

std::string scrubbed_json(const std::string& text, const Scrubber& scrub) {
  Json parsed = parse_json(text);
  if (!parsed.is_object()) return scrub.text(text);
  for (const char* key : {"environment-variables", "kernel-parameters"}) parsed.erase(key);
  scrub_strings(parsed, scrub);
  return dump_json(parsed);
}

void scrub_state(State& state, const Scrubber& scrub) {
  state.kernel = scrub.names(state.kernel);
  if (!state.command_line) return;
  auto tokens = command_line_tokens(*state.command_line);
  std::erase_if(tokens, [](const std::string& token) {
    return token != "--" && !is_protection_parameter(token);
  });
  state.command_line = join(tokens, " ");
}

TextMap scrubbed_facts(const TextMap& facts, const Scrubber& scrub) {
  TextMap scrubbed;
  for (const auto& [key, value] : facts) {
    if (!key.ends_with(fact::version_suffix)) {
      scrubbed[key] = scrub.text(value);
      continue;
    }
    // The key names a tool, which a plugin may do by its path.
    const Scrubber for_tool = scrub.allowing(before(key, fact::version_suffix));
    scrubbed[for_tool.version(key)] = for_tool.version(value);
  }
  return scrubbed;
}

void scrub_visit(Visit& visit, const Scrubber& scrub) {
  visit.machine = scrub.tag("machine", visit.machine);
  // Another program's identifier may be a host name, and stands in for a configuration that it does
  // not name.
  if (visit.foreign && visit.configuration.starts_with(visit.foreign->identifier) &&
      usual_configuration(visit.configuration).empty()) {
    visit.configuration = scrub.tag("system", visit.configuration);
  }
  visit.configuration = scrub.text(visit.configuration);
  if (visit.naming == Naming::inferred) visit.naming = Naming::stated;
  scrub_state(visit.state, scrub);
  if (visit.host_state) scrub_state(*visit.host_state, scrub);
  visit.facts = scrubbed_facts(visit.facts, scrub);
  visit.version = scrub.names(visit.version);
  visit.exclusion = scrub.text(visit.exclusion);
  for (auto& tag : visit.tags) tag = scrub.text(tag);
  if (!visit.foreign) return;
  ForeignSystem& system = *visit.foreign;
  system.identifier = visit.label();
  system.user.clear();
  for (std::string* text : {&system.hardware, &system.software, &system.notes})
    *text = scrub.text(*text);
  system.json = scrubbed_json(system.json, scrub);
}

// Without a salt, a digest would confirm a guess at a folder's path or a script's content.
WorkIdentity scrubbed_work(const WorkIdentity& work, const Scrubber& scrub) {
  WorkIdentity scrubbed;
  for (const auto& [part, digest] : work) {
    const bool is_script = part != folder_part && part != profile_part && part != service_part;
    scrubbed[is_script ? scrub.text(part) : part] = scrub.digest(digest);
  }
  return scrubbed;
}

void scrub_test(Test& test, const Scrubber& scrub) {
  // A command's name is the start of its line, and a long title is the start of the test's name.
  const std::vector<std::string> originals = {replace_all(test.arguments, "\n", " "), test.name};
  PhoronixHeading& heading = test.heading;
  for (std::string* text : {&test.name, &heading.title, &heading.description})
    *text = scrub.shortened(*text, originals);
  constexpr std::size_t longest_title = 50;  // In the Phoronix schema; a tag may have added to it.
  heading.title = shorten(heading.title, longest_title);
  for (std::string* text :
       {&test.profile, &test.arguments, &heading.identifier, &heading.annotation, &heading.parent})
    *text = scrub.text(*text);
  heading.app_version = scrub.version(heading.app_version);
  for (auto& [id, value] : test.options) value = scrub.text(value);
  for (auto& sample : test.samples) {
    if (sample.foreign) sample.foreign->json = scrubbed_json(sample.foreign->json, scrub);
    for (auto& trial : sample.trials) {
      trial.error = scrub.text(trial.error);
      trial.work = scrubbed_work(trial.work, scrub);
    }
  }
}

}  // namespace

Result anonymized(Result result, const std::string& salt,
                  const std::vector<std::string>& local_names) {
  const Scrubber scrub(salt, names_to_hide(result, local_names));
  for (std::string* text : {&result.title, &result.description, &result.baseline})
    *text = scrub.text(*text);
  result.foreign_header.erase("PreSetEnvironmentVariables");
  for (auto& [name, text] : result.foreign_header) text = scrub.text(text);
  for (auto& visit : result.visits) scrub_visit(visit, scrub);
  for (auto& test : result.tests) scrub_test(test, scrub.allowing(test.profile));
  return result;
}

}  // namespace mitsuite
