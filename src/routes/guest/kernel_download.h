#pragma once

#include "host/ledger.h"
#include "model/event.h"

namespace mitsuite {

// Unpacks the distribution's generic kernel into the cache with apt, and gives its image. Nothing
// is installed.
fs::path fetch_generic_kernel(Ledger& ledger, const Notify& notify);

}  // namespace mitsuite
