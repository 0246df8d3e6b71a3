#include "upload/scrubber.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <set>

#include "host/identity.h"
#include "model/text.h"
#include "upload/host_names.h"

namespace mitsuite {
namespace {

constexpr std::string_view ellipsis = "…";  // What shorten() ends a text with.

// The first group of `pattern` is the secret.
struct SecretPattern {
  const char* kind;
  RE2 pattern;
};

const std::string ipv4_address =
    R"((?:(?:25[0-5]|2[0-4]\d|[01]?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|[01]?\d?\d))";

// The cut word comes first: no later pattern would know half an address.
const std::array<SecretPattern, 9>& secret_patterns() {
  static const std::array<SecretPattern, 9> patterns = {{
      {"cut", R"(([^\s…]+)…)"},
      {"uuid", R"(\b((?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|UUID=[\w-]+))"},
      {"home", R"(((?:(?:/var)?/(?:home|Users)/[^/\s'":]+|/root\b)[^\s'":]*))"},
      {"address", R"(([\w.+-]+@(?:[A-Za-z][\w.-]+|)" + ipv4_address + R"(\b)))"},
      {"address", R"(://([^/\s'"]+))"},
      {"address", R"((?i)\b((?:[0-9a-f]{2}:){5}[0-9a-f]{2}|(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4}|)"
                  R"((?:[0-9a-f]{1,4}:)+(?::[0-9a-f]{1,4})+)\b)"},
      {"address", R"((?i)\b((?:[0-9a-f]{2}-){5}[0-9a-f]{2}|ip(?:-\d{1,3}){4})(?:[^\w.-]|$))"},
      {"address", R"((?i)\b((?:[0-9a-f]{1,4}:){2,}:))"},
      {"home", R"(([A-Za-z]:\\Users\\[^\s'"]+))"},
  }};
  return patterns;
}

std::string replace_matches(std::string_view text, const SecretPattern& secret,
                            const Scrubber& scrubber) {
  const re2::StringPiece whole(text.data(), text.size());
  std::array<re2::StringPiece, 2> match;
  std::string scrubbed;
  std::size_t done = 0;
  while (secret.pattern.Match(whole, done, text.size(), RE2::UNANCHORED, match.data(), 2)) {
    const std::size_t start = match[1].data() - text.data();
    scrubbed += text.substr(done, start - done);
    scrubbed += scrubber.tag(secret.kind, text.substr(start, match[1].size()));
    done = start + match[1].size();
  }
  return scrubbed.append(text.substr(done));
}

bool is_word_at(std::string_view text, std::size_t start, std::size_t size) {
  const auto is_letter_or_digit = [&](std::size_t place) {
    return place < text.size() && std::isalnum(static_cast<unsigned char>(text[place])) != 0;
  };
  const bool follows_host_flag = text.substr(0, start).ends_with(" -h");
  const bool starts_a_word = start == 0 || !is_letter_or_digit(start - 1) || follows_host_flag;
  return starts_a_word && !is_letter_or_digit(start + size);
}

std::size_t count_characters(std::string_view utf8) {
  return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

Scrubber::Scrubber(std::string salt, const std::vector<std::string>& names)
    : salt_(std::move(salt)) {
  std::set<std::string> distinct;
  for (const auto& name : names) distinct.insert(lower(name));
  distinct.erase("");
  names_.assign(distinct.begin(), distinct.end());
  std::ranges::stable_sort(names_, std::greater(), &std::string::size);
}

Scrubber Scrubber::allowing(std::string_view word) const {
  Scrubber lenient = *this;
  std::erase(lenient.names_, lower(word));
  return lenient;
}

std::string Scrubber::digest(std::string_view secret) const {
  return id_for(salt_ + std::string(secret));
}

std::string Scrubber::tag(std::string_view kind, std::string_view secret) const {
  return fmt::format("{}-{}", kind, digest(secret).substr(0, 8));
}

std::string Scrubber::text(std::string text) const {
  static const SecretPattern ipv4 = {"address",
                                     R"((?:\b|_|-[hH])()" + ipv4_address + R"()(?:\b|_))"};
  if (text.empty()) return text;
  for (const auto& secret : secret_patterns()) text = replace_matches(text, secret, *this);
  return names(domain_names(replace_matches(text, ipv4, *this)));
}

std::string Scrubber::version(std::string text) const {
  for (const auto& secret : secret_patterns()) text = replace_matches(text, secret, *this);
  return names(domain_names(text));
}

std::string Scrubber::domain_names(std::string_view text) const {
  std::string scrubbed;
  std::size_t done = 0;
  for (const auto name : find_domain_names(text)) {
    const std::size_t start = name.data() - text.data();
    scrubbed += text.substr(done, start - done);
    scrubbed += tag("address", name);
    done = start + name.size();
  }
  return scrubbed.append(text.substr(done));
}

std::string Scrubber::names(std::string text) const {
  std::string lowered = lower(text);
  for (const auto& name : names_) {
    std::size_t start = lowered.find(name);
    while (start != std::string::npos) {
      std::size_t next = start + 1;
      if (is_word_at(text, start, name.size())) {
        const std::string replacement = tag("name", text.substr(start, name.size()));
        text.replace(start, name.size(), replacement);
        lowered.replace(start, name.size(), replacement);
        next = start + replacement.size();
      }
      start = lowered.find(name, next);
    }
  }
  return text;
}

std::string Scrubber::shortened(const std::string& cut,
                                const std::vector<std::string>& originals) const {
  const std::size_t end = cut.find(ellipsis);
  if (end == std::string::npos) return text(cut);
  const std::string start = cut.substr(0, end);
  const std::string rest = cut.substr(end + ellipsis.size());
  for (const auto& original : originals) {
    const bool is_longer = original.starts_with(start) && !contains(original, ellipsis);
    if (is_longer) return shorten(text(original), count_characters(start) + 1) + text(rest);
  }
  return text(cut);
}

}  // namespace mitsuite
