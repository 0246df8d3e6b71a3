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
  std::string result_xml;  // Only when another round has finished, and at the end.
  std::string trouble;     // Why it ended early, if it did.
  // For a follower who comes back after the end: where the result and mitsuite are then.
  std::string folder;
  std::string program;
};

// One line of JSON. decode_snapshot throws InputError.
std::string encode_snapshot(const Snapshot& snapshot);
Snapshot decode_snapshot(std::string_view line);

// Reports the campaign of the result `name` as it changes, until it has stopped or ended. `folder`
// is where that result lies unless it is going through reboots. Throws InputError if there is none.
void watch_campaign(const std::string& name, const fs::path& folder,
                    const std::function<void(const Snapshot&)>& report);

}  // namespace mitsuite
