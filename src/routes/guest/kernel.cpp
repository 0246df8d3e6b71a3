#include "routes/guest/kernel.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "host/identity.h"
#include "host/locations.h"
#include "host/machine.h"
#include "host/process.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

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

std::vector<fs::path> modules_for_guest(const fs::path& root, const std::string& release,
                                        FileSharing sharing) {
  Command modprobe{{"modprobe", "--config=/dev/null", "--dirname", root, "--set-version", release,
                    "--show-depends", "--all", "virtio_pci", "virtio_blk", "virtio_console",
                    "overlay", "ext4"}};
  std::ranges::copy(modules_for(sharing), std::back_inserter(modprobe.argv));
  const std::string answer = run_helper(modprobe, 60s).out;
  std::vector<fs::path> modules;
  for (const auto line : lines(answer)) {
    const auto rest = after(line, "insmod ");
    // A module's path may be followed by its options.
    const fs::path file = rest ? rest->substr(0, rest->find(' ', rest->rfind(".ko"))) : "";
    if (rest && std::ranges::count(modules, file) == 0) modules.push_back(file);
  }
  return modules;
}

// Picks the first way to share files that both QEMU and the kernel have.
GuestKernel with_modules(GuestKernel kernel, const fs::path& root) {
  std::string trouble = "this QEMU has no 9p";
  for (const FileSharing sharing : offered_file_sharing()) {
    try {
      kernel.modules =
          modules_for_guest(indexed_root(root, kernel.release), kernel.release, sharing);
      kernel.sharing = sharing;
      return kernel;
    } catch (const Failure& error) {
      trouble = error.what();
    }
  }
  throw InputError(
      fmt::format("{} lacks what a guest needs (virtio, overlay, ext4, and either 9p, or virtiofs "
                  "with virtiofsd 1.13 or later on the host): {}",
                  kernel.image.string(), trouble));
}

// An arm64 image is often compressed, and has no release in its header.
std::string release_in_file_name(const fs::path& image) {
  const std::string name = fs::canonical(image).filename();
  const auto release = after(name, "-");
  if (!release) throw InputError(image.string() + " must be named vmlinuz-RELEASE");
  return std::string(*release);
}

}  // namespace

fs::path kernel_cache() { return cache_folder() / "kernels"; }

std::string release_of_image(const fs::path& image) {
  std::ifstream file(image, std::ios::binary);
  if (!file)
    throw InputError(
        fmt::format("cannot read the kernel {}: {}", image.string(), std::strerror(errno)));
  if (architecture() == "aarch64") return release_in_file_name(image);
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
  const GuestKernel kernel{fs::absolute(image), release_of_image(image)};
  const fs::path beside = fs::canonical(image).parent_path().parent_path();
  for (const fs::path& root : {beside, beside / "usr", fs::path("/")}) {
    if (fs::is_directory(root / "lib/modules" / kernel.release)) return with_modules(kernel, root);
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

}  // namespace mitsuite
