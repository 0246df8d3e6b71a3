#pragma once

#include "host/channel.h"
#include "routes/live_visit.h"

namespace mitsuite {

// A live visit that `mitsuite serve-visit` serves over a channel. A subclass decides where that
// process runs, and then calls send_request(). Each step announces its own deadline, so a hang is
// noticed without a heartbeat, which would disturb the trials.
class ServedVisit : public LiveVisit {
 public:
  const Visit& visit() const override { return visit_.value(); }
  void send(const Order& order) override;
  bool wait_for(double seconds) override;
  bool clock_stops_while_paused() override;

 protected:
  explicit ServedVisit(EventSink report) : ServedVisit(SocketPair(), std::move(report)) {}

  // The server's end of the channel, for its standard input and output.
  Descriptor take_server_end() { return std::move(server_end_); }
  // The server has `seconds` to come up.
  void send_request(const VisitRequest& request, double seconds);
  // For a server that was told to end: passes on its notices until it has. Throws Timeout.
  void wait_for_end();
  void notify(const std::string& text) const { report_(Notice{text}); }
  [[noreturn]] void give_up(const std::string& reason) const;

  // Gives up the channel for a new one, whose other end take_server_end() then has.
  void renew_channel();
  // For a server that ended before it arrived: whether a new one was started in its place.
  virtual bool start_again() { return false; }

  // Lets a subclass correct a trial before it is passed on.
  virtual void amend(Trial& /*trial*/) {}

  // Sentences for a server that has closed the channel, and for one that fell silent.
  virtual std::string describe_end() = 0;
  virtual std::string describe_hang(double seconds) = 0;

 private:
  ServedVisit(SocketPair sockets, EventSink report);

  void send_message(const std::string& message);
  std::optional<Event> receive(double seconds);
  ClockReading read_clock();

  Channel channel_;
  Descriptor server_end_;
  EventSink report_;
  std::optional<Visit> visit_;
  bool arrived_ = false;
  ClockReading clock_;
  double step_seconds_ = 0;    // The limit that the server announced last.
  double silent_seconds_ = 0;  // For how long we have waited since its last message.
};

}  // namespace mitsuite
