#pragma once

#include <string>
#include <string_view>

#include "cli/command.h"

namespace mitsuite {

// To stdout. Throws Failure if it cannot be written.
void print_data(std::string_view text);
// A message to stderr, made safe for a terminal.
void tell(std::string_view text);

// Whether a stream is a terminal that may be given colour and cursor movement.
bool is_styled(int stream);

// Asks on the terminal. Without one, throws InputError that asks for --yes.
bool confirm(const std::string& question);

// For the commands that print either a table or JSON.
Parameter format_parameter();
bool wants_json(const Arguments& arguments);

}  // namespace mitsuite
