#include "host/counters.h"

#include <cmath>

#include "host/files.h"
#include "host/process_table.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

Counters read_counters() {
  Counters totals;
  const auto ticks = static_cast<double>(::sysconf(_SC_CLK_TCK));
  const std::string text = read_if_present("/proc/stat") + "\n" + read_if_present("/proc/vmstat");
  const TextMap plain = {
      {"ctxt", "context_switches"}, {"intr", "interrupts"}, {"pgfault", "page_faults"}};
  for (const auto line : lines(text)) {
    const std::string key(before(line, " "));
    if (key != "cpu" && !plain.contains(key)) continue;
    const auto fields = words(line.substr(0, 256));
    const auto field = [&](std::size_t index) {
      return index < fields.size() ? to_number(fields[index]).value_or(0) : 0;
    };
    if (key == "cpu") {
      // user nice system idle iowait irq softirq steal
      totals["user_seconds"] = (field(1) + field(2)) / ticks;
      totals["system_seconds"] = (field(3) + field(6) + field(7)) / ticks;
      totals["idle_seconds"] = (field(4) + field(5)) / ticks;
      totals["steal_seconds"] = field(8) / ticks;
    } else {
      totals[plain.at(key)] = field(1);
    }
  }
  return totals;
}

Counters counters_since(const Counters& start) {
  Counters totals = read_counters();
  for (auto& [name, value] : totals) {
    value = std::round((value - (start.contains(name) ? start.at(name) : 0)) * 1000) / 1000;
  }
  return totals;
}

Usage read_usage() {
  const std::string statistics = read_if_present("/proc/stat");
  const auto fields = words(before(statistics, "\n"));
  constexpr std::size_t iowait = 5;
  const double ticks = fields.size() > iowait ? to_number(fields[iowait]).value_or(0) : 0;
  return {.cpu_seconds = cpu_seconds_of_descendants(),
          .disk_wait_seconds = ticks / static_cast<double>(::sysconf(_SC_CLK_TCK))};
}

Usage usage_since(const Usage& start) {
  const Usage now = read_usage();
  return {.cpu_seconds = now.cpu_seconds - start.cpu_seconds,
          .disk_wait_seconds = now.disk_wait_seconds - start.disk_wait_seconds};
}

PerfCounter count_system_calls() {
  std::optional<std::int64_t> id;
  for (const std::string tracing : {"/sys/kernel/tracing", "/sys/kernel/debug/tracing"}) {
    if (!id) id = to_integer(read_if_present(tracing + "/events/raw_syscalls/sys_enter/id"));
  }
  if (!id)
    throw Failure(
        "it needs root, and a kernel whose /sys/kernel/tracing has the raw_syscalls events");
  perf_event_attr event{};
  event.type = PERF_TYPE_TRACEPOINT;
  event.config = *id;
  return {event, 0};
}

std::string system_call_counting_obstacle() {
  try {
    count_system_calls();
    return {};
  } catch (const Failure& error) {
    return error.what();
  }
}

}  // namespace mitsuite
