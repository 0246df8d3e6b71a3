#pragma once

#include <string>
#include <string_view>
#include <vector>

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
  off_or_unavailable,  // The line reads the same where firmware or the hypervisor offers no
                       // protection.
  fixed,               // Nothing to switch.
};
Switch switch_of(std::string_view file, std::string_view line);

}  // namespace mitsuite
