#include "parsers/sysbench_system.h"

#include "parsers/parsed.h"
#include "text/text.h"

namespace mitsuite {
namespace {

Reading sysbench_event_rate(const Log& log) {
  const auto time = log.find("time elapsed:") ? log.find("time elapsed:") : log.find("total time:");
  const double seconds = log.positive(before(time.value_or(""), "s"), "the total time");
  const double events = log.positive(log.require("total number of events:"), "the count of events");
  return {"events", events / seconds, "events/s"};
}

void read_sysbench_cpu(Parsed& parsed, const Log& log) {
  const auto stated = log.find("events per second:");
  parsed.readings = {stated ? Reading{"events", log.positive(*stated, "the rate"), "events/s"}
                            : sysbench_event_rate(log)};
  add_setting(parsed, "test", "cpu");
  add_setting(parsed, "primes", log.capture(R"(^(?:Prime numbers limit|Maximum prime .*): (\d+))"));
}

void read_sysbench_memory(Parsed& parsed, const Log& log, std::string_view rate) {
  parsed.readings = {{"transferred", log.positive(rate, "the rate"), "MiB/s"}};
  add_setting(parsed, "test", "memory");
  for (const std::string name : {"block size", "total size", "operation", "scope"})
    add_setting(parsed, replace_all(name, " ", "-"), log.find(name + ":").value_or(""));
}

void read_sysbench_fileio(Parsed& parsed, const Log& log) {
  parsed.readings = {sysbench_event_rate(log)};
  for (const std::string name : {"read", "written"}) {
    const double rate = to_number(log.find(name + ", MiB/s:").value_or("")).value_or(0);
    if (rate > 0)
      parsed.readings.push_back({.name = name, .value = rate, .unit = "MiB/s", .primary = false});
  }
  add_setting(parsed, "test", "fileio");
  add_setting(parsed, "mode", log.capture("^Doing (.*) test$"));
  add_setting(parsed, "files", log.capture(R"(^(\d+ files, \S+) each)"));
  add_setting(parsed, "block-size", log.find("Block size").value_or(""));
  add_setting(parsed, "io", log.capture("^Using (.*) I/O mode"));
  add_setting(parsed, "flags", log.find("Extra file open flags:").value_or(""));
  add_setting(parsed, "fsync-every", log.capture(R"(fsync\(\) each (\d+) requests)"));
}

}  // namespace

Parsed read_sysbench_system_test(const Log& log) {
  Parsed parsed;
  const std::string_view memory_rate = log.capture(R"( transferred \((\S+) Mi?B/sec\)$)");
  if (log.find("CPU speed:") || log.find("Doing CPU performance")) {
    read_sysbench_cpu(parsed, log);
  } else if (!memory_rate.empty()) {
    read_sysbench_memory(parsed, log, memory_rate);
  } else if (log.has_line("total file size$")) {
    read_sysbench_fileio(parsed, log);
  } else {
    parsed.readings = {sysbench_event_rate(log)};
    add_setting(parsed, "test", "unnamed");
    parsed.warnings.emplace_back(
        "sysbench does not say whether this is its threads test, its mutex test or a script. Keep "
        "them apart with --test.");
  }
  return parsed;
}

}  // namespace mitsuite
