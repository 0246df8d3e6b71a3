#include "routes/guest/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "host/identity.h"
#include "host/locations.h"
#include "host/machine.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

fs::path kernel_cache() { return cache_folder() / "kernels"; }

// modprobe needs an index, which an unpacked package lacks. It is made in the cache, beside links
// to the modules.
fs::path indexed_root(const fs::path& root, const std::string& release) {
  const fs::path modules = root / "lib/modules" / release;
  if (fs::exists(modules / "modules.dep.bin")) return root;
  fs::path index = cache_folder() / "module-indexes" / id_for(modules.string());
  const fs::path links = index / "lib/modules" / release;
  if (fs::exists(links / "modules.dep.bin")) return index;
  remove_tree(index);
  fs::create_directories(links);
  for (const auto& entry : folder_entries(modules))
    fs::create_symlink(entry, links / entry.filename());
  run_helper({{"depmod", "--basedir", index, release}}, 300s);
  return index;
}

std::vector<fs::path> modules_for_guest(const fs::path& root, const std::string& release) {
  const auto resolve = [&](const std::vector<std::string>& names) {
    Command command{{"modprobe", "--config=/dev/null", "--dirname", root, "--set-version", release,
                     "--show-depends", "--all"}};
    command.argv.insert(command.argv.end(), names.begin(), names.end());
    return run_helper(command, 60s).out;
  };
  const std::string answer = resolve(
      {"virtio_pci", "virtio_blk", "virtio_console", "9pnet_virtio", "9p", "overlay", "ext4"});
  std::vector<fs::path> modules;
  for (const auto line : lines(answer)) {
    const auto rest = after(line, "insmod ");
    // A module's path may be followed by its options.
    const fs::path file = rest ? rest->substr(0, rest->find(' ', rest->rfind(".ko"))) : "";
    if (rest && std::ranges::count(modules, file) == 0) modules.push_back(file);
  }
  return modules;
}

TextMap apt_environment() {
  TextMap environment;
  for (const char* name : {"http_proxy", "https_proxy", "no_proxy", "APT_CONFIG"}) {
    if (std::string value = environment_value(name); !value.empty()) environment[name] = value;
  }
  return environment;
}

}  // namespace

std::string release_of_image(const fs::path& image) {
  std::ifstream file(image, std::ios::binary);
  if (!file)
    throw InputError(
        fmt::format("cannot read the kernel {}: {}", image.string(), std::strerror(errno)));
  // The x86 boot protocol: "HdrS" at 0x202, and at 0x20E the place of the version text, less 0x200.
  std::string header(0x10400, '\0');
  file.read(header.data(), std::ssize(header));
  if (header.compare(0x202, 4, "HdrS") != 0)
    throw InputError(image.string() + " is not an x86 Linux boot image");
  const std::size_t at = 0x200 + static_cast<unsigned char>(header[0x20E]) +
                         256 * static_cast<unsigned char>(header[0x20F]);
  return std::string(before(header.c_str() + at, " "));
}

GuestKernel inspect_kernel(const fs::path& image) {
  GuestKernel kernel{fs::absolute(image), release_of_image(image)};
  const fs::path beside = fs::canonical(image).parent_path().parent_path();
  for (const fs::path& root : {beside, beside / "usr", fs::path("/")}) {
    if (!fs::is_directory(root / "lib/modules" / kernel.release)) continue;
    try {
      kernel.modules = modules_for_guest(indexed_root(root, kernel.release), kernel.release);
      return kernel;
    } catch (const Failure& error) {
      throw InputError(
          fmt::format("{} lacks what a guest needs (virtio, 9p, overlay and ext4; cloud kernels "
                      "have no 9p): {}",
                      image.string(), error.what()));
    }
  }
  throw InputError(fmt::format(
      "the modules of {} are not in lib/modules/{}, either beside its folder or under /",
      image.string(), kernel.release));
}

std::optional<fs::path> available_kernel() {
  std::vector<fs::path> candidates;
  for (const auto& folder : folder_entries(kernel_cache())) {
    candidates.push_back(folder / "boot" / ("vmlinuz-" + folder.filename().string()));
  }
  std::ranges::sort(candidates, [](const auto& a, const auto& b) {
    return ::strverscmp(a.c_str(), b.c_str()) > 0;
  });
  candidates.insert(candidates.begin(), "/boot/vmlinuz-" + kernel_release());
  for (const auto& image : candidates) {
    try {
      return inspect_kernel(image).image;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

fs::path fetch_debian_kernel(Ledger& ledger, const Notify& notify) {
  try {
    const std::string answer =
        run_helper({{"apt-cache", "depends", "linux-image-amd64"}, apt_environment()}, 120s).out;
    const std::string release(before(after(answer, "Depends: linux-image-").value_or(""), "\n"));
    if (release.empty()) throw Failure("apt does not know linux-image-amd64; run `apt-get update`");
    notify(
        fmt::format("This machine's kernel cannot boot a guest. Fetching Debian's {} into {}; "
                    "nothing is installed.",
                    release, kernel_cache().string()));
    fs::create_directories(kernel_cache());
    const fs::path work = ledger.make_folder(kernel_cache());
    run_helper({{"apt-get", "download", "linux-image-" + release}, apt_environment(), work}, 1h);
    const fs::path unpacked = work / "unpacked";
    run_helper({{"dpkg-deb", "--extract", folder_entries(work).at(0), unpacked}}, 1h);
    if (!fs::exists(unpacked / "lib")) fs::rename(unpacked / "usr/lib", unpacked / "lib");
    run_helper({{"depmod", "--basedir", unpacked, release}}, 300s);

    // Of some 400 MB of modules, a guest needs a dozen.
    const auto needed = modules_for_guest(unpacked, release);
    std::vector<fs::path> spare;
    for (const auto& entry :
         fs::recursive_directory_iterator(unpacked / "lib/modules" / release / "kernel")) {
      if (entry.is_regular_file() && std::ranges::count(needed, entry.path()) == 0)
        spare.push_back(entry.path());
    }
    for (const auto& file : spare) fs::remove(file);
    run_helper({{"depmod", "--basedir", unpacked, release}}, 300s);
    remove_tree(kernel_cache() / release);
    fs::rename(unpacked, kernel_cache() / release);
    remove_tree(work);
    return kernel_cache() / release / "boot" / ("vmlinuz-" + release);
  } catch (const Failure& error) {
    throw Failure(fmt::format(
        "cannot fetch Debian's kernel for the guest ({}); name one with --kernel", error.what()));
  }
}

}  // namespace mitsuite
