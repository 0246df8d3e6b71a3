#pragma once

#include <string>
#include <vector>

#include "model/visit.h"
#include "routes/reboot/host_paths.h"

namespace mitsuite {

// What a boot loader needs in order to boot one configuration.
struct BootEntry {
  std::string release;
  std::string kernel;
  std::vector<std::string> initrds;  // In load order; empty if the kernel needs none.
  std::string command_line;
};

// `usual` is the state of the machine's usual boot, whose kernel serves a configuration that names
// none. Throws InputError if no entry could reach the configuration.
BootEntry resolve_boot_entry(const Configuration& configuration, const State& usual,
                             const HostPaths& paths);

// Each boot of a campaign carries a token on its command line, which stands for its configuration.
// The usual boot has none.
inline constexpr std::string_view boot_token_prefix = "mitsuite.boot=";
std::string boot_token_for(const std::string& configuration);
BootEntry with_boot_token(BootEntry entry, const std::string& token);
std::string boot_token(const State& state);

// Whether this word of a command line names a file that the boot loader loaded.
bool is_added_by_boot_loader(const std::string& token);

// The protection parameters on a state's command line.
std::vector<std::string> protection_parameters_of(const State& state);

}  // namespace mitsuite
