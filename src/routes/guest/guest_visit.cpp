#include "routes/guest/guest_visit.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include "host/identity.h"
#include "host/machine.h"
#include "host/process.h"
#include "protection/state.h"
#include "routes/guest/boot_files.h"
#include "routes/guest/monitor.h"
#include "routes/served_visit.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Tells the visit what it cannot see from inside, and keeps it to the guest's own disk.
void adapt_to_guest(VisitRequest& request, bool emulated) {
  request.visit.host_state = read_running_state();
  request.visit.facts[fact::host_processor] = processor_name();
  request.visit.facts[fact::virtualization] = emulated ? "QEMU" : "KVM";
  request.scratch = request.data_folder;
  request.ledger_folder = request.data_folder;
  request.teardown_folder.clear();
  request.configuration.release.clear();  // It speaks of the host's kernel.
}

// By a fault of its own, and not by a signal that someone sent to end it.
bool has_crashed(const Output& ending) {
  return ending.signal == SIGABRT || ending.signal == SIGSEGV || ending.signal == SIGBUS;
}

class GuestVisit : public ServedVisit {
 public:
  GuestVisit(Boot boot, EventSink report) : ServedVisit(std::move(report)), boot_(std::move(boot)) {
    boot_.folder /= "guest-" + random_hex(4);
    fs::create_directory(boot_.folder);
  }
  GuestVisit(const GuestVisit&) = delete;
  GuestVisit& operator=(const GuestVisit&) = delete;
  ~GuestVisit() override { GuestVisit::close(); }

  void open(VisitRequest request, std::uint64_t disk_bytes, Ledger& ledger) {
    request_ = std::move(request);
    adapt_to_guest(request_, boot_.settings.emulated());
    boot_.with_monitor = request_.takes_turns;
    disk_bytes_ = disk_bytes;
    ledger_ = &ledger;
    boot();
  }

  void pause() override {
    if (paused_ || !boot_.with_monitor) return;
    tell_qemu("stop");
    paused_ = true;
  }

  void resume() override {
    if (paused_) tell_qemu("cont");
    paused_ = false;
  }

  std::optional<std::string> take_frozen_program() override {
    return qemu_->take_freeze_report() ? std::optional("QEMU") : std::nullopt;
  }

  // Nothing in the guest is kept, so it needs no orderly shutdown.
  void close() override {
    qemu_.reset();
    virtiofsd_.reset();
    remove_tree(boot_.folder);
  }

 private:
  fs::path qemu_log() const { return boot_.folder / "qemu.log"; }

  void boot() {
    build_disk(boot_.folder / guest_disk_name, request_.data_folder, disk_bytes_);
    virtiofsd_.reset();
    if (boot_.sharing == FileSharing::virtiofs) virtiofsd_ = start_virtiofsd(boot_.folder, ledger_);
    start_qemu();
    // Even under KVM, two that boot at once on one core of a nested machine need minutes.
    const double boot_seconds = boot_.settings.emulated() ? 600 : 360;
    send_request(request_, boot_seconds);
  }

  void start_qemu() {
    const Descriptor end = take_server_end();
    const Descriptor log = open_file(qemu_log(), O_WRONLY | O_CREAT | O_TRUNC);
    qemu_ = std::make_unique<Process>(qemu_command(boot_), Launch{.ledger = ledger_},
                                      Streams{.in = end.get(), .out = end.get(), .err = log.get()});
  }

  // QEMU's emulator now and then crashes while the guest sets up its devices. Nothing has been
  // measured by then, so another boot hides no result.
  bool start_again() override {
    constexpr int most_boots = 3;
    qemu_->wait(Deadline(10));
    if (!has_crashed(qemu_->ending()) || boots_ == most_boots) return false;
    ++boots_;
    notify(fmt::format("The guest for '{}' is booted again, since {}", request_.configuration.name,
                       describe_end()));
    qemu_.reset();
    renew_channel();
    boot();
    return true;
  }

  void tell_qemu(const std::string& command) {
    try {
      if (!monitor_) monitor_.emplace(boot_.folder / guest_monitor_name);
      monitor_->execute(command);
    } catch (const Failure& error) {
      const bool has_ended = qemu_->wait(Deadline(1));
      give_up(has_ended ? describe_end() : error.what());
    }
  }

  std::string describe_end() override {
    qemu_->wait(Deadline(10));
    Output ending = qemu_->ending();
    if (ending.succeeded()) return "the guest stopped early; " + console_verdict(boot_);
    ending.err = read_if_present(qemu_log());
    return describe_ending("QEMU", ending);
  }

  std::string describe_hang(double seconds) override {
    return fmt::format("the guest hung: nothing came for {}; {}", describe_seconds(seconds),
                       console_verdict(boot_));
  }

  Boot boot_;
  VisitRequest request_;
  std::uint64_t disk_bytes_ = 0;
  Ledger* ledger_ = nullptr;
  int boots_ = 1;
  std::unique_ptr<Process> virtiofsd_;
  std::unique_ptr<Process> qemu_;
  std::optional<Monitor> monitor_;
  bool paused_ = false;
};

}  // namespace

std::unique_ptr<LiveVisit> open_guest_visit(Boot boot, std::uint64_t disk_bytes,
                                            VisitRequest request, Ledger& ledger,
                                            EventSink report) {
  report(Step{.text = "booting the guest"});
  auto visit = std::make_unique<GuestVisit>(std::move(boot), std::move(report));
  visit->open(std::move(request), disk_bytes, ledger);
  return visit;
}

}  // namespace mitsuite
