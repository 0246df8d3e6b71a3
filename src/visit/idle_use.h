#pragma once

#include <vector>

#include "model/command.h"

// What servers use while no load runs, such as for collecting garbage or metrics. That is no part
// of what a request costs.
namespace mitsuite {

// How many cores each server keeps busy, in the order of ServerMeter::read().
using IdleCores = std::vector<double>;

inline constexpr double idle_window_seconds = 1;
inline constexpr int most_idle_windows = 5;

// Watches them for one window, and for more while they are still busy with their start.
IdleCores measure_idle_cores(const std::vector<ServerProcesses>& servers);

}  // namespace mitsuite
