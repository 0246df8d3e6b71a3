#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/job.h"

namespace mitsuite {

// An environment variable; empty if unset.
std::string environment_value(const char* name);
TextMap whole_environment();

// The absolute folders of PATH, then those where distributions keep servers.
std::string search_path();
std::optional<std::filesystem::path> find_program(const std::string& name);

}  // namespace mitsuite
