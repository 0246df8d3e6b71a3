#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protection/mitigations.h"

// The kernel's command line, as far as protections go.
namespace mitsuite {

// Split as the kernel does: double quotes protect spaces, and are kept.
std::vector<std::string> command_line_tokens(std::string_view command_line);

// The mitigation that a token governs, if any.
const Mitigation* mitigation_governed_by(std::string_view token);
// Also true for `mitigations=` and `nosmt`.
bool is_protection_parameter(std::string_view token);
bool turns_off(std::string_view token);

// Whether a token asks for SMT to go off: `nosmt`, `mitigations=auto,nosmt`, `mds=full,nosmt`.
bool asks_for_nosmt(std::string_view token);

// The value of each `mitigations=` that the kernel reads, in order.
std::vector<std::string> mitigations_settings(std::string_view command_line);
// The value of the last `mitigations=` that the kernel reads; empty if there is none.
std::string mitigations_setting(std::string_view command_line);

// Drops every protection parameter and adds the given ones ahead of "--". An appended override
// would not do, because kernels differ in which of two conflicting tokens wins.
std::string with_protection_parameters(std::string_view command_line,
                                       const std::vector<std::string>& parameters);

}  // namespace mitsuite
