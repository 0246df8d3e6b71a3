#include <cstdint>

#include "fuzz/targets.h"
#include "host/programs.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& target =
      mitsuite::fuzz_targets().at(mitsuite::environment_value("FUZZ_TARGET"));
  target({data, data + size});
  return 0;
}
