#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/files.h"
#include "model/event.h"
#include "model/result.h"
#include "store/journal.h"

namespace mitsuite {

inline constexpr const char* early_end_name = "ended-early.txt";

// A stored result: composite.xml and logs/, and while a campaign is open also plan.json and
// journal.jsonl. A trial is safe once record() returns; the XML catches up at each save().
//
// The files of an open campaign overlap, so what one loses the others often have. A damaged file is
// read as far as it can be, and is kept as NAME.damaged before it is replaced or removed.
class ResultFolder {
 public:
  explicit ResultFolder(fs::path folder) : folder_(std::move(folder)) {}
  // The one in the user's home. Throws InputError unless the name is one path component.
  static ResultFolder named(const std::string& name);
  // Likewise, and throws with the nearest name unless it exists.
  static ResultFolder existing(const std::string& name);
  static std::vector<std::string> names();

  const fs::path& path() const { return folder_; }
  bool exists() const;
  // How a campaign that ran unattended came to an early end; empty if none did.
  std::string early_end() const;

  bool has_open_campaign() const;
  // If plan.json is damaged, the journal's copy, with the values of --env taken from our own
  // environment. Throws InputError if neither can be read.
  std::optional<Plan> open_plan() const;
  // Whether open_plan() needs the journal's copy.
  bool plan_is_damaged() const;
  Journal journal(const Plan& plan) const;

  // With the trials of an open campaign; empty if there is nothing yet.
  Result load() const;
  // Also adds a sentence for each damaged file, which says what may be missing.
  Result load(std::vector<std::string>& warnings) const;

  void open_campaign(const Plan& plan);
  void record(const Visit& visit);
  // Gives the path of its log; empty if it has none.
  fs::path record(const Trial& trial, const Plan& plan, const Visit& visit);
  void save() const;
  void save(const Result& result) const;
  // Saves, and removes the plan and the journal; also the folder, if no trial was ever made.
  void close_campaign();

  // The plan of the campaign that finished last, from which `resume --rounds` makes another. The
  // values of --env are not kept, and come from our own environment. Throws InputError if damaged.
  void keep_last_plan(const Plan& plan) const;
  bool keeps_a_plan() const;
  std::optional<Plan> last_plan() const;

 private:
  void append(const Event& event);

  fs::path folder_;
  Descriptor journal_;
};

}  // namespace mitsuite
