#pragma once

#include <string>

#include "host/files.h"

namespace mitsuite {

// Where the reboot route finds the machine's files and programs. Tests point both at stand-ins.
struct HostPaths {
  fs::path root = "/";
  fs::path tools;  // Empty to search PATH.

  fs::path file(const fs::path& absolute) const { return root / absolute.relative_path(); }
  std::string tool(const std::string& name) const { return tools / name; }
};

}  // namespace mitsuite
