#include "visit/visit_server.h"

#include <fmt/format.h>

#include <limits>

#include "codec/messages.h"
#include "host/counters.h"
#include "host/identity.h"
#include "host/machine.h"
#include "pooling/likeness.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "visit/job_run.h"
#include "visit/process_protections.h"

namespace mitsuite {
namespace {

// Whether a configuration that should turn one protection off turned out like the default.
bool switched_nothing(const VisitRequest& request, const State& state) {
  if (!request.visit.lone_switch || !request.default_state) return false;
  return protection_differences(*request.default_state, state).empty();
}

std::optional<std::string> why_state_does_not_fit(const Configuration& configuration,
                                                  const State& state) {
  if (!configuration.release.empty() && configuration.release != state.kernel) {
    return fmt::format("the kernel is {}, and not {}", state.kernel, configuration.release);
  }
  return label_mismatch(configuration, state);
}

Visit arrive(const VisitRequest& request) {
  for (const auto& setting : request.process_settings) turn_on_for_this_process(setting);
  Visit visit = request.visit;
  visit.state = read_running_state();
  visit.dropped = switched_nothing(request, visit.state);
  const auto mismatch = why_state_does_not_fit(request.configuration, visit.state);
  if (mismatch && !visit.dropped) {
    throw Failure(
        fmt::format("no trial is stored as '{}', because {}", visit.configuration, *mismatch));
  }
  visit.started = timestamp_now();
  visit.facts.merge(machine_facts(request.scratch));
  return visit;
}

ClockReading read_clocks() {
  using Seconds = std::chrono::duration<double>;
  return {.steady_seconds = Seconds(std::chrono::steady_clock::now().time_since_epoch()).count(),
          .calendar_seconds = Seconds(std::chrono::system_clock::now().time_since_epoch()).count()};
}

std::optional<std::string> next_message(Channel& channel) {
  return channel.receive(Deadline(std::numeric_limits<double>::infinity()));
}

void carry_out_orders(VisitRequest request, Channel& channel, const EventSink& report) {
  raise_open_file_limit();
  raise_thread_limit();
  if (!request.pause_file.empty()) follow_pause_file(request.pause_file);
  Ledger ledger(request.ledger_folder);
  const fs::path folder = ledger.make_passable_folder(request.scratch);
  const std::string obstacle = request.explain ? system_call_counting_obstacle() : "";
  if (!obstacle.empty()) {
    report(Notice{"--explain cannot count system calls, and goes on without: " + obstacle});
    request.explain = false;
  }
  std::optional<JobRun> job;
  report(Done{});
  while (const auto message = next_message(channel)) {
    const Order order = decode_order(*message);
    if (const auto* trial = std::get_if<PrepareTrial>(&order)) {
      if (!job) job.emplace(request, *trial, folder, ledger, report);
      job->prepare_trial(*trial);
    } else if (std::holds_alternative<RunUnpaused>(order)) {
      report(job.value().run_unpaused());
    } else if (const auto* run = std::get_if<RunTrial>(&order)) {
      report(job.value().run_trial(*run));
    } else if (std::holds_alternative<ReadClock>(order)) {
      report(read_clocks());
    } else {
      job.reset();
    }
    report(Done{});
  }
}

}  // namespace

void serve_visit(Channel& channel) {
  const EventSink report = [&](const Event& event) {
    try {
      channel.send(encode_reply(event));
    } catch (const Failure&) {
      return;  // The campaign is gone, which must not keep a job from being stopped in order.
    }
  };
  try {
    // A guest's port reads as closed until the host has connected, whereas a write waits for that.
    constexpr double arrival_seconds = 300;
    report(Step{.text = "reading the state", .limit_seconds = arrival_seconds});
    const auto message = next_message(channel);
    if (!message) return;
    const VisitRequest request = decode_request(*message);
    report(arrive(request));
    carry_out_orders(request, channel, report);
  } catch (const std::runtime_error& error) {
    report(Fault{error.what()});
  }
}

}  // namespace mitsuite
