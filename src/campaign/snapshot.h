#pragma once

#include <functional>

#include "campaign/progress.h"

// What someone who follows a campaign sees of it. Looking changes nothing and needs no root.
namespace mitsuite {

enum class CampaignStage { running, stopped, ended };
constexpr auto enum_names(CampaignStage /*unused*/) {
  return std::array{"running", "stopped", "ended"};
}

struct Snapshot {
  CampaignStage stage = CampaignStage::running;
  Progress progress;
  int finished_rounds = 0;
  std::string baseline;  // Both are empty unless the plan was seen.
  std::string machine;
  std::vector<std::string> failures;  // A line for each trial that has failed so far.
  // The campaign's trials when another round has finished, and the whole result at the end.
  std::string result_xml;
  TextMap logs;         // Only at the end, by their paths within the result.
  std::string trouble;  // Why it ended early, if it did.
  // For a follower who comes back after the end: where the result and mitsuite are then.
  std::string folder;
  std::string program;
};

// As lines of JSON. The result and the logs go first, in pieces, so that no line is long.
void write_snapshot(Snapshot snapshot, const std::function<void(const std::string&)>& write_line);

class SnapshotReader {
 public:
  // Gives a snapshot with its last line. Throws InputError.
  std::optional<Snapshot> take_line(std::string_view line);

 private:
  TextMap files_;
};

// Those that we may read.
TextMap logs_of(const fs::path& result_folder);

// Reports the campaign of the result `name` as it changes, until it has stopped or ended. `folder`
// is where that result lies unless it is going through reboots. Throws InputError if there is none.
void watch_campaign(const std::string& name, const fs::path& folder,
                    const std::function<void(const Snapshot&)>& report);

}  // namespace mitsuite
