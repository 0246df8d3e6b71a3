#include "cli/console.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "host/files.h"
#include "host/programs.h"
#include "model/errors.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite {

void print_data(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    fail_with_errno("write to standard output");
  }
}

void print_page(const Page& page) {
  print_data(as_terminal_text(page, terminal_of(STDOUT_FILENO)));
}

void print_message(std::string_view text) {
  const std::size_t columns = terminal_of(STDERR_FILENO).columns;
  std::string safe;
  for (const auto line : lines(text)) safe += wrap_line(terminal_safe(line), columns, 2);
  std::fputs(safe.c_str(), stderr);
}

bool is_styled(int stream) {
  return ::isatty(stream) == 1 && environment_value("NO_COLOR").empty() &&
         environment_value("TERM") != "dumb";
}

Terminal terminal_of(int stream) {
  constexpr std::int64_t narrowest = 40;
  std::int64_t columns = to_integer(environment_value("COLUMNS")).value_or(0);
  winsize window{};
  if (columns <= 0 && ::ioctl(stream, TIOCGWINSZ, &window) == 0)
    columns = window.ws_col > 0 ? window.ws_col : 80;
  return {.colour = is_styled(stream),
          .columns = columns > 0 ? static_cast<std::size_t>(std::max(columns, narrowest)) : 0};
}

void require_confirmation(const std::string& question, const std::string& refusal) {
  if (::isatty(STDIN_FILENO) != 1 || ::isatty(STDERR_FILENO) != 1) {
    throw InputError("this needs your confirmation, and there is no terminal to ask on; add --yes");
  }
  std::string prompt =
      wrap_line(terminal_safe(question) + " [y/N]", terminal_of(STDERR_FILENO).columns);
  prompt.back() = ' ';
  std::fputs(prompt.c_str(), stderr);
  std::array<char, 64> line{};
  const char* typed = std::fgets(line.data(), line.size(), stdin);
  const std::string answer = typed == nullptr ? "" : lower(trim(typed));
  if (answer != "y" && answer != "yes") throw InputError(refusal);
}

}  // namespace mitsuite
