#pragma once

#include "host/channel.h"
#include "routes/live_visit.h"

namespace mitsuite {

// A live visit that `mitsuite serve-visit` serves over a channel. A subclass decides where that
// process runs, and then calls arrive(). Each step announces its own deadline, so a hang is noticed
// without a heartbeat, which would disturb the trials.
class ServedVisit : public LiveVisit {
 public:
  const Visit& visit() const override { return visit_.value(); }
  void prepare_trial(const PrepareTrial& trial) override { send(trial); }
  void start_trial() override { send(RunTrial{}); }
  void stop_job() override { send(StopJob{}); }
  void wait() override;

 protected:
  explicit ServedVisit(EventSink report) : ServedVisit(SocketPair(), std::move(report)) {}

  // The server's end of the channel, for its standard input and output.
  Descriptor take_server_end() { return std::move(server_end_); }
  // Throws Failure if the server does not come up within `seconds`, or refuses the state.
  void arrive(const VisitRequest& request, double seconds);
  // For a server that was told to end: passes on its notices until it has. Throws Timeout.
  void wait_for_end();
  void notify(const std::string& text) const { report_(Notice{text}); }

  // Sentences for a server that has closed the channel, and for one that fell silent.
  virtual std::string describe_end() = 0;
  virtual std::string describe_hang(double seconds) = 0;

 private:
  ServedVisit(SocketPair sockets, EventSink report);

  void send(const Order& order);
  void send_message(const std::string& message);
  Event receive();
  [[noreturn]] void give_up(const std::string& reason) const;

  Channel channel_;
  Descriptor server_end_;
  EventSink report_;
  std::optional<Visit> visit_;
  double step_seconds_ = 0;  // The limit that the server announced last.
};

}  // namespace mitsuite
