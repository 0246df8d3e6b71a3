#pragma once

#include "campaign/campaign.h"

// Drives a campaign through the reboots of the reboot route.
namespace mitsuite {

// Makes the visit that this boot was armed for, if any, and then reboots into the next one or into
// the usual boot. True if the machine now reboots; false if the campaign has ended.
bool advance_reboot_campaign(Ledger& ledger, CampaignObserver& observer);

// Leaves a boot of the campaign, or else hands the result back. `trouble` says why it ends early.
bool end_reboot_campaign(const std::string& trouble);

}  // namespace mitsuite
