#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>

#include "routes/reboot/loader.h"

namespace mitsuite {

enum class RebootMethod { firmware, kexec };

// The running machine and its init system, as far as a reboot campaign needs them. RebootCampaign
// calls it, and tests replace it with a fake. "The unit" is mitsuite-resume.service.
class System {
 public:
  virtual ~System() = default;

  virtual State state() = 0;
  virtual std::string boot_id() = 0;
  virtual std::int64_t unix_time() = 0;
  virtual bool is_shutting_down() = 0;
  virtual std::unique_ptr<Loader> loader(LoaderKind kind) = 0;

  // Throws InputError unless systemd can start this program the way that the unit does.
  virtual void check_program_starts(const fs::path& program) = 0;
  // From the next boot on, the unit starts, and systemd stops it after `time_limit`.
  virtual void install_unit(std::chrono::seconds time_limit) = 0;
  virtual void remove_unit() = 0;
  virtual bool unit_is_installed() = 0;
  virtual bool unit_is_running() = 0;
  virtual void start_unit() = 0;
  // In a boot of the campaign, this makes the machine reboot.
  virtual void stop_unit() = 0;

  // Waits until the machine has started, and makes `search_path` this process's PATH.
  virtual void settle(const std::string& search_path) = 0;
  // Keeps other runs from measuring while this process lives. Throws InputError if one does.
  virtual void lock_machine() = 0;
  // Stops the timers of the distribution's upkeep until the next boot. Gives the upkeep that runs.
  virtual std::vector<std::string> hold_maintenance() = 0;
  virtual std::vector<std::string> noise_sources(const fs::path& scratch) = 0;
  virtual void sleep(std::chrono::seconds time) = 0;

  // Returns once the shutdown has begun, or else with the reason why it has not.
  virtual std::optional<std::string> request_reboot(RebootMethod method) = 0;
  // Goes past inhibitor locks.
  virtual void force_reboot(RebootMethod method) = 0;
};

std::unique_ptr<System> make_systemd_system(const HostPaths& paths);

// Whether the unit runs, or may be about to: the machine is starting up or shutting down.
bool unit_is_under_way(const HostPaths& paths);

// A shutdown, and a boot that takes as long as the present one did. 0 if systemd cannot tell.
double reboot_seconds_like_the_last(const HostPaths& paths);

}  // namespace mitsuite
