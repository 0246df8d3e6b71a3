#include "host/counters.h"

#include <cmath>

#include "host/files.h"
#include "model/text.h"

namespace mitsuite {

Counters read_counters() {
  Counters totals;
  const auto ticks = static_cast<double>(::sysconf(_SC_CLK_TCK));
  const std::string text = read_if_present("/proc/stat") + "\n" + read_if_present("/proc/vmstat");
  const TextMap plain = {{"ctxt", "context_switches"}, {"intr", "interrupts"}, {"pgfault", "page_faults"}};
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

}  // namespace mitsuite
