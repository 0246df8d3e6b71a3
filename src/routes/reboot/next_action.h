#pragma once

#include <optional>

#include "routes/reboot/record.h"

// All the decisions of a reboot campaign, with no effects. campaign/reboot_campaign.h observes the
// machine, asks here, stores the new record and then acts.
namespace mitsuite {

struct PlannedBoot {
  int round = 0;
  std::string configuration;
};

// What the present boot shows.
struct BootObservation {
  State state;
  std::string boot_id;
  std::int64_t now = 0;  // Unix time.
  bool shutting_down = false;
  bool abort_requested = false;
  std::string error;                // Why the last action failed, if it did.
  std::optional<PlannedBoot> next;  // Empty if the journal has every trial.
};

enum class RebootAction {
  measure,             // Make the next visit, in this boot.
  boot_configuration,  // Arm the next visit's entry with the record's token, and reboot.
  boot_usual,          // Disarm, and reboot.
  finish,              // Undo the set-up, and hand the result back.
  stand_by,            // The machine is going down already; the next boot decides.
};

struct RebootDecision {
  RebootAction action = RebootAction::stand_by;
  RebootRecord record;
};

RebootDecision next_action(RebootRecord record, const BootObservation& seen);

// How the boot that a campaign ends in falls short of the one that it began in; empty if it does
// not.
std::string unexpected_change(const State& original, const State& now);

}  // namespace mitsuite
