#include "campaign/snapshot.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <ctime>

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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, progress, finished_rounds, baseline, machine, failures,
                                   result_xml, trouble, folder, program)

namespace {

std::vector<std::string> failures_in(const Plan& plan, const Journal& journal) {
  std::vector<std::string> lines;
  for (const Trial& trial : journal.trials) {
    if (trial.error.empty()) continue;
    const Visit& visit = *std::ranges::find(journal.visits, trial.visit, &Visit::id);
    lines.push_back(fmt::format("{}{}: {}, trial {}: FAILED: {}",
                                visit.round > 0 ? fmt::format("round {}, ", visit.round) : "",
                                visit.configuration, plan.jobs.at(trial.job).name, trial.number,
                                trial.error));
  }
  return lines;
}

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
      started_ = record->started;
      if (!revision_at_start_) revision_at_start_ = ResultFolder(last_.folder).revision();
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
    last_.failures = failures_in(*plan, journal);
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
    if (started_ > 0 && fills_budget(*plan)) {
      // The journal's clock stands still between trials, and so through a whole reboot.
      const auto spent = static_cast<double>(std::time(nullptr) - started_);
      last_.progress.share_done = std::clamp(spent / plan->budget_seconds, 0.0, 1.0);
      last_.progress.seconds_left = std::max(0.0, plan->budget_seconds - spent);
    }
    if (next->round - 1 <= last_.finished_rounds) return;
    last_.finished_rounds = next->round - 1;
    last_.result_xml = write_result_xml(result_of_campaign(*plan, journal));
  }

  void note_end() {
    const ResultFolder folder(last_.folder);
    last_.stage = CampaignStage::ended;
    if (revision_at_start_ == folder.revision()) {
      last_.trouble = "The run was aborted, or could not start. It left no trials.";
      return;
    }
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
  // Of a reboot campaign: its Unix time, and the state of its result before it is handed back.
  std::int64_t started_ = 0;
  std::optional<std::string> revision_at_start_;
};

}  // namespace

void write_snapshot(Snapshot snapshot, const std::function<void(const std::string&)>& write_line) {
  constexpr std::size_t piece_bytes = 1 << 20;
  TextMap files = std::move(snapshot.logs);
  files[composite_name] = std::exchange(snapshot.result_xml, {});
  for (const auto& [path, text] : files) {
    for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
      // No character of UTF-8 has an ASCII byte inside it.
      const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
      end = std::find_if(text.begin() + static_cast<std::ptrdiff_t>(
                                            std::min(start + piece_bytes, text.size())),
                         text.end(), is_ascii) -
            text.begin();
      write_line(dump_json({{"file", path}, {"text", text.substr(start, end - start)}}));
    }
  }
  Json json = snapshot;
  json["stage"] = name_of(snapshot.stage);
  write_line(dump_json(json));
}

std::optional<Snapshot> SnapshotReader::take_line(std::string_view line) {
  try {
    const Json given = parse_json(line);
    if (given.contains("file")) {
      files_[given.at("file")] += given.at("text").get_ref<const std::string&>();
      return std::nullopt;
    }
    Json json = Snapshot();
    json.update(given);
    auto snapshot = json.get<Snapshot>();
    snapshot.stage = from_name<CampaignStage>(json.at("stage").get<std::string>()).value();
    if (auto xml = files_.extract(composite_name)) snapshot.result_xml = std::move(xml.mapped());
    snapshot.logs = std::exchange(files_, {});
    return snapshot;
  } catch (const std::exception&) {
    throw InputError("the other machine's mitsuite is of another release");
  }
}

TextMap logs_of(const fs::path& result_folder) {
  TextMap logs;
  std::error_code unreadable;
  for (const auto& entry : fs::recursive_directory_iterator(result_folder / "logs", unreadable)) {
    if (entry.is_regular_file())
      logs[entry.path().lexically_relative(result_folder)] = read_if_present(entry.path());
  }
  return logs;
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
