#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// String helpers that ignore the locale. Returned views point into the argument.
namespace mitsuite {

std::string_view trim(std::string_view text);
std::string lower(std::string_view text);
bool contains(std::string_view text, std::string_view part);
std::string replace_all(std::string text, std::string_view from, std::string_view to);

// What follows the first `marker`, trimmed.
std::optional<std::string_view> after(std::string_view text, std::string_view marker);
// What precedes the first `marker`, or all of the text.
std::string_view before(std::string_view text, std::string_view marker);

std::vector<std::string_view> split(std::string_view text, std::string_view separator);
// Trimmed, non-empty items.
std::vector<std::string> split_list(std::string_view text, std::string_view separator = ",");
// Splits at LF, CR LF and a lone CR.
std::vector<std::string_view> lines(std::string_view text);
std::vector<std::string_view> words(std::string_view text);
std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

// The whole text as a finite number.
std::optional<double> to_number(std::string_view text);
std::optional<std::int64_t> to_integer(std::string_view text);

// Rounded to so many significant digits, and never with an exponent: "150", "0.000012".
std::string plain_number(double value, int digits);
// "1 round", "2 rounds".
std::string counted(std::size_t count, std::string_view noun);
std::string describe_bytes(std::uint64_t bytes);
std::string describe_seconds(double seconds);
// At most `limit` characters, cut between UTF-8 sequences.
std::string shorten(std::string_view text, std::size_t limit);
// The last lines of a program's output as one line, for an error message.
std::string output_tail(std::string_view output);
// Quoted only where a POSIX shell needs it.
std::string shell_quote(std::string_view text);
// Valid UTF-8 without control characters, line breaks and tabs apart.
std::string valid_text(std::string_view text);
bool is_printable_ascii(std::string_view text);

// " Did you mean 'x'?" for the one of `names` that is near in spelling, or for which `wrong` is
// another usual name. Empty if there is none.
std::string suggest(std::string_view wrong, const std::vector<std::string>& names);
// "a, b, c, d, e and 7 more"
std::string short_list_text(const std::vector<std::string>& items);

}  // namespace mitsuite
