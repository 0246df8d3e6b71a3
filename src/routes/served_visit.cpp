#include "routes/served_visit.h"

#include "store/messages.h"

namespace mitsuite {

ServedVisit::ServedVisit(SocketPair sockets, EventSink report)
    : channel_(std::move(sockets.ours)),
      server_end_(std::move(sockets.theirs)),
      report_(std::move(report)) {}

void ServedVisit::arrive(const VisitRequest& request, double seconds) {
  step_seconds_ = seconds;
  send_message(encode_request(request));
  try {
    ServedVisit::wait();
  } catch (const VisitLost& loss) {
    throw Failure(loss.what());  // No job can be blamed yet, so another visit would fare no better.
  }
}

void ServedVisit::send(const Order& order) { send_message(encode_order(order)); }

void ServedVisit::send_message(const std::string& message) {
  try {
    channel_.send(message);
  } catch (const Failure&) {
    return;  // The server is gone. wait() finds that out too, and reads its last messages first.
  }
}

Event ServedVisit::receive() {
  std::optional<std::string> message;
  try {
    message = channel_.receive(Deadline(step_seconds_));
  } catch (const Timeout&) {
    give_up(describe_hang(step_seconds_));
  }
  if (!message) give_up(describe_end());
  try {
    return decode_reply(*message);
  } catch (const InputError& error) {
    give_up(std::string("the visit sent a damaged message: ") + error.what());
  }
}

void ServedVisit::give_up(const std::string& reason) const {
  // A shutdown signals the server too. That it ended is then no finding.
  throw_if_interrupted();
  throw VisitLost(reason);
}

void ServedVisit::wait() {
  while (true) {
    const Event event = receive();
    if (std::holds_alternative<Done>(event)) return;
    if (const auto* fault = std::get_if<Fault>(&event)) give_up(fault->reason);
    if (const auto* step = std::get_if<Step>(&event)) step_seconds_ = step->limit_seconds;
    if (const auto* visit = std::get_if<Visit>(&event)) {
      visit_ = *visit;
    } else {
      report_(event);
    }
  }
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
