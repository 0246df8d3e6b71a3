#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace mitsuite {

// The user's own programs, scripts and configuration files that a shell line names, by the word
// that names each. Data files are left out, since a command may change them as part of its work; so
// are the system's programs, and whatever the scripts go on to call.
std::map<std::string, std::filesystem::path> scripts_named_in(const std::string& line,
                                                              const std::filesystem::path& folder);

}  // namespace mitsuite
