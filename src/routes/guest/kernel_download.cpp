#include "routes/guest/kernel_download.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/programs.h"
#include "model/errors.h"
#include "routes/guest/kernel.h"
#include "routes/guest/platform.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string run_apt(std::vector<std::string> argv, const fs::path& folder = "/") {
  Command command{.argv = std::move(argv), .folder = folder};
  for (const char* name : {"http_proxy", "https_proxy", "no_proxy", "APT_CONFIG"}) {
    if (std::string value = environment_value(name); !value.empty())
      command.environment[name] = value;
  }
  return run_helper(command, 1h).out;
}

// Those of `wanted` that apt has, in the same order.
std::vector<std::string> known_packages(std::vector<std::string> wanted) {
  const auto known = split_list(run_apt({"apt-cache", "pkgnames", "linux-"}), "\n");
  std::erase_if(wanted, [&](const auto& name) { return std::ranges::count(known, name) == 0; });
  return wanted;
}

std::string newest_generic_release() {
  const auto metapackages = known_packages({guest_platform().debian_kernel, "linux-image-generic"});
  if (metapackages.empty()) throw Failure("apt knows no generic kernel; run `apt-get update`");
  const std::string answer = run_apt({"apt-cache", "depends", metapackages.front()});
  const auto release = after(answer, "Depends: linux-image-");
  if (!release) throw Failure(metapackages.front() + " names no kernel");
  return std::string(before(*release, "\n"));
}

// Debian 12 and 13 have a kernel in one package. Ubuntu has its modules apart, and later versions
// of Debian its image too.
fs::path unpack_kernel(const std::string& release, const fs::path& work) {
  std::vector<std::string> download = {"apt-get", "download"};
  std::ranges::copy(known_packages({"linux-image-" + release, "linux-binary-" + release,
                                    "linux-base-" + release, "linux-modules-" + release}),
                    std::back_inserter(download));
  run_apt(download, work);
  fs::path root = work / "unpacked";
  for (const auto& package : folder_entries(work))
    run_helper({{"dpkg-deb", "--extract", package, root}}, 1h);
  if (!is_folder(root / "lib/modules") && is_folder(root / "usr/lib/modules")) {
    fs::create_directories(root / "lib");
    fs::rename(root / "usr/lib/modules", root / "lib/modules");
  }
  // Split packages have the image beside the modules, and copy it to /boot as they are installed.
  if (const fs::path image = root / "lib/modules" / release / "vmlinuz"; is_file(image)) {
    fs::create_directories(root / "boot");
    fs::rename(image, root / "boot" / ("vmlinuz-" + release));
  }
  run_helper({{"depmod", "--basedir", root, release}}, 300s);
  return root;
}

// Of some 400 MB of modules, a guest needs a dozen.
void remove_spare_modules(const GuestKernel& kernel, const fs::path& root) {
  std::vector<fs::path> spare;
  for (const auto& entry :
       fs::recursive_directory_iterator(root / "lib/modules" / kernel.release / "kernel")) {
    if (entry.is_regular_file() && std::ranges::count(kernel.modules, entry.path()) == 0)
      spare.push_back(entry.path());
  }
  for (const auto& file : spare) fs::remove(file);
  run_helper({{"depmod", "--basedir", root, kernel.release}}, 300s);
}

}  // namespace

fs::path fetch_generic_kernel(Ledger& ledger, const Notify& notify) {
  try {
    const std::string release = newest_generic_release();
    notify(
        fmt::format("This machine's kernel is not readable or cannot boot a guest. Fetching {} "
                    "into {}; nothing is installed.",
                    release, kernel_cache().string()));
    fs::create_directories(kernel_cache());
    const fs::path work = ledger.make_folder(kernel_cache());
    const fs::path root = fs::canonical(unpack_kernel(release, work));
    const fs::path image = fs::path("boot") / ("vmlinuz-" + release);
    remove_spare_modules(inspect_kernel(root / image), root);
    remove_tree(kernel_cache() / release);
    fs::rename(root, kernel_cache() / release);
    remove_tree(work);
    return kernel_cache() / release / image;
  } catch (const std::runtime_error& error) {
    throw Failure(fmt::format("cannot fetch a kernel for the guest ({}); name one with --kernel",
                              error.what()));
  }
}

}  // namespace mitsuite
