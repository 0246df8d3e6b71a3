#include "host/clocksource.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <cstddef>
#include <ctime>

#include "host/files.h"
#include "model/visit.h"

namespace mitsuite {
namespace {

// The name does not tell: kvm-clock needs a system call in a nested guest, and none elsewhere. So a
// child forbids itself that call, and reads the clock.
bool reading_the_clock_is_a_system_call() {
  std::array<sock_filter, 4> rules = {
      {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_clock_gettime, 0, 1),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
  const sock_fprog filter{.len = rules.size(), .filter = rules.data()};
  const pid_t child = ::fork();
  if (child == 0) {
    ::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
    timespec now{};
    ::_exit(::clock_gettime(CLOCK_MONOTONIC, &now) == 0 ? 0 : 1);
  }
  int status = 0;
  while (child > 0 && ::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 1;
}

}  // namespace

std::string clocksource() {
  std::string name =
      read_if_present("/sys/devices/system/clocksource/clocksource0/current_clocksource");
  if (!name.empty() && reading_the_clock_is_a_system_call()) name += fact::slow_clock_suffix;
  return name;
}

}  // namespace mitsuite
