#include "cli/progress_display.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

#include "cli/console.h"
#include "report/phrases.h"
#include "report/report.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite {

std::string progress_figures(const Progress& progress) {
  return fmt::format("{:3.0f}%, {} left", 100 * progress.share_done,
                     describe_seconds(std::ceil(progress.seconds_left)));
}

ProgressDisplay::ProgressDisplay() : draws_bar_(is_styled(STDERR_FILENO)) {}

ProgressDisplay::~ProgressDisplay() { erase_bar(); }

void ProgressDisplay::erase_bar() const {
  if (draws_bar_) std::fputs("\r\x1B[K", stderr);
}

void ProgressDisplay::notice(const std::string& text) {
  erase_bar();
  print_message(text);
}

void ProgressDisplay::progress(const Progress& progress) {
  if (!draws_bar_) {
    if (progress.visit.empty()) print_message(progress.step);
    return;
  }
  constexpr std::size_t width = 16;
  const auto filled = static_cast<std::size_t>(progress.share_done * width);
  const std::string line =
      fmt::format("[{}{}] {}  {}{}{}", std::string(filled, '#'), std::string(width - filled, '.'),
                  progress_figures(progress), progress.visit, progress.visit.empty() ? "" : ": ",
                  progress.step);
  const std::size_t columns = terminal_of(STDERR_FILENO).columns;
  std::fputs(("\r\x1B[K" + shorten(terminal_safe(line), columns - 1)).c_str(), stderr);
}

void ProgressDisplay::trial_done(const Job& job, const Trial& trial, const Progress& progress) {
  if (draws_bar_ && trial.error.empty()) return;
  const std::string outcome = trial.error.empty() ? score_text(trial.readings.front().value) + " " +
                                                        trial.readings.front().unit
                                                  : "FAILED: " + trial.error;
  notice(fmt::format("[{}] {}: {}, trial {}: {}", progress_figures(progress), progress.visit,
                     job.name, trial.number, outcome));
}

void ProgressDisplay::round_done(int round, const Comparison& so_far) {
  if (so_far.overview) notice(interim_table(so_far, round, {}));
}

}  // namespace mitsuite
