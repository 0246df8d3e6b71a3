#include "upload/anonymize.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "codec/json_codec.h"
#include "host/identity.h"
#include "model/text.h"
#include "phoronix/identifier_words.h"
#include "protection/command_line.h"

namespace mitsuite {
namespace {

class Scrubber {
 public:
  Scrubber(std::string salt, std::vector<std::string> names)
      : salt_(std::move(salt)), names_(std::move(names)) {
    std::erase_if(names_, [](const std::string& name) {
      return name.size() < 2 || name == "root" || name == "user" ||
             !usual_configuration(name).empty();
    });
    std::ranges::sort(names_, std::greater(), &std::string::size);
  }

  std::string tag(const char* kind, std::string_view secret) const {
    return fmt::format("{}-{}", kind, id_for(salt_ + std::string(secret)).substr(0, 8));
  }

  // `harmless` is a word that may stay even if a machine has that name, as a host called nginx
  // would.
  void names(std::string& text, const std::string& harmless = {}) const {
    const auto in_word = [&](std::size_t at) {
      return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    for (const auto& name : names_) {
      if (lower(name) == lower(harmless)) continue;
      for (auto at = text.find(name); at != std::string::npos; at = text.find(name, at)) {
        const std::string replacement =
            in_word(at - 1) || in_word(at + name.size()) ? name : tag("name", name);
        text.replace(at, name.size(), replacement);
        at += replacement.size();
      }
    }
  }

  void all(std::string& text, const std::string& harmless = {}) const {
    static const std::array<std::pair<const char*, RE2>, 6> patterns = {{
        {"uuid", R"(\b((?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|UUID=[\w-]+))"},
        {"home", R"(((?:/var)?/(?:home|Users)/[^/\s'":]+|/root\b)[^\s'":]*)"},
        {"address", R"(([\w.+-]+@[A-Za-z][\w.-]+))"},
        {"address", R"(://([^/\s'"]+))"},
        {"address", R"(\b((?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d))\b)"},
        {"address",
         R"((?i)\b((?:[0-9a-f]{2}:){5}[0-9a-f]{2}|(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|(?:[0-9a-f]{1,4}:)+(?::[0-9a-f]{1,4})+)\b)"},
    }};
    for (const auto& [kind, pattern] : patterns) {
      std::array<re2::StringPiece, 2> match;
      for (std::size_t at = 0;
           pattern.Match(text, at, text.size(), RE2::UNANCHORED, match.data(), match.size());) {
        at = match[1].data() - text.data();
        const std::string secret =
            text.substr(at, match[0].data() + match[0].size() - match[1].data());
        const std::string replacement = tag(kind, secret);
        text.replace(at, secret.size(), replacement);
        at += replacement.size();
      }
    }
    names(text, harmless);
  }

  void json(std::string& text) const {
    Json parsed = parse_json(text);
    if (!parsed.is_object()) return all(text);
    for (const char* key : {"environment-variables", "kernel-parameters"}) parsed.erase(key);
    walk(parsed);
    text = dump_json(parsed);
  }

 private:
  void walk(Json& value) const {
    if (value.is_string()) all(value.get_ref<std::string&>());
    if (!value.is_structured()) return;
    for (const auto& [key, child] : value.items()) {
      if (key != "security" && key != "test-run-times") walk(child);
    }
  }

  std::string salt_;
  std::vector<std::string> names_;
};

void scrub_state(State& state, const Scrubber& scrub) {
  scrub.names(state.kernel);
  if (!state.command_line) return;
  auto tokens = command_line_tokens(*state.command_line);
  std::erase_if(tokens, [](const std::string& token) {
    return token != "--" && !is_protection_parameter(token);
  });
  state.command_line = join(tokens, " ");
}

void scrub_visit(Visit& visit, const Scrubber& scrub) {
  visit.machine = scrub.tag("machine", visit.machine);
  // Another program's identifier may be a host name, and stands in for a configuration that it does
  // not name.
  if (visit.foreign && visit.configuration.starts_with(visit.foreign->identifier) &&
      usual_configuration(visit.configuration).empty()) {
    visit.configuration = scrub.tag("system", visit.configuration);
  }
  scrub.all(visit.configuration);
  if (visit.naming == Naming::inferred) visit.naming = Naming::stated;
  scrub_state(visit.state, scrub);
  if (visit.host_state) scrub_state(*visit.host_state, scrub);
  for (auto& [key, value] : visit.facts) {
    if (!key.ends_with(fact::version_suffix) || contains(value, "/home/")) scrub.all(value);
  }
  if (!visit.foreign) return;
  ForeignSystem& system = *visit.foreign;
  system.identifier = visit.label();
  system.user.clear();
  for (std::string* text : {&system.hardware, &system.software, &system.notes}) scrub.all(*text);
  scrub.json(system.json);
}

void scrub_test(Test& test, const Scrubber& scrub) {
  const std::string harmless = test.profile;
  for (std::string* text :
       {&test.profile, &test.name, &test.arguments, &test.heading.identifier, &test.heading.title,
        &test.heading.description, &test.heading.annotation}) {
    scrub.all(*text, harmless);
  }
  test.heading.title = shorten(test.heading.title, 50);
  for (auto& [id, value] : test.options) scrub.all(value);
  for (auto& sample : test.samples) {
    if (sample.foreign) scrub.json(sample.foreign->json);
    // A tool's own words can hold any path or name.
    for (auto& trial : sample.trials) scrub.all(trial.error);
  }
}

}  // namespace

Result anonymized(Result result, const std::string& salt,
                  const std::vector<std::string>& local_names) {
  std::vector<std::string> names = local_names;
  for (const auto& visit : result.visits) {
    if (!contains(lower(visit.fact(fact::processor)), lower(visit.machine)))
      names.push_back(visit.machine);
    if (visit.machine.ends_with("-guest"))
      names.push_back(visit.machine.substr(0, visit.machine.rfind('-')));
    if (visit.foreign) names.push_back(visit.foreign->user);
  }
  const Scrubber scrub(salt, names);
  for (std::string* text : {&result.title, &result.description, &result.baseline}) scrub.all(*text);
  result.foreign_header.erase("PreSetEnvironmentVariables");
  for (auto& [name, text] : result.foreign_header) scrub.all(text);
  for (auto& visit : result.visits) scrub_visit(visit, scrub);
  for (auto& test : result.tests) scrub_test(test, scrub);
  return result;
}

}  // namespace mitsuite
