#pragma once

#include "cli/options.h"
#include "store/result_folder.h"

// What `mitsuite result` prints.
namespace mitsuite {

// `words` choose among the trials. Of those, it is the last that failed, or else the last.
void print_trial_log(const ResultFolder& folder, const std::vector<std::string>& words,
                     Format format);
void print_trial_logs(const ResultFolder& folder, const std::vector<std::string>& words,
                      Format format);
void print_notes(const Result& result, Format format);
// With their ids, tags, and reasons for dropping.
void print_visits(const Result& result, Format format);

}  // namespace mitsuite
