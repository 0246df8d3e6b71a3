#include "routes/guest/boot_files.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>

#include "formats/text/file.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Writes land in a tmpfs over the host's files, and stay in the guest. The scratch disk takes the
// very path at which the data was prepared on the host, so that paths within the data still hold.
constexpr const char* init_script = R"sh(#!/bin/busybox sh
/bin/busybox --install -s /bin
set -e
trap 'poweroff -f' EXIT
mount -t proc proc /proc
if grep -q "$probe" /proc/cmdline; then echo "$probe booted"; exit; fi
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
# A module that suits only some processors may refuse; if one that is needed does, a mount below says so.
for module in /modules/*; do insmod "$module" 2>/dev/null || true; done
mount $sharing host /host
mount -t tmpfs tmpfs /changes
mkdir /changes/upper /changes/work
mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work overlay /new
mkdir -p /dev/shm /dev/pts
ln -s /proc/self/fd /dev/fd
ln -s fd/0 /dev/stdin
ln -s fd/1 /dev/stdout
ln -s fd/2 /dev/stderr
for folder in proc sys dev; do mount --bind /$folder /new/$folder; done
mount -t tracefs tracefs /new/sys/kernel/tracing 2>/dev/null || true
mount -t tmpfs tmpfs /new/dev/shm
mount -t devpts devpts /new/dev/pts
mount -t tmpfs -o mode=755 tmpfs /new/run
mkdir -p "/new$scratch"
mount -t ext4 -o noinit_itable /dev/vda "/new$scratch"
chmod 711 "/new$scratch"
ip link set lo up
ulimit -n 1048576
# The kernel's own limits allow some 4,000 threads for each GiB, and a web server may want more.
ulimit -u unlimited
for limit in threads-max pid_max; do echo 1000000 2>/dev/null >/proc/sys/kernel/$limit || true; done
until port=$(ls /dev/vport*p1 2>/dev/null); do [ $((tries = ${tries:-0} + 1)) -lt 10000 ]; done
# An emulated guest boots on one processor.
for cpu in /sys/devices/system/cpu/cpu*/online; do echo 1 2>/dev/null >"$cpu" || true; done
/bin/env PATH="$path" /bin/chroot /new "$program" serve-visit <>"$port"
)sh";

bool is_static_program(const fs::path& program) {
  const Descriptor file(::open(program.c_str(), O_RDONLY | O_CLOEXEC));
  Elf64_Ehdr header{};
  if (::pread(file.get(), &header, sizeof header, 0) != sizeof header ||
      header.e_ident[EI_MAG1] != ELFMAG1)
    return false;
  for (int i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr segment{};
    const auto at = static_cast<off_t>(header.e_phoff + i * sizeof segment);
    if (::pread(file.get(), &segment, sizeof segment, at) < 0 || segment.p_type == PT_INTERP)
      return false;
  }
  return true;
}

// Busybox cannot be relied on to unpack a module.
std::string module_bytes(const fs::path& file) {
  const TextMap unpackers = {{".xz", "xz"}, {".zst", "zstd"}, {".gz", "gzip"}};
  const auto unpacker = unpackers.find(file.extension());
  if (unpacker == unpackers.end()) return read_bytes(file);
  return run_helper({.argv = {unpacker->second, "-dc"}, .input = file}, 60s).out;
}

}  // namespace

std::optional<fs::path> static_busybox() {
  for (const char* name : {"busybox", "busybox.static"}) {
    if (auto program = find_program(name); program && is_static_program(*program)) return program;
  }
  const fs::path unpacked = cache_folder() / "busybox";  // By scripts/packages.sh.
  return is_static_program(unpacked) ? std::optional(unpacked) : std::nullopt;
}

fs::path build_initramfs(const GuestKernel& kernel, const fs::path& scratch,
                         const fs::path& folder) {
  const auto busybox = static_busybox();
  if (!busybox) throw Failure("busybox-static is not installed");
  const fs::path root = folder / ("initramfs-" + random_hex(4));
  for (const char* name : {"bin", "changes", "dev", "host", "modules", "new", "proc", "sys"})
    fs::create_directories(root / name);
  fs::copy_file(*busybox, root / "bin/busybox");
  for (std::size_t i = 0; i < kernel.modules.size(); ++i) {
    write_file(root / "modules" / fmt::format("{:02}.ko", i), module_bytes(kernel.modules[i]));
  }
  const std::string variables =
      fmt::format("\nprobe={} scratch={} program={} path={} sharing={}\n", guest_probe_word,
                  shell_quote(scratch.string()), shell_quote(own_program().string()),
                  shell_quote(search_path()), shell_quote(mount_options_for(kernel.sharing)));
  std::string script = init_script;
  write_file(root / "init", script.replace(script.find('\n'), 1, variables));
  fs::permissions(root / "init", fs::perms::owner_all);

  std::string names;
  for (const auto& entry : fs::recursive_directory_iterator(root))
    names += entry.path().lexically_relative(root).string() + "\n";
  write_file(folder / "names", names);
  fs::path archive = root.string() + ".cpio";
  run_helper({.argv = {*busybox, "cpio", "-o", "-H", "newc", "-F", archive},
              .folder = root,
              .input = folder / "names"},
             60s);
  remove_tree(root);
  return archive;
}

void build_disk(const fs::path& image, const fs::path& content, std::uint64_t bytes) {
  fs::remove(image);
  const Descriptor file = open_file(image, O_WRONLY | O_CREAT | O_EXCL, 0600);
  // Allocated now, so that the host does not do it in the middle of a trial.
  if (::fallocate(file.get(), 0, 0, static_cast<off_t>(bytes)) != 0) {
    if (errno != EOPNOTSUPP) fail_with_errno("make the guest's disk of " + describe_bytes(bytes));
    fs::resize_file(image, bytes);
  }
  // The features are listed, since the host's defaults may be too new for the guest's kernel.
  const char* features =
      "none,has_journal,extent,huge_file,flex_bg,uninit_bg,dir_nlink,extra_isize,dir_index,"
      "filetype,sparse_super,large_"
      "file,ext_attr";
  run_helper(
      {{"mke2fs", "-q", "-F", "-t", "ext4", "-b", "4096", "-i", "8192", "-m", "0", "-O", features,
        "-E", "nodiscard,lazy_itable_init=1,lazy_journal_init=1", "-d", content, image}},
      1h);
  ::fsync(file.get());
}

}  // namespace mitsuite
