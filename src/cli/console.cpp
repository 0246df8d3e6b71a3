#include "cli/console.h"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "host/files.h"
#include "host/programs.h"
#include "model/errors.h"
#include "model/text.h"
#include "report/page.h"

namespace mitsuite {

void print_data(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail_with_errno("write to standard output");
  }
}

void print_message(std::string_view text) {
  std::string safe;
  for (const auto line : lines(text)) safe += terminal_safe(line) + "\n";
  std::fputs(safe.c_str(), stderr);
}

bool is_styled(int stream) {
  return ::isatty(stream) == 1 && environment_value("NO_COLOR").empty() &&
         environment_value("TERM") != "dumb";
}

void require_confirmation(const std::string& question, const std::string& refusal) {
  if (::isatty(STDIN_FILENO) != 1 || ::isatty(STDERR_FILENO) != 1) {
    throw InputError("this needs your confirmation, and there is no terminal to ask on; add --yes");
  }
  std::fputs((terminal_safe(question) + " [y/N] ").c_str(), stderr);
  std::array<char, 64> line{};
  const char* typed = std::fgets(line.data(), line.size(), stdin);
  const std::string answer = typed == nullptr ? "" : lower(trim(typed));
  if (answer != "y" && answer != "yes") throw InputError(refusal);
}

}  // namespace mitsuite
