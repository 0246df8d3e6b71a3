#include "model/service.h"

#include <algorithm>
#include <cctype>

#include "text/text.h"

namespace mitsuite {

std::string ServiceServer::port_variable() const {
  if (name.empty()) return {};
  std::string variable;
  for (const unsigned char letter : name) {
    variable += std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
  }
  return variable + "_PORT";
}

std::vector<std::string> Service::all_lines() const {
  std::vector<std::string> lines = {prepare, setup, load, teardown};
  for (const auto& server : servers) lines.insert(lines.end(), {server.start, server.ready});
  std::erase(lines, "");
  return lines;
}

std::vector<std::string> Service::port_variables() const {
  std::vector<std::string> names = {"PORT"};
  for (const auto& server : servers) {
    if (!server.name.empty()) names.push_back(server.port_variable());
  }
  return names;
}

bool Service::is_given(const std::string& variable) const {
  if (variable == "DURATION" || variable == "DATA") return true;
  if (variable == "RATE") return rate > 0;
  return std::ranges::count(port_variables(), variable) > 0;
}

std::string name_from_line(const std::string& line) {
  return shorten(replace_all(std::string(trim(line)), "\n", " "), longest_test_name);
}

}  // namespace mitsuite
