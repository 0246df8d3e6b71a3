#pragma once

#include "model/errors.h"
#include "model/event.h"
#include "model/order.h"

namespace mitsuite {

// The visit's machine or process went away, or hung. Another visit may still work.
class VisitLost : public Failure {
 public:
  using Failure::Failure;
};

// A machine that is in a configuration and waits for orders. Each has its own folder and its own
// processes, so several can be open at once. An order returns at once; wait() must follow it before
// the next. The destructor ends all that runs, and undoes what the route switched.
class LiveVisit {
 public:
  virtual ~LiveVisit() = default;

  // With the state that was found on arrival.
  virtual const Visit& visit() const = 0;

  virtual void prepare_trial(const PrepareTrial& trial) = 0;
  virtual void start_trial() = 0;
  virtual void stop_job() = 0;

  // Waits until the last order is carried out, and passes on what the visit reports meanwhile.
  // Throws VisitLost.
  virtual void wait() = 0;

  // Ends the visit as the destructor does, but throws Failure if something cannot be undone.
  virtual void close() = 0;
};

}  // namespace mitsuite
