#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "model/visit.h"

// Facts about the machine that we run on.
namespace mitsuite {

// The processors that we may use.
CpuList usable_cpus();
int usable_cores();
int threads_per_core();
std::uint64_t memory_bytes();
// What new programs can have without swapping, within our control group's limit.
std::uint64_t available_memory_bytes();
double uptime_seconds();
std::string architecture();
std::string kernel_release();
std::string processor_name();
// Whether QEMU emulates it. Only x86 tells.
bool processor_is_emulated();
std::string filesystem_type(const std::filesystem::path& folder);

// Keyed as in namespace `fact`; what cannot be read is left out.
TextMap machine_facts(const std::filesystem::path& scratch);

// Raises the soft limit on open files as far as it goes, and returns it.
std::uint64_t raise_open_file_limit();
// Likewise for threads, where the kernel's own limits count too.
std::uint64_t raise_thread_limit();

// What makes scores vary here, each with what to do about it.
std::vector<std::string> noise_sources(const std::filesystem::path& scratch);

// The value of the first "key : value" line of a /proc file.
std::string proc_field(const std::string& text, const std::string& key);

}  // namespace mitsuite
