#pragma once

#include "host/descriptor.h"
#include "model/visit.h"

namespace mitsuite {

// The kernel's running totals for the whole machine, which take in servers and clients alike.
Counters read_counters();
Counters counters_since(const Counters& start);

// Running totals for this process's descendants. Reading them takes some milliseconds.
Usage read_usage();
Usage usage_since(const Usage& start);

// Counts the system calls of this process and of all that it starts from now on. Throws Failure if
// it cannot.
class SystemCallCounter {
 public:
  SystemCallCounter();
  double read() const;

 private:
  Descriptor event_;
};

// Empty if a SystemCallCounter can be made.
std::string system_call_counting_obstacle();

}  // namespace mitsuite
