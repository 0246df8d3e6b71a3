#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/files.h"
#include "model/event.h"
#include "model/plan.h"
#include "model/result.h"

namespace mitsuite {

inline constexpr const char* early_end_name = "ended-early.txt";

// What an open campaign has done so far.
struct Journal {
  std::vector<Visit> visits;
  std::vector<Trial> trials;
};

// A last line without its line feed is torn, and is ignored. Throws InputError for damage before
// it.
Journal parse_journal(std::string_view text, const Plan& plan, const std::string& source);

// A stored result: composite.xml and logs/, and while a campaign is open also plan.json and
// journal.jsonl. A trial is safe once record() returns; the XML catches up at each save().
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
  std::optional<Plan> open_plan() const;
  Journal journal(const Plan& plan) const;
  // With the trials of an open campaign; empty if there is nothing yet.
  Result load() const;

  void open_campaign(const Plan& plan);
  void record(const Visit& visit);
  void record(const Trial& trial, const Plan& plan, const Visit& visit);
  void save() const;
  void save(const Result& result) const;
  // Saves, and removes the plan and the journal; also the folder, if no trial was ever made.
  void close_campaign();

 private:
  void append(const Event& event);

  fs::path folder_;
  Descriptor journal_;
};

}  // namespace mitsuite
