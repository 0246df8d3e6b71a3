#include "pooling/builds.h"

#include <algorithm>

namespace mitsuite {
namespace {

// The digest of each part of each job.
using Build = std::map<std::pair<std::string, std::string>, std::string>;

struct CampaignWork {
  std::pair<std::string, std::size_t> start;  // The time and the place of its first visit.
  std::vector<Visit*> visits;
  Build build;
};

using CampaignsByMachine = std::map<std::string, std::map<std::string, CampaignWork>>;

CampaignsByMachine gather_work(Result& result) {
  CampaignsByMachine machines;
  for (const Test& test : result.tests) {
    for (const Sample& sample : test.samples) {
      const Visit& visit = result.visits[sample.visit];
      for (const Outcome& trial : sample.trials) {
        for (const auto& [part, digest] : trial.work) {
          if (visit.round == 0 || !is_part_of_build(part)) continue;
          machines[visit.machine][visit.campaign].build[{test.job_key(), part}] = digest;
        }
      }
    }
  }
  for (std::size_t i = 0; i < result.visits.size(); ++i) {
    Visit& visit = result.visits[i];
    visit.build = 0;
    if (visit.round == 0 || !machines.contains(visit.machine)) continue;
    CampaignWork& campaign = machines[visit.machine][visit.campaign];
    if (campaign.visits.empty()) campaign.start = {visit.started, i};
    campaign.visits.push_back(&visit);
  }
  return machines;
}

}  // namespace

void number_builds(Result& result) {
  for (const auto& [machine, by_id] : gather_work(result)) {
    std::map<std::pair<std::string, std::size_t>, const CampaignWork*> by_time;
    for (const auto& [id, campaign] : by_id) by_time[campaign.start] = &campaign;
    // Until a part is first seen, it counts as what it is then.
    Build current;
    for (const auto& [start, campaign] : by_time)
      current.insert(campaign->build.begin(), campaign->build.end());
    std::map<Build, int> numbers;
    for (const auto& [start, campaign] : by_time) {
      for (const auto& [part, digest] : campaign->build) current[part] = digest;
      const int number =
          numbers.try_emplace(current, static_cast<int>(numbers.size()) + 1).first->second;
      for (Visit* visit : campaign->visits) visit->build = number;
    }
  }
}

}  // namespace mitsuite
