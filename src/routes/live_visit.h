#pragma once

#include <limits>
#include <memory>

#include "model/errors.h"
#include "model/event.h"
#include "model/order.h"

namespace mitsuite {

// The visit's machine or process went away, or hung. Another visit may still work.
class VisitLost : public Failure {
 public:
  VisitLost(const std::string& reason, std::string visit_id)
      : Failure(reason), visit_id_(std::move(visit_id)) {}
  const std::string& visit_id() const { return visit_id_; }

 private:
  std::string visit_id_;
};

// A machine that is in a configuration and waits for orders. Each has its own folder and its own
// processes, so several can be open at once. The destructor ends all that runs, paused or not, and
// undoes what the route switched.
class LiveVisit {
 public:
  virtual ~LiveVisit() = default;

  // With the state that was found on arrival. The first wait() is for that arrival.
  virtual const Visit& visit() const = 0;

  // Returns at once. The order must be carried out before the next is sent.
  virtual void send(const Order& order) = 0;

  // Passes on what the visit reports, and returns whether the last order is carried out. Only time
  // spent in here counts towards the visit's deadlines. Throws VisitLost; or Failure, if the visit
  // does not arrive.
  virtual bool wait_for(double seconds) = 0;
  void wait() { wait_for(std::numeric_limits<double>::infinity()); }

  // Each does nothing if that is the state already, or if the request lacks takes_turns.
  virtual void pause() = 0;
  virtual void resume() = 0;
  // Finds out by pausing it. No order may be under way.
  virtual bool clock_stops_while_paused() = 0;
  // A program of the visit that someone else has stopped, now or since the last call.
  virtual std::optional<std::string> take_frozen_program() = 0;

  // A further process within this very visit, which can be paused apart from it and must be closed
  // first. Null if the route has none.
  virtual std::unique_ptr<LiveVisit> open_sibling() { return nullptr; }

  // Ends the visit as the destructor does, but throws Failure if something cannot be undone.
  virtual void close() = 0;
};

}  // namespace mitsuite
