#pragma once

#include "routes/reboot/host_paths.h"
#include "tests/support/testing.h"

namespace mitsuite {

// A folder in place of the machine's root, and shell scripts in place of its tools. The real tools
// are never reached: a tool that has no stand-in is missing.
class StandInHost : public ::testing::Test {
 protected:
  StandInHost() { fs::create_directory(root / "run"); }

  // Each call is added to calls().
  void add_tool(const std::string& name, const std::string& script = "") const {
    root.write("tools/" + name, "#!/bin/sh\nROOT=" + shell_quote(root.path().string()) + "\necho " +
                                    name + " \"$*\" >>\"$ROOT/calls\"\n" + script);
  }
  std::string calls() const { return read_if_present(root / "calls"); }

  TempFolder root;
  HostPaths paths{.root = root.path(), .tools = root / "tools"};
};

}  // namespace mitsuite
