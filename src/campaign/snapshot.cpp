#include "campaign/snapshot.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include "codec/json_codec.h"
#include "formats/phoronix/result_xml.h"
#include "host/locations.h"
#include "host/sockets.h"
#include "model/errors.h"
#include "routes/reboot/staging.h"
#include "routes/reboot/system.h"
#include "text/text.h"

namespace mitsuite {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, visit, step, share_done, seconds_left)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, progress, finished_rounds, baseline, machine,
                                   result_xml, trouble, folder, program)

namespace {

class CampaignWatch {
 public:
  CampaignWatch(std::string name, const fs::path& folder)
      : name_(std::move(name)), last_{.folder = folder, .program = own_program()} {}

  // Cheap enough to ask each second.
  bool is_open() const { return is_staged() || ResultFolder(last_.folder).has_open_campaign(); }

  Snapshot look() {
    last_.result_xml.clear();
    if (const auto record = staging_.record(); record && record->name == name_) {
      last_.folder = record->destination;
      if (!record->program.empty()) last_.program = record->program;
      last_.trouble = record->trouble;
    }
    try {
      if (is_open()) note_progress();
    } catch (const std::runtime_error&) {
      if (is_open()) throw;  // Or else it ended while we read.
    }
    const bool is_driven = MachineLock::is_held() || (is_staged() && unit_is_under_way({}));
    if (!is_open()) {
      note_end();
    } else if (!is_driven) {
      last_.stage = CampaignStage::stopped;
    }
    return last_;
  }

 private:
  bool is_staged() const { return staging_.campaign_name() == name_; }
  ResultFolder place() const {
    return is_staged() ? staging_.result(name_) : ResultFolder(last_.folder);
  }

  void note_progress() {
    const ResultFolder folder = place();
    // plan.json may hold passwords, so only its owner can read it. The journal has a copy.
    const auto plan = plan_in_journal(read_if_present(folder.path() / journal_name) + "\n");
    last_.progress = {.step = "preparing"};
    if (!plan) return;
    const Journal journal = folder.journal(*plan);
    last_.machine = plan->machine;
    if (plan->configurations.size() > 1) last_.baseline = plan->configurations.front().name;
    const auto next = next_visit(*plan, journal);
    if (!next) {
      last_.progress = {.step = is_staged() ? "going back to the usual boot" : "ending",
                        .share_done = 1};
      return;
    }
    ProgressMeter meter(*plan, journal, 0);
    meter.enter(next->round);
    last_.progress = meter.at(plan->configurations.at(next->configuration).name,
                              counted(journal.trials.size(), "trial") + " so far");
    if (next->round - 1 <= last_.finished_rounds) return;
    last_.finished_rounds = next->round - 1;
    last_.result_xml = write_result_xml(folder.load());
  }

  void note_end() {
    const ResultFolder folder(last_.folder);
    last_.stage = CampaignStage::ended;
    if (!folder.early_end().empty()) last_.trouble = folder.early_end();
    const Result result = folder.load();
    if (!result.tests.empty()) {
      last_.result_xml = write_result_xml(result);
    } else if (last_.trouble.empty()) {
      throw InputError(
          fmt::format("there is no result '{}'.{}", name_, suggest(name_, ResultFolder::names())));
    }
  }

  std::string name_;
  Staging staging_;
  Snapshot last_;
};

}  // namespace

std::string encode_snapshot(const Snapshot& snapshot) {
  Json json = snapshot;
  json["stage"] = name_of(snapshot.stage);
  return dump_json(json);
}

Snapshot decode_snapshot(std::string_view line) {
  try {
    const Json json = parse_json(line);
    auto snapshot = json.get<Snapshot>();
    snapshot.stage = from_name<CampaignStage>(json.at("stage").get<std::string>()).value();
    return snapshot;
  } catch (const std::exception&) {
    throw InputError("the other machine's mitsuite is of another release");
  }
}

void watch_campaign(const std::string& name, const fs::path& folder,
                    const std::function<void(const Snapshot&)>& report) {
  // Reading a journal takes processor time from the trials, so it is done seldom and gives way.
  constexpr double seconds_between_looks = 20;
  constexpr int lowest_priority = 19;
  ::setpriority(PRIO_PROCESS, 0, lowest_priority);
  CampaignWatch watch(name, folder);
  while (true) {
    const Snapshot snapshot = watch.look();
    report(snapshot);
    if (snapshot.stage != CampaignStage::running) return;
    for (const Deadline next(seconds_between_looks); !next.passed() && watch.is_open();) {
      wait_for_activity({}, 1);
      throw_if_interrupted();
    }
  }
}

}  // namespace mitsuite
