#pragma once

#include "analysis/comparison.h"
#include "cli/command.h"
#include "host/sockets.h"
#include "routes/route.h"
#include "store/result_writer.h"

// What `run`, `resume` and `abort` share.
namespace mitsuite {

// The right to measure on this machine. Making one clears away what a killed run left.
class Session {
 public:
  Session();
  Ledger& ledger() { return ledger_; }

 private:
  MachineLock lock_;
  Ledger ledger_;
};

// A campaign would write over any other change. Throws InputError.
void require_no_open_campaign(const ResultFolder& folder);

// Throws InputError if the result is damaged, has an open campaign, or holds other work.
void require_result_takes(const ResultFolder& folder, const Plan& plan);

// Says what is damaged in the folder, if anything is.
void warn_of_damage(const ResultFolder& folder);

struct LaunchOptions {
  bool confirmed = false;  // By --yes.
  Format format = Format::table;
  // Called once the route has decided what the plan left open, before anything is changed.
  std::function<void()> complete = [] {};
  // For after a run that gave no real comparison.
  std::function<std::string()> real_number_advice = [] {
    return "`mitsuite doctor` names the command for this machine's real number.";
  };
};

// Checks the plan against this machine, asks for consent to its risks, and runs it into the result.
Exit launch_campaign(const ResultFolder& result, Plan& plan, const LaunchOptions& options);

// Drives the open campaign with a progress display, then prints its comparison, or its scores and
// the next step.
Exit measure_and_report(ResultWriter& folder, Plan& plan, Route& route, Session& session,
                        const LaunchOptions& options);

// Prints the comparison that `subject` asks for, or else the scores, and says whether it compared.
// It leaves room on the screen for `other_lines`.
bool print_answer(const ResultFolder& folder, const CompareOptions& subject, Format format,
                  std::size_t other_lines = 1);

}  // namespace mitsuite
