#include "routes/host_visit.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "host/counters.h"
#include "host/identity.h"
#include "host/kernel_settings.h"
#include "host/locations.h"
#include "host/pauser.h"
#include "host/process.h"
#include "host/programs.h"
#include "protection/runtime_settings.h"
#include "routes/served_visit.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// One of Red Hat's switches can move the others, so all in a folder are remembered together.
void remember_settings_near(const TextMap& files, Ledger& ledger) {
  for (const auto& [file, value] : files) {
    for (const auto& setting : runtime_settings()) {
      if (fs::path(setting.path).parent_path() == fs::path(file).parent_path()) {
        ledger.remember_setting(setting.path);
      }
    }
  }
}

class HostVisit : public ServedVisit {
 public:
  HostVisit(Ledger& ledger, const EventSink& report)
      : ServedVisit(report), ledger_(ledger), sink_(report) {}
  HostVisit(const HostVisit&) = delete;
  HostVisit& operator=(const HostVisit&) = delete;

  ~HostVisit() override {
    try {
      HostVisit::close();
    } catch (const std::exception&) {
      return;  // The ledger tries again when it ends, and after that the next start does.
    }
  }

  void open(VisitRequest request, const HostSettings& settings) {
    request_ = request;
    program_ = settings.program;
    const TextMap& kernel_settings = settings.kernel_settings;
    changed_settings_ = !kernel_settings.empty();
    remember_settings_near(kernel_settings, ledger_);
    const std::string problem = apply_settings(kernel_settings);
    if (!problem.empty()) throw Failure("cannot set " + problem);
    start_server(settings.program, !request.teardown_folder.empty());
    request.ledger_folder = ledger_.folder();
    if (request.takes_turns) {
      request.pause_file = fs::path(request.data_folder) / ("paused-" + random_hex(4));
      pauser_.emplace(request.pause_file);
    }
    constexpr double arrival_seconds = 120;
    send_request(request, arrival_seconds);
  }

  void send(const Order& order) override {
    counters_while_paused_.clear();
    ServedVisit::send(order);
  }

  void pause() override {
    if (!pauser_ || pauser_->is_paused()) return;
    pauser_->pause(*tree_);
    counters_at_pause_ = read_counters();
  }

  void resume() override {
    if (!pauser_ || !pauser_->is_paused()) return;
    for (const auto& [name, value] : counters_since(counters_at_pause_)) {
      counters_while_paused_[name] += value;
    }
    pauser_->resume(*tree_);
    server_->take_freeze_report();  // That stop was ours.
  }

  std::optional<std::string> take_frozen_program() override {
    if (pauser_ && pauser_->is_paused()) return std::nullopt;
    if (server_->take_freeze_report()) return "mitsuite";
    if (pauser_) return pauser_->stopped_by_others(*tree_);
    const auto stopped = tree_->stopped_member();
    return stopped ? std::optional(stopped->name) : std::nullopt;
  }

  // The kernel's settings stay this one's to undo.
  std::unique_ptr<LiveVisit> open_sibling() override {
    VisitRequest request = request_;
    request.takes_turns = true;
    return open_host_visit(std::move(request), ledger_, sink_, {.program = program_});
  }

  void close() override {
    end_server();
    if (changed_settings_) ledger_.restore_settings();
  }

 private:
  void start_server(const fs::path& program, bool may_run_a_teardown) {
    const Descriptor end = take_server_end();
    // If we are killed, SIGCONT wakes it even from a pause, and it then stops its job in order.
    Launch launch{
        .ledger = &ledger_, .stop_signal = SIGTERM, .stop_seconds = 0, .orphan_signal = SIGCONT};
    constexpr int longest_teardown = 3600;
    if (may_run_a_teardown) launch.sweep_seconds = longest_teardown;
    server_ = std::make_unique<Process>(
        Command{.argv = {program, "serve-visit"}, .environment = whole_environment()}, launch,
        Streams{.in = end.get(), .out = STDERR_FILENO, .err = STDERR_FILENO});
    tree_.emplace(server_->pid());
  }

  // The counters are the whole machine's, so they went on through the turns of the other sides.
  void amend(Trial& trial) override {
    for (const auto& [name, value] : counters_while_paused_) {
      const auto counter = trial.counters.find(name);
      if (counter == trial.counters.end()) continue;
      counter->second = std::round(std::max(0.0, counter->second - value) * 1000) / 1000;
    }
  }

  // The server may have a --teardown to run. A further Ctrl-C cuts that short.
  bool ask_server_to_end() {
    ::kill(server_->pid(), SIGTERM);
    try {
      HostVisit::resume();
      wait_for_end();
    } catch (const std::exception&) {
      notify(
          "Stopping the job was cut short. If it has a --teardown, `resume` or `abort` runs that.");
      return false;
    }
    const bool ended = server_->wait(Deadline(30));
    return ended && server_->ending().signal == 0;
  }

  void end_server() {
    if (!server_) return;
    const HoldInterrupts tidying;
    const bool ended_in_order = hung_ ? false : ask_server_to_end();
    server_.reset();
    pauser_.reset();
    // Its ledger lists the processes and folders that it left.
    if (!ended_in_order) sweep_up(ledger_.folder());
  }

  std::string describe_end() override {
    server_->wait(Deadline(5));
    const int signal = server_->ending().signal;
    if (signal == 0) return "the measuring process ended early";
    return fmt::format("the measuring process was ended by signal {} ({})", signal,
                       ::strsignal(signal));
  }

  std::string describe_hang(double seconds) override {
    hung_ = true;
    return "the measuring process hung: nothing came for " + describe_seconds(seconds);
  }

  Ledger& ledger_;
  EventSink sink_;
  VisitRequest request_;
  fs::path program_;
  std::unique_ptr<Process> server_;
  std::optional<ProcessTree> tree_;
  std::optional<Pauser> pauser_;
  Counters counters_at_pause_;
  Counters counters_while_paused_;  // Since the last order.
  bool changed_settings_ = false;
  bool hung_ = false;
};

}  // namespace

std::unique_ptr<LiveVisit> open_host_visit(VisitRequest request, Ledger& ledger,
                                           const EventSink& report, const HostSettings& settings) {
  auto visit = std::make_unique<HostVisit>(ledger, report);
  visit->open(std::move(request), settings);
  return visit;
}

}  // namespace mitsuite
