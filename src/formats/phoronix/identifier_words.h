#pragma once

#include <string>
#include <vector>

namespace mitsuite {

// What the words of a system identifier say. Either part may be empty.
struct IdentifierMeaning {
  std::string machine;
  std::string configuration;
};

// "off" for "No Mitigations", "default" for "Stock", and so on; empty for other words.
std::string usual_configuration(const std::string& name);

// Reads identifiers together, since "xeon: off" tells which way round "xeon: lean" is meant.
std::vector<IdentifierMeaning> read_identifiers(const std::vector<std::string>& identifiers);

}  // namespace mitsuite
