#include "host/secrets.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cctype>

#include "host/identity.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A value, or a part of one that may be printed by itself.
struct SecretPiece {
  std::string text;
  std::string mask;
};

bool is_letter_or_digit(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

bool is_outside_ascii(char letter) { return static_cast<unsigned char>(letter) >= 0x80; }

// What stands for the text in any longer base64, such as that of "user:password". There are three
// ways in which it can fall on the groups of three bytes.
std::vector<std::string> base64_forms(const std::string& text) {
  constexpr std::size_t shortest = 6;  // Less would match by chance.
  std::vector<std::string> forms;
  for (std::size_t lead = 0; lead < 3 && text.size() >= shortest; ++lead) {
    const std::size_t first = (8 * lead + 5) / 6;
    const std::size_t end = 8 * (lead + text.size()) / 6;
    forms.push_back(base64(std::string(lead, ' ') + text).substr(first, end - first));
  }
  return forms;
}

// Longest first, so that a secret that holds another is masked whole.
std::vector<SecretPiece> pieces_of(const TextMap& secrets) {
  static const RE2 url_password(R"(://[^/:@\s]*:(\S+)@)");
  std::vector<SecretPiece> pieces;
  for (const auto& [name, value] : secrets) {
    for (const auto& line : split_list(value, "\n")) pieces.push_back({line, mask_for(name)});
    std::string password;
    if (RE2::PartialMatch(value, url_password, &password))
      pieces.push_back({password, mask_for(name)});
  }
  for (const SecretPiece& plain : std::vector(pieces)) {
    for (const auto& form : base64_forms(plain.text)) pieces.push_back({form, plain.mask});
  }
  std::ranges::stable_sort(pieces, std::greater(),
                           [](const SecretPiece& piece) { return piece.text.size(); });
  return pieces;
}

// Matches the text however a shell, JSON or a URL escapes each of its characters.
std::string pattern_for(std::string_view text) {
  std::string pattern;
  while (!text.empty()) {
    const char first = text.front();
    std::size_t length = 1;
    if (is_letter_or_digit(first)) {
      pattern += first;
    } else if (is_blank(first)) {
      // An unquoted variable has its blanks squeezed.
      length = std::ranges::find_if_not(text, is_blank) - text.begin();
      pattern += R"((?:\\?[ \t]|\+|%20|%09|\\t)+)";
    } else if (is_outside_ascii(first)) {
      length = std::ranges::find_if_not(text, is_outside_ascii) - text.begin();
      pattern +=
          fmt::format(R"((?:{}|(?:(?:%|\\[ux]?)[[:xdigit:]]{{2,4}})+))", text.substr(0, length));
    } else {
      pattern += fmt::format(R"((?:\\*\x{0:02x}|(?i:%{0:02x}|\\u00{0:02x})|'\\''|'"'"'))",
                             static_cast<int>(first));
    }
    text.remove_prefix(length);
  }
  return pattern;
}

// THREADS=4 must not make every 4 in a log unreadable.
bool is_part_of_a_word(std::string_view text, std::size_t start, std::size_t length) {
  const auto continues_at = [&](std::size_t at, std::size_t beyond) {
    if (at >= text.size()) return false;
    const bool decimal_point =
        text[at] == '.' && beyond < text.size() && is_letter_or_digit(text[beyond]);
    return decimal_point || is_letter_or_digit(text[at]);
  };
  const std::size_t end = start + length;
  return continues_at(start - 1, start - 2) || continues_at(end, end + 1);
}

struct Occurrence {
  std::size_t start = 0;
  std::size_t end = 0;
  std::string mask;
};

void find_occurrences(std::string_view text, const SecretPiece& piece,
                      std::vector<Occurrence>& found) {
  constexpr std::size_t shortest_anywhere = 4;
  RE2::Options options(RE2::Latin1);  // Bytes: neither a value nor an output need be UTF-8.
  options.set_max_mem(std::int64_t{1} << 28U);
  const RE2 pattern(pattern_for(piece.text), options);
  if (!pattern.ok()) throw Failure("the value of an --env variable is too long to be masked");
  const re2::StringPiece whole(text.data(), text.size());
  re2::StringPiece match;
  std::size_t from = 0;
  while (pattern.Match(whole, from, text.size(), RE2::UNANCHORED, &match, 1)) {
    const std::size_t start = match.data() - text.data();
    from = start + match.size();
    const bool is_short = piece.text.size() < shortest_anywhere;
    if (is_short && is_part_of_a_word(text, start, match.size())) continue;
    found.push_back({.start = start, .end = from, .mask = piece.mask});
  }
}

}  // namespace

TextMap secrets_of(const Job& job) {
  TextMap secrets = job.environment;
  for (const char* name : usual_variables) secrets.erase(name);
  return secrets;
}

std::string mask_for(const std::string& name) { return "[value of " + name + "]"; }

std::string mask_secrets(std::string_view text, const TextMap& secrets) {
  if (text.empty()) return {};
  std::vector<Occurrence> occurrences;
  for (const auto& piece : pieces_of(secrets)) find_occurrences(text, piece, occurrences);
  std::ranges::stable_sort(occurrences, {}, &Occurrence::start);
  std::string masked;
  std::size_t done = 0;
  for (const auto& occurrence : occurrences) {
    // One that overlaps the last goes under the same mask.
    if (occurrence.start >= done)
      masked.append(text.substr(done, occurrence.start - done)).append(occurrence.mask);
    done = std::max(done, occurrence.end);
  }
  return masked.append(text.substr(done));
}

}  // namespace mitsuite
