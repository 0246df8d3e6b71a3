#pragma once

#include "routes/reboot/record.h"
#include "routes/route.h"
#include "store/result_folder.h"

namespace mitsuite {

// Opens visits in the present boot, or with --in-guest in a guest of it. RebootCampaign gets the
// machine into that boot, and back.
// What rules the route out on this machine, even for root.
std::optional<std::string> why_it_cannot_reboot_itself();

std::unique_ptr<Route> make_reboot_route();

// The record that a campaign starts from: whose result it is, and where its programs are found.
RebootRecord new_reboot_record(const ResultFolder& result, const Plan& plan);

}  // namespace mitsuite
