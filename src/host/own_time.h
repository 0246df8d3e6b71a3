#pragma once

#include <cstdint>
#include <string>

// A paused process's clocks run on. So whoever pauses a visit on the host keeps the sum of its
// pauses in a file, and the visit's own programs subtract that: their Stopwatch and Deadline then
// count only the time for which they were let run.
//
// The file holds microseconds as a decimal number of fixed width. It changes only while all of its
// readers are paused.
namespace mitsuite {

// Names the file in the environment of the programs that a visit runs.
inline constexpr const char* pause_file_variable = "MITSUITE_PAUSE_FILE";
inline constexpr std::size_t pause_file_digits = 16;

// From now on, own_seconds() leaves out the pauses in this file. Throws std::system_error.
void follow_pause_file(const std::string& path);

// 0 in a process that follows no file.
std::int64_t paused_microseconds();

// A steady clock that stands still while this process is paused.
double own_seconds();

}  // namespace mitsuite
