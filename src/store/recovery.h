#pragma once

#include <set>
#include <string>
#include <vector>

#include "host/files.h"
#include "model/result.h"
#include "store/journal.h"

// Reads the files of a result's folder. While a campaign is open, damage is worked around.
namespace mitsuite {

inline constexpr const char* composite_name = "composite.xml";
inline constexpr const char* plan_name = "plan.json";
inline constexpr const char* journal_name = "journal.jsonl";
inline constexpr const char* last_plan_name = "last-plan.json";
inline constexpr const char* refusal_name = "refused.txt";
inline constexpr const char* early_end_name = "ended-early.txt";
// A campaign that ends while composite.xml cannot be written, as on a full disk, leaves its journal
// under this name until the next save. It leaves its plan only if the journal has no copy.
inline constexpr const char* unsaved_journal_name = "unsaved-journal.jsonl";
inline constexpr const char* unsaved_plan_name = "unsaved-plan.json";

struct Damage {
  fs::path file;
  std::string sentence;  // What is wrong, and what was done about it.
};

// Each of the functions below adds what it finds to `damage`. They throw InputError for a file that
// cannot be opened or that a later release wrote, since neither is damage.

// From plan.json, else from the journal. Nothing if neither can be read.
std::optional<Plan> recover_plan(const fs::path& folder, std::vector<Damage>& damage);

// Enough of it to read the trials, also for one who may not read plan.json.
std::optional<Plan> recover_plan_for_reading(const fs::path& folder, std::vector<Damage>& damage);

// composite.xml, or the tests in it that are whole.
Result recover_composite(const fs::path& folder, std::vector<Damage>& damage);

Journal recover_journal(const fs::path& folder, const Plan& plan, std::vector<Damage>& damage);

// Nothing unless an ended campaign has left its journal. Throws InputError if its plan is lost.
std::optional<std::pair<Plan, Journal>> read_unsaved_campaign(const fs::path& folder);

// Adds the campaign's trials that composite.xml has and the journal has lost, so that they are not
// measured again.
void add_saved_trials(Journal& journal, const Plan& plan, const Result& saved);

// The jobs of a finished campaign that gave up turns in it.
std::set<std::size_t> jobs_that_gave_up_turns(const Plan& plan, const Result& saved);

// Copies the file to NAME.damaged, or to a numbered name if that holds something else.
void keep_damaged_file(const fs::path& file);
// Those copies.
std::vector<fs::path> kept_damaged_files(const fs::path& folder);

}  // namespace mitsuite
