#pragma once

#include <optional>

#include "model/plan.h"
#include "store/result_folder.h"

// What root resumes after a boot: the program, the profiles, the plan and the result so far, all in
// one folder that only root can write.
namespace mitsuite {

inline constexpr const char* staging_folder = "/var/lib/mitsuite/campaign";

// Where a reboot campaign stands.
struct RebootRecord {
  std::string name;         // Of the result.
  std::string destination;  // Its folder, to which it is handed back.
  Account owner;
  std::string loader;
  std::string search_path;
  State original;
  int boots = 0;
  int most_boots = 0;
  std::int64_t deadline = 0;  // Unix time.
  std::string armed_for;      // "ROUND CONFIGURATION"
  std::string token;          // On that boot's command line.
  int attempts = 0;           // Boots armed for it without arriving.
  bool ending = false;
  std::string trouble;  // Why it ends early.
};

std::optional<RebootRecord> read_record();
void write_record(const RebootRecord& record);

// The first path at or above `path` that someone other than root could change.
std::optional<fs::path> writable_by_others(const fs::path& path);
// Likewise for anything in the staging folder.
std::optional<fs::path> staging_weakness();

// Copies what the plan needs, and points its jobs at the copies. Gives the folder in which the
// campaign runs.
ResultFolder stage(const RebootRecord& record, Plan& plan);
ResultFolder staged_result(const RebootRecord& record);
// Writes the result to its destination, with no more rights than its owner has.
void hand_back(const RebootRecord& record);
void remove_staging();

void install_resume_unit();
void remove_resume_unit();
bool resume_unit_is_installed();

}  // namespace mitsuite
