#pragma once

#include <string>
#include <vector>

#include "model/job.h"

namespace mitsuite {

// A user's configuration file, made fit for a private server. A production file names the real
// data, ports and peers, and ours must touch none of them.
struct ServerSettings {
  std::string text;
  std::vector<std::string> left_out;  // The names of the settings whose lines are gone.
};

// The file of the job's option "settings". It loses each line that holds an absolute path, or whose
// name matches `reserved_names` once it is in lower case and has "_" for "-".
ServerSettings private_settings(const Job& job, const std::string& reserved_names);

// Says what was left out, if anything was.
std::vector<std::string> notes_on(const ServerSettings& settings, const Job& job);

}  // namespace mitsuite
