#pragma once

#include <string>
#include <vector>

#include "host/files.h"
#include "model/command.h"

// Finds servers that mitsuite did not start. It only asks, and changes nothing. Each find_ function
// throws Failure with the reason why its server is not running. None gives the server a name.
namespace mitsuite {

ServerProcesses find_unit(const std::string& unit);
// Asks each of container_engines() that is installed.
ServerProcesses find_container(const std::string& container);
ServerProcesses find_by_pid_file(const fs::path& file);

const std::vector<std::string>& container_engines();

// The containers that a program among our descendants has had its engine's daemon start. Those of
// an engine with no daemon are our descendants themselves, and are left out.
std::vector<ServerProcesses> containers_of_our_clients();

}  // namespace mitsuite
