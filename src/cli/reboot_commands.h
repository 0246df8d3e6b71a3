#pragma once

#include "cli/measuring.h"

// What `run`, `resume` and `abort` do for a campaign that reboots the machine.
namespace mitsuite {

// The plan has been checked and confirmed, and its defaults resolved.
Exit start_reboot_campaign(const ResultFolder& result, Plan plan, Session& session);

// Whether the machine's open reboot campaign, if it has one, is for this result.
bool is_reboot_campaign(const std::string& name);
// That campaign's result, which lies in root's folders until it ends. Nothing if we have another
// result of its name.
std::optional<ResultFolder> staged_result();
Exit resume_reboot_campaign();
Exit abort_reboot_campaign();

// Takes the open campaign as far as this boot allows.
Exit continue_reboot_campaign();

}  // namespace mitsuite
