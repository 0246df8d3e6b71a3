#pragma once

#include <string>
#include <vector>

#include "model/result.h"

namespace mitsuite {

// Replaces host and user names, UUIDs, addresses and home paths by tags made with a secret
// `salt`, and cuts the kernel's command line down to its protection parameters. What was distinct
// stays distinct, and with one salt a machine has the same tag in every upload. `local_names` are
// further words to remove.
Result anonymized(Result result, const std::string& salt,
                  const std::vector<std::string>& local_names);

}  // namespace mitsuite
