#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/visit.h"

// What we know about each file in /sys/devices/system/cpu/vulnerabilities, and how to read its
// line.
namespace mitsuite {

struct Mitigation {
  std::string file;
  std::string title;
  std::vector<std::string> cves;
  // Kernel parameters that govern it, on any architecture. One that takes a value ends in "=".
  std::vector<std::string> parameters;
};

const std::vector<Mitigation>& mitigations();
const Mitigation* find_mitigation(std::string_view file);

// The kernel's own verdict, from the start of its line.
enum class Status { mitigated, vulnerable, not_affected, unknown };
Status status_of(std::string_view line);
const char* name_of(Status status);

// Whether code that `mitigations=off` removes is running. This differs from Status: some lines say
// "Mitigation" whatever is asked, and some say "Vulnerable" while the costly code runs.
enum class Switch {
  on,
  off,
  // The line reads the same where firmware or the hypervisor offers no protection.
  off_or_unavailable,
  fixed,  // Nothing to switch.
};
Switch switch_of(std::string_view file, std::string_view line);

// Whether no default boot prints this line. Most lines that read "off" prove nothing: kernels are
// shipped without single protections, and arm64 and POWER leave much to the firmware.
bool proves_switched_off(std::string_view file, std::string_view line);

// The line of this file; empty if the kernel has no such file.
std::string vulnerability_line(const State& state, const std::string& file);
bool is_affected(const State& state, const std::string& file);

// Whether a line has one of these phrases, which are in lower case and have no colon: lscpu and
// Phoronix drop the colons that the kernel prints.
bool line_says(std::string_view line, const std::vector<std::string_view>& phrases);

// A key of State::switches, "1" or "0". On arm64 KPTI also serves KASLR, and the meltdown line then
// reads "Not affected" whether it runs or not.
inline constexpr const char* kpti_switch = "kpti";
bool kpti_is_on(const State& state);

// Whether sibling threads are known to run. A saved dump shows this only in its lines.
bool smt_is_on(const State& state);

}  // namespace mitsuite
