#include "routes/reboot/boot_disk.h"

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/wait.h>

#include <csignal>

#include "host/machine.h"

namespace mitsuite {
namespace {

// A filesystem that stayed frozen would hang the machine. So the two calls are made by a child that
// outlives us if we are killed, and we thaw if it is.
void freeze_and_thaw(const fs::path& folder) {
  const Descriptor filesystem = open_file(folder, O_RDONLY | O_DIRECTORY);
  const pid_t child = ::fork();
  if (child < 0) fail_with_errno("flush " + folder.string());
  if (child == 0) {
    sigset_t all{};
    ::sigfillset(&all);
    ::sigprocmask(SIG_BLOCK, &all, nullptr);
    ::setsid();
    // EBUSY means that someone else holds it frozen, as for a snapshot, which does as well.
    if (::ioctl(filesystem.get(), FIFREEZE, 0) != 0) ::_exit(errno == EBUSY ? 0 : errno);
    ::ioctl(filesystem.get(), FITHAW, 0);
    ::_exit(0);
  }
  int status = 0;
  while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) ::ioctl(filesystem.get(), FITHAW, 0);
  errno = WIFSIGNALED(status) ? EINTR : WEXITSTATUS(status);
  if (errno != 0) fail_with_errno("flush " + folder.string());
}

}  // namespace

void flush_for_boot_loader(const fs::path& folder, const HostPaths& paths) {
  sync_filesystem(folder);
  // After a sync, XFS may hold a change only in its journal, which GRUB does not replay. Freezing
  // empties the journal. A stand-in for the root lies on somebody's real filesystem.
  if (paths.root == "/" && filesystem_type(folder) == "xfs") freeze_and_thaw(folder);
}

}  // namespace mitsuite
