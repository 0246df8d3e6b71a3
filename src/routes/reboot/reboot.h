#pragma once

#include "routes/route.h"
#include "store/result_folder.h"

namespace mitsuite {

// Reboots the machine itself into each configuration, through a one-shot boot entry. A systemd unit
// runs `mitsuite after-boot` to go on.
std::unique_ptr<Route> make_reboot_route();

enum class Arrival { there, after_reboot };

void open_reboot_campaign(const ResultFolder& result, Plan& plan);
Arrival enter_boot(const Configuration& configuration, int round, bool boot_used);
// Safe to call twice. `trouble` says why the campaign ends early, if it does.
Arrival restore_usual_boot(const std::string& trouble);
void close_reboot_campaign();

// The result whose reboot campaign is open; empty if none is.
std::string reboot_campaign_name();
ResultFolder reboot_campaign_folder();

// The first thing after a boot: disarms, and waits for the boot to settle. False if the campaign is
// only to be ended. If others than root could have changed the campaign, undoes its boot set-up and
// throws InputError.
bool arrive_after_boot();

// For `abort`: stops the unit's run, and leaves the ending to the caller.
void stop_reboot_service();

}  // namespace mitsuite
