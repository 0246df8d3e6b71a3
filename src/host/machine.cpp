#include "host/machine.h"

#include <fmt/format.h>
#include <libmount.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/utsname.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <memory>

#ifdef __x86_64__
#include <cpuid.h>
#endif

#include "host/clocksource.h"
#include "host/files.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* governor_file = "/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor";

utsname system_names() {
  utsname names{};
  ::uname(&names);
  return names;
}

std::string processor_vendor(const std::string& cpuinfo) {
  const TextMap known = {
      {"GenuineIntel", "Intel"}, {"AuthenticAMD", "AMD"}, {"0x41", "Arm"}, {"0xc0", "Ampere"}};
  const std::string id = proc_field(cpuinfo, "vendor_id") + proc_field(cpuinfo, "CPU implementer");
  return known.contains(id) ? known.at(id) : id;
}

std::string processor_in(const std::string& cpuinfo) {
  for (const char* key : {"model name", "cpu", "uarch"}) {
    if (std::string name = proc_field(cpuinfo, key); !name.empty()) return name;
  }
  return std::string(trim(fmt::format("{} {} {}", processor_vendor(cpuinfo), architecture(),
                                      proc_field(cpuinfo, "CPU part"))));
}

std::string virtualization(const std::string& cpuinfo) {
  if (std::string type = read_if_present("/sys/hypervisor/type"); !type.empty()) return type;
  const std::string flags = proc_field(cpuinfo, "flags");
  if (flags.empty()) return {};  // Only x86 tells.
  if (!contains(flags + " ", " hypervisor ")) return "none";
  const std::string maker = read_if_present("/sys/class/dmi/id/sys_vendor");
  return maker.empty() ? "hypervisor" : maker;
}

std::string operating_system() {
  const std::string text = read_if_present("/etc/os-release");
  return replace_all(std::string(before(after(text, "PRETTY_NAME=").value_or(""), "\n")), "\"", "");
}

}  // namespace

std::string proc_field(const std::string& text, const std::string& key) {
  for (const auto line : lines(text)) {
    if (trim(before(line, ":")) == key) return std::string(after(line, ":").value_or(""));
  }
  return {};
}

CpuList usable_cpus() {
  cpu_set_t allowed{};
  const bool is_known = ::sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  const long online = ::sysconf(_SC_NPROCESSORS_ONLN);
  CpuList cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (is_known ? CPU_ISSET(cpu, &allowed) : cpu < online) cpus.push_back(cpu);
  }
  return cpus;
}

int usable_cores() { return static_cast<int>(usable_cpus().size()); }

int threads_per_core() {
  const std::string cpuinfo = read_if_present("/proc/cpuinfo");
  const auto count = [&](const char* key) {
    return std::max<std::int64_t>(1, to_integer(proc_field(cpuinfo, key)).value_or(1));
  };
  return static_cast<int>(std::max<std::int64_t>(1, count("siblings") / count("cpu cores")));
}

std::uint64_t memory_bytes() { return ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE); }

std::uint64_t available_memory_bytes() {
  const std::string available = proc_field(read_if_present("/proc/meminfo"), "MemAvailable");
  const auto kibibytes = to_integer(before(available, " "));
  std::uint64_t bytes = kibibytes ? static_cast<std::uint64_t>(*kibibytes) * 1024 : memory_bytes();
  const std::string groups = read_if_present("/proc/self/cgroup");
  for (const auto& [marker, root, file] :
       {std::tuple("0::", "/sys/fs/cgroup", "memory.max"),
        std::tuple(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes")}) {
    fs::path group = before(after(groups, marker).value_or("/"), "\n");
    for (bool at_top = false; !at_top; group = group.parent_path()) {
      const auto limit = to_integer(read_if_present(root / group.relative_path() / file));
      if (limit) bytes = std::min(bytes, static_cast<std::uint64_t>(*limit));
      at_top = !group.has_relative_path();
    }
  }
  return bytes;
}

double uptime_seconds() {
  return to_number(before(read_if_present("/proc/uptime"), " ")).value_or(0);
}

std::string architecture() { return system_names().machine; }

std::string kernel_release() { return system_names().release; }

std::string processor_name() { return processor_in(read_if_present("/proc/cpuinfo")); }

bool processor_is_emulated() {
#ifdef __x86_64__
  // /proc and /sys look the same under KVM, but the hypervisor's signature in CPUID differs.
  constexpr unsigned hypervisor_leaf = 0x40000000;
  unsigned last_leaf = 0;
  std::array<unsigned, 3> signature{};
  __cpuid(hypervisor_leaf, last_leaf, signature[0], signature[1], signature[2]);
  return std::memcmp(signature.data(), "TCGTCGTCGTCG", sizeof signature) == 0;
#else
  return false;
#endif
}

std::string filesystem_type(const fs::path& folder) {
  if (!is_folder(folder)) return {};
  const std::unique_ptr<libmnt_table, void (*)(libmnt_table*)> mounts(
      ::mnt_new_table_from_file("/proc/self/mountinfo"), ::mnt_unref_table);
  if (!mounts) return {};
  // Backwards, since a later mount hides an earlier one.
  libmnt_fs* mount =
      ::mnt_table_find_mountpoint(mounts.get(), fs::canonical(folder).c_str(), MNT_ITER_BACKWARD);
  const char* type = ::mnt_fs_get_fstype(mount);
  return type == nullptr ? "" : type;
}

TextMap machine_facts(const fs::path& scratch) {
  const std::string cpuinfo = read_if_present("/proc/cpuinfo");
  const double gibibytes = static_cast<double>(memory_bytes()) / (1U << 30U);
  TextMap facts = {{fact::processor, processor_in(cpuinfo)},
                   {fact::vendor, processor_vendor(cpuinfo)},
                   {fact::cores, std::to_string(usable_cores())},
                   {fact::memory, fmt::format("{}GB", std::ceil(gibibytes))},
                   {fact::board, read_if_present("/sys/class/dmi/id/board_name")},
                   {fact::microcode, proc_field(cpuinfo, "microcode")},
                   {fact::governor, read_if_present(governor_file)},
                   {fact::clocksource, clocksource()},
                   {fact::os, operating_system()},
                   {fact::architecture, architecture()},
                   {fact::virtualization, virtualization(cpuinfo)},
                   {fact::filesystem, filesystem_type(scratch)}};
  std::erase_if(facts, [](const auto& entry) { return entry.second.empty(); });
  return facts;
}

std::uint64_t raise_open_file_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  // Some servers size tables by the limit, so it is not raised to the billion that containers
  // allow.
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_max, 1U << 20U);
  ::setrlimit(RLIMIT_NOFILE, &limit);
  return limit.rlim_cur;
}

std::uint64_t raise_thread_limit() {
  rlimit limit{};
  ::getrlimit(RLIMIT_NPROC, &limit);
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NPROC, &limit);
  std::uint64_t most = limit.rlim_cur;
  for (const char* file : {"/proc/sys/kernel/threads-max", "/proc/sys/kernel/pid_max"}) {
    if (const auto value = to_integer(read_if_present(file)))
      most = std::min(most, static_cast<std::uint64_t>(*value));
  }
  return most;
}

std::vector<std::string> noise_sources(const fs::path& scratch) {
  std::vector<std::string> found;
  const double load = to_number(before(read_if_present("/proc/loadavg"), " ")).value_or(0);
  if (load > std::max(0.5, 0.1 * usable_cores())) {
    found.push_back(
        fmt::format("The load average is {:.1f}. Stop other work while measuring.", load));
  }
  if (const std::string governor = read_if_present(governor_file);
      !governor.empty() && governor != "performance") {
    found.push_back(
        fmt::format("The CPU governor is '{}'; 'performance' gives steadier scores.", governor));
  }
  if (read_if_present("/sys/devices/system/cpu/intel_pstate/no_turbo") == "0" ||
      read_if_present("/sys/devices/system/cpu/cpufreq/boost") == "1") {
    found.emplace_back(
        "Turbo is on, so scores follow the temperature. Expect to need more rounds.");
  }
  if (const std::string layer = virtualization(read_if_present("/proc/cpuinfo"));
      !layer.empty() && layer != "none") {
    found.emplace_back(
        "This is a virtual machine, whose neighbours can change scores. Expect to need more "
        "rounds.");
  }
  if (filesystem_type(scratch) == "tmpfs") {
    found.push_back(fmt::format(
        "{} is kept in memory, so file and database jobs do no block I/O. Use --scratch.",
        scratch.string()));
  }
  return found;
}

}  // namespace mitsuite
