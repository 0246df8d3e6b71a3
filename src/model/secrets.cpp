#include "model/secrets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "model/text.h"

namespace mitsuite {
namespace {

struct Spelling {
  std::string text;
  std::string mask;
};

bool is_letter_or_digit(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0;
}

std::string percent_encoded(const std::string& value) {
  std::string encoded;
  for (const char letter : value) {
    if (is_letter_or_digit(letter) || contains("-._~", std::string(1, letter))) {
      encoded += letter;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
  }
  return encoded;
}

// Longest first, so that a secret that holds another is masked whole.
std::vector<Spelling> spellings_of(const TextMap& secrets) {
  std::vector<Spelling> spellings;
  for (const auto& [name, value] : secrets) {
    std::vector<std::string> texts = split_list(value, "\n");
    texts.push_back(replace_all(value, "'", "'\\''"));
    texts.push_back(replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""));
    texts.push_back(percent_encoded(value));
    for (const auto& text : texts) {
      if (!trim(text).empty()) spellings.push_back({text, mask_for(name)});
    }
  }
  std::ranges::stable_sort(spellings, std::greater(),
                           [](const Spelling& spelling) { return spelling.text.size(); });
  return spellings;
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

}  // namespace

TextMap secrets_of(const Job& job) {
  TextMap secrets = job.environment;
  for (const char* name : usual_variables) secrets.erase(name);
  return secrets;
}

std::string mask_for(const std::string& name) { return "[value of " + name + "]"; }

std::string mask_secrets(std::string_view text, const TextMap& secrets) {
  constexpr std::size_t shortest_anywhere = 4;
  const std::vector<Spelling> spellings = spellings_of(secrets);
  if (spellings.empty()) return std::string(text);
  std::string masked;
  for (std::size_t at = 0; at < text.size();) {
    const auto found = std::ranges::find_if(spellings, [&](const Spelling& spelling) {
      const std::size_t length = spelling.text.size();
      return text.substr(at).starts_with(spelling.text) &&
             (length >= shortest_anywhere || !is_part_of_a_word(text, at, length));
    });
    if (found == spellings.end()) {
      masked += text[at];
      ++at;
    } else {
      masked += found->mask;
      at += found->text.size();
    }
  }
  return masked;
}

}  // namespace mitsuite
