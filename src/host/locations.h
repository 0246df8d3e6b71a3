#pragma once

#include <filesystem>

namespace mitsuite {

std::filesystem::path own_program();
// A path that starts this very program, also after an upgrade has replaced its file.
std::filesystem::path running_program();
// Holds the shipped profiles/ and suites/.
std::filesystem::path data_folder();
// The program behind the compilebench, osbench and syscall profiles.
std::filesystem::path workload_program();
// The shared libraries that the bundle brings along. Other builds have no such folder.
std::filesystem::path bundled_libraries();

// Holds results/, and the user's own profiles/ and suites/.
std::filesystem::path home_folder();
std::filesystem::path results_folder();
std::filesystem::path ledger_folder();
std::filesystem::path cache_folder();
// TMPDIR if workloads can enter it, else /var/tmp, which unlike /tmp is rarely kept in memory.
std::filesystem::path default_scratch_parent();

}  // namespace mitsuite
