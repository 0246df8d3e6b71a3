#include "protection/command_line.h"

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

// "pti=" for "pti=off". The kernel takes dashes and underscores alike.
std::string parameter_of(std::string_view token) {
  const std::string name =
      replace_all(replace_all(std::string(before(token, "=")), "-", "_"), "\"", "");
  return contains(token, "=") ? name + "=" : name;
}

}  // namespace

std::vector<std::string> command_line_tokens(std::string_view command_line) {
  std::vector<std::string> tokens(1);
  bool quoted = false;
  for (const char letter : command_line) {
    if (letter == '"') quoted = !quoted;
    if (quoted || (letter != ' ' && letter != '\t' && letter != '\n')) {
      tokens.back() += letter;
    } else {
      tokens.emplace_back();
    }
  }
  std::erase(tokens, "");
  return tokens;
}

const Mitigation* mitigation_governed_by(std::string_view token) {
  const std::string parameter = parameter_of(token);
  const auto found = std::ranges::find_if(mitigations(), [&](const Mitigation& mitigation) {
    return std::ranges::count(mitigation.parameters, parameter, parameter_of) > 0;
  });
  return found == mitigations().end() ? nullptr : &*found;
}

bool is_protection_parameter(std::string_view token) {
  return parameter_of(token) == "mitigations=" || before(token, "=") == "nosmt" ||
         mitigation_governed_by(token) != nullptr;
}

bool turns_off(std::string_view token) {
  const std::string value = replace_all(std::string(after(token, "=").value_or("off")), "\"", "");
  return before(token, "=") != "nosmt" &&
         (value == "off" || value == "0" || value == "force-off" || value == "never");
}

bool asks_for_nosmt(std::string_view token) {
  return is_protection_parameter(token) && contains(token, "nosmt");
}

std::vector<std::string> mitigations_settings(std::string_view command_line) {
  std::vector<std::string> settings;
  for (const auto& token : command_line_tokens(command_line)) {
    if (token == "--") break;
    if (parameter_of(token) == "mitigations=")
      settings.push_back(replace_all(token.substr(token.find('=') + 1), "\"", ""));
  }
  return settings;
}

std::string mitigations_setting(std::string_view command_line) {
  const auto settings = mitigations_settings(command_line);
  return settings.empty() ? "" : settings.back();
}

std::string with_protection_parameters(std::string_view command_line,
                                       const std::vector<std::string>& parameters) {
  auto tokens = command_line_tokens(command_line);
  std::erase_if(tokens, is_protection_parameter);
  tokens.insert(std::ranges::find(tokens, "--"), parameters.begin(), parameters.end());
  return join(tokens, " ");
}

}  // namespace mitsuite
