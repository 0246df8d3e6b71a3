#pragma once

#include <cstdint>
#include <memory>

#include "host/process.h"

// How a guest sees the host's files, always read-only. RHEL and cloud kernels have no 9p.
namespace mitsuite {

enum class FileSharing : std::uint8_t { nine_p, virtiofs };

// The ways that this machine's QEMU offers, the simplest first.
const std::vector<FileSharing>& offered_file_sharing();

std::vector<std::string> modules_for(FileSharing sharing);
// What `mount` needs before the tag "host".
std::string mount_options_for(FileSharing sharing);
std::vector<std::string> qemu_options_for(FileSharing sharing, std::uint64_t memory_bytes);

// Starts virtiofsd for a QEMU that runs in `folder`, and waits until it listens.
std::unique_ptr<Process> start_virtiofsd(const fs::path& folder, Ledger* ledger);

}  // namespace mitsuite
