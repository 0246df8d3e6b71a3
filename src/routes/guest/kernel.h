#pragma once

#include <optional>
#include <string>
#include <vector>

#include "routes/guest/file_sharing.h"

namespace mitsuite {

struct GuestKernel {
  fs::path image;
  std::string release;
  FileSharing sharing = FileSharing::nine_p;
  std::vector<fs::path> modules;  // What a guest needs and is not built in, in load order.
};

// The release that an x86 boot image names in its header, or an arm64 image in its file name.
// Throws InputError.
std::string release_of_image(const fs::path& image);

// Looks for the modules in ../lib/modules beside the image, then in /lib/modules. Throws
// InputError.
GuestKernel inspect_kernel(const fs::path& image);

// The running kernel, if it is readable and has the modules; else one that an earlier run fetched.
std::optional<fs::path> available_kernel();

// Holds a folder for each kernel that was fetched, named by its release.
fs::path kernel_cache();

}  // namespace mitsuite
