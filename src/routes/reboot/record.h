#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "host/account.h"
#include "model/plan.h"
#include "routes/reboot/boot_entry.h"

namespace mitsuite {

// Where a reboot campaign stands: record.json. A campaign that is under way outlives an upgrade, so
// add fields, and never change one.
struct RebootRecord {
  // Fixed before the first reboot.
  std::string name;         // Of the result.
  std::string destination;  // The result's folder, to which the trials are handed back.
  Account owner;
  LoaderKind loader = LoaderKind::grub;
  std::string search_path;
  std::string program;  // The one that the user ran, which is still there after the campaign.
  State original;       // Of the usual boot.
  std::map<std::string, BootEntry> entries;  // By configuration.
  PreparedData prepared;                     // Its folder is empty until preparing is done.
  int most_boots = 0;
  std::int64_t started = 0;  // Unix time, as is the deadline.
  std::int64_t deadline = 0;

  // The way out.
  int boots = 0;          // Entries armed so far.
  std::string armed_for;  // The last one's visit, as "ROUND CONFIGURATION".
  std::string token;      // On its command line; cleared once that boot has been used.
  std::string armed_in;   // The id of the boot that armed it, which may have the same token.
  int attempts = 0;       // Entries armed for that visit that have not arrived.

  // The way back.
  bool ending = false;
  std::string trouble;                  // Why it ends early; empty if it is complete.
  std::vector<std::string> left_boots;  // The ids of our boots that it has tried to leave since.
};

std::string encode_record(const RebootRecord& record);
// Throws InputError if the text is damaged.
RebootRecord decode_record(std::string_view text);

}  // namespace mitsuite
