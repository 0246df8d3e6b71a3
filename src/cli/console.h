#pragma once

#include <string>
#include <string_view>

#include "report/page.h"

namespace mitsuite {

// To stdout. Throws Failure if it cannot be written.
void print_data(std::string_view text);
// Laid out for what stdout is.
void print_page(const Page& page);
// A message to stderr, made safe for a terminal and wrapped to its width.
void print_message(std::string_view text);

// Whether a stream is a terminal that may be given colour and cursor movement.
bool is_styled(int stream);
// Its width is that of COLUMNS, else of the window. Without either, there is no limit.
Terminal terminal_of(int stream);

// Asks on the terminal, and throws InputError with `refusal` unless the answer is yes. Without a
// terminal, the error asks for --yes.
void require_confirmation(const std::string& question, const std::string& refusal);

}  // namespace mitsuite
