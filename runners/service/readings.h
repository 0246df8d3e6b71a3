#pragma once

#include "model/command.h"
#include "parsers/parsers.h"

// What the output of a user's load says. Each throws Failure, with no secret in the reason.
namespace mitsuite {

// By the service's parser, with its checks for a broken run.
Parsed parse_load(const Job& job, const Service& service, const Output& output);

// The parser's readings and then the metrics; or the time, if there are neither.
std::vector<Reading> service_readings(const Job& job, const Service& service, const Output& output,
                                      const std::optional<Parsed>& parsed);

// The requests of a trial, as far as the service file says: by `requests`, or since the load was
// told to hold its `rate` for DURATION, and did.
std::optional<double> stated_requests(const Job& job, const Service& service, const Output& output,
                                      const Reading& main);

}  // namespace mitsuite
