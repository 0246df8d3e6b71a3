#pragma once

#include <optional>
#include <string>
#include <vector>

#include "host/ledger.h"
#include "model/event.h"

namespace mitsuite {

struct GuestKernel {
  fs::path image;
  std::string release;
  std::vector<fs::path> modules;  // What a guest needs and is not built in, in load order.
};

// The release that an x86 boot image names in its header. Throws InputError.
std::string release_of_image(const fs::path& image);

// Looks for the modules in ../lib/modules beside the image, then in /lib/modules. Throws
// InputError.
GuestKernel inspect_kernel(const fs::path& image);

// The running kernel, if it is readable and has the modules; else one that an earlier run fetched.
std::optional<fs::path> available_kernel();

// Unpacks Debian's generic kernel into the cache. Nothing is installed.
fs::path fetch_debian_kernel(Ledger& ledger, const Notify& notify);

}  // namespace mitsuite
