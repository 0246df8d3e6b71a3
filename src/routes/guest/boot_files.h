#pragma once

#include "routes/guest/kernel.h"

// What a guest boots from. Both are made without root.
namespace mitsuite {

// On the guest's command line, it makes init print this word and power off.
inline constexpr const char* guest_probe_word = "mitsuite_probe";

// A statically linked busybox, if one is installed.
std::optional<fs::path> static_busybox();

// An initramfs whose init mounts the host's files read-only, mounts the disk at `scratch`, and runs
// `mitsuite serve-visit` there. Its files are assembled within `folder`.
fs::path build_initramfs(const GuestKernel& kernel, const fs::path& scratch,
                         const fs::path& folder);

// A fresh ext4 image that holds a copy of `content`.
void build_disk(const fs::path& image, const fs::path& content, std::uint64_t bytes);

}  // namespace mitsuite
