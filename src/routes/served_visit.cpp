#include "routes/served_visit.h"

#include <algorithm>

#include "codec/messages.h"

namespace mitsuite {

ServedVisit::ServedVisit(SocketPair sockets, EventSink report)
    : channel_(std::move(sockets.ours)),
      server_end_(std::move(sockets.theirs)),
      report_(std::move(report)) {}

void ServedVisit::send_request(const VisitRequest& request, double seconds) {
  step_seconds_ = seconds;
  send_message(encode_request(request));
}

void ServedVisit::renew_channel() {
  SocketPair sockets;
  channel_ = Channel(std::move(sockets.ours));
  server_end_ = std::move(sockets.theirs);
}

void ServedVisit::send(const Order& order) { send_message(encode_order(order)); }

void ServedVisit::send_message(const std::string& message) {
  try {
    channel_.send(message);
  } catch (const Failure&) {
    return;  // The server is gone. wait() finds that out too, and reads its last messages first.
  }
}

// Nothing if `seconds` pass first.
std::optional<Event> ServedVisit::receive(double seconds) {
  const Stopwatch waited;
  std::optional<std::string> message;
  try {
    message = channel_.receive(Deadline(std::min(seconds, step_seconds_ - silent_seconds_)));
  } catch (const Timeout&) {
    silent_seconds_ += waited.seconds();
    if (silent_seconds_ >= step_seconds_) give_up(describe_hang(step_seconds_));
    return std::nullopt;
  }
  silent_seconds_ = 0;
  if (!message) {
    const bool has_restarted = !arrived_ && start_again();
    if (has_restarted) return std::nullopt;
    give_up(describe_end());
  }
  try {
    return decode_reply(*message);
  } catch (const InputError& error) {
    give_up(std::string("the measuring process sent a damaged message: ") + error.what());
  }
}

void ServedVisit::give_up(const std::string& reason) const {
  // A shutdown signals the server too. That it ended is then no finding.
  throw_if_interrupted();
  // No job can be blamed before the arrival, so another visit would fare no better.
  if (!arrived_) throw Failure(reason);
  throw VisitLost(reason, visit().id);
}

bool ServedVisit::wait_for(double seconds) {
  const Deadline deadline(seconds);
  while (true) {
    std::optional<Event> event = receive(deadline.left());
    if (!event && deadline.passed()) return false;
    if (!event) continue;
    if (std::holds_alternative<Done>(*event)) break;
    if (const auto* fault = std::get_if<Fault>(&*event)) give_up(fault->reason);
    if (const auto* step = std::get_if<Step>(&*event)) step_seconds_ = step->limit_seconds;
    if (auto* trial = std::get_if<Trial>(&*event)) amend(*trial);
    if (const auto* visit = std::get_if<Visit>(&*event)) {
      visit_ = *visit;
    } else if (const auto* clock = std::get_if<ClockReading>(&*event)) {
      clock_ = *clock;
    } else {
      report_(*event);
    }
  }
  arrived_ = true;
  return true;
}

ClockReading ServedVisit::read_clock() {
  send(ReadClock{});
  wait();
  return clock_;
}

// A clock that runs on advances by at least the pause. One that stops advances only while it is
// asked, which on a slow machine takes a while; so a failed check is repeated with a longer pause.
bool ServedVisit::clock_stops_while_paused() {
  for (const double pause_seconds : {0.1, 0.4, 1.6}) {
    const ClockReading before = read_clock();
    pause();
    for (const Deadline end(pause_seconds); !end.passed();) wait_for_activity({}, end.left());
    resume();
    const ClockReading after = read_clock();
    const double advance = std::max(after.steady_seconds - before.steady_seconds,
                                    after.calendar_seconds - before.calendar_seconds);
    if (advance < pause_seconds / 2) return true;
  }
  return false;
}

void ServedVisit::wait_for_end() {
  // The step under way may be the stopping itself.
  Deadline current(step_seconds_);
  while (const auto message = channel_.receive(current)) {
    const Event event = decode_reply(*message);
    if (const auto* step = std::get_if<Step>(&event)) current = Deadline(step->limit_seconds);
    if (std::holds_alternative<Notice>(event)) report_(event);
  }
}

}  // namespace mitsuite
