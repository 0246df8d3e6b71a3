#pragma once

#include <array>
#include <string>

#include "model/job.h"

// The values of the variables that --env names. Any of them may be a password, so none is stored in
// a result or a log.
namespace mitsuite {

// A user's command gets these without --env. They are no secrets.
inline constexpr std::array usual_variables = {"HOME", "USER", "LOGNAME"};

// The values by name.
TextMap secrets_of(const Job& job);

// What stands in place of a variable's value.
std::string mask_for(const std::string& name);

// Also masks each line of a value, the password in a URL, and the value in base64, or as a shell,
// JSON or a URL would escape it. A value of under four characters is masked only where it stands
// alone. Call this before text is cut, or half a secret would go unrecognized.
std::string mask_secrets(std::string_view text, const TextMap& secrets);

}  // namespace mitsuite
