#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/files.h"
#include "model/result.h"
#include "store/journal.h"
#include "store/recovery.h"

namespace mitsuite {

// A stored result: composite.xml and logs/, and while a campaign is open also plan.json and
// journal.jsonl. This class only reads it, and needs no lock; ResultWriter changes it.
//
// The files of an open campaign overlap, so what one loses the others often have. A damaged file is
// read as far as it can be.
class ResultFolder {
 public:
  explicit ResultFolder(fs::path folder) : folder_(std::move(folder)) {}
  // The one in the user's home. Throws InputError unless the name is one path component.
  static ResultFolder named(const std::string& name);
  // Likewise, and throws with the nearest name unless it exists.
  static ResultFolder existing(const std::string& name);
  // The result that has this path or this name, if there is one.
  static std::optional<ResultFolder> find(const std::string& path_or_name);
  static std::vector<std::string> names();

  const fs::path& path() const { return folder_; }
  bool exists() const;
  // All the files that a result may have beside its logs, whether they are there or not.
  std::vector<fs::path> files() const;
  // Differs after any change to those files.
  std::string revision() const;
  // How a campaign that ran unattended came to an early end; empty if none did.
  std::string early_end() const;
  // Why its latest run is not whole: it was refused, was cut short, or is under way. Else empty.
  std::string unfinished_run() const;
  bool has_open_campaign() const;
  // If plan.json is damaged, the journal's copy, with the values of --env taken from our own
  // environment. Throws InputError if neither can be read.
  std::optional<Plan> open_plan() const;
  // Whether open_plan() needs the journal's copy.
  bool plan_is_damaged() const;
  Journal journal(const Plan& plan) const;
  bool is_quick_to_rewrite() const;
  // With the trials of an open campaign; empty if there is nothing yet.
  Result load() const;
  // Also adds a sentence for each damaged file, which says what may be missing.
  Result load(std::vector<std::string>& warnings) const;

  // The plan of the campaign that finished last, from which `resume --rounds` makes another. The
  // values of --env are not kept, and come from our own environment. Throws InputError if damaged.
  std::optional<Plan> last_plan() const;
  bool keeps_a_plan() const;

 protected:
  // What the folder's files hold together.
  struct Contents {
    Result result;
    bool has_new_trials = false;  // From a journal, so that the XML may be behind.
    std::vector<Damage> damage;
  };
  Contents read_contents() const;

 private:
  fs::path folder_;
};

// One campaign's trials, without those that its result had before.
Result result_of_campaign(const Plan& plan, const Journal& journal);

}  // namespace mitsuite
