#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/dumps/pasted_dump.h"
#include "model/visit.h"

namespace mitsuite {

struct DumpedMachine {
  std::string host;  // Empty if the dump does not say.
  State state;
  // Lines that seem to be about a vulnerability, but give no name or no state that we can trust.
  std::vector<PastedLine> unidentified;
};

// Reads saved or pasted output of lscpu, of Phoronix's system-info, or of any usual way to print
// /sys/devices/system/cpu/vulnerabilities. Returns at least one machine, or throws InputError.
std::vector<DumpedMachine> read_state_dump(std::string_view text, const std::string& source);

// Likewise, for a dump of one machine.
State parse_state_dump(std::string_view text, const std::string& source);

}  // namespace mitsuite
