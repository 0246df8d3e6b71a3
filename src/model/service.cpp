#include "model/service.h"

#include <cctype>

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

}  // namespace mitsuite
