#include "text/text.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace mitsuite {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

// False for control characters other than blanks, and for the two that XML cannot hold.
bool is_printable_code_point(utf8proc_int32_t code) {
  if (code == '\t' || code == '\r' || code == '\n') return true;
  return utf8proc_category(code) != UTF8PROC_CATEGORY_CC && code != 0xFFFE && code != 0xFFFF;
}

template <typename Number>
std::optional<Number> whole_text_as(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  if (from.empty() || !contains(text, from)) return text;
  std::string result;
  for (const auto piece : split(text, from)) result.append(piece).append(to);
  result.resize(result.size() - to.size());
  return result;
}

std::optional<std::string_view> after(std::string_view text, std::string_view marker) {
  const auto at = text.find(marker);
  if (at == std::string_view::npos) return std::nullopt;
  return trim(text.substr(at + marker.size()));
}

std::string_view before(std::string_view text, std::string_view marker) {
  return text.substr(0, text.find(marker));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> pieces;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    pieces.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string> split_list(std::string_view text, std::string_view separator) {
  std::vector<std::string> items;
  for (const auto piece : split(text, separator)) {
    if (!trim(piece).empty()) items.emplace_back(trim(piece));
  }
  return items;
}

std::vector<std::string_view> lines(std::string_view text) {
  std::vector<std::string_view> result;
  while (!text.empty()) {
    const auto end = std::min(text.find_first_of("\r\n"), text.size());
    result.push_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return result;
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> result;
  for (text = trim(text); !text.empty(); text = trim(text.substr(result.back().size()))) {
    result.push_back(text.substr(0, text.find_first_of(blanks)));
  }
  return result;
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string result;
  for (const auto& item : items) {
    if (&item != items.data()) result += separator;
    result += item;
  }
  return result;
}

std::optional<double> to_number(std::string_view text) {
  const auto value = whole_text_as<double>(text);
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
  return whole_text_as<std::int64_t>(text);
}

std::string plain_number(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value + 0.0);
  const int whole_digits = 1 + static_cast<int>(std::floor(std::log10(std::abs(value))));
  std::string text = fmt::format("{:.{}f}", value, std::max(0, digits - whole_digits));
  if (!contains(text, ".")) return text;
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_bytes(std::uint64_t bytes) {
  const double mebibytes = static_cast<double>(bytes) / (1024 * 1024);
  return mebibytes < 1024 ? fmt::format("{:.0f} MiB", mebibytes)
                          : fmt::format("{:.1f} GiB", mebibytes / 1024);
}

std::string describe_seconds(double seconds) {
  if (seconds < 1) return plain_number(seconds, 2) + " s";
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  const auto minutes = std::llround(seconds / 60);
  return minutes < 100 ? fmt::format("{} min", minutes)
                       : fmt::format("{} h {} min", minutes / 60, minutes % 60);
}

std::string shorten(std::string_view text, std::size_t limit) {
  std::size_t characters = 0;
  std::size_t last_start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (continues_character(text[i])) continue;
    if (++characters > limit) return std::string(text.substr(0, last_start)) + "…";
    last_start = i;
  }
  return std::string(text);
}

std::string output_tail(std::string_view output) {
  constexpr std::size_t window = 4096;
  if (output.size() > window) {
    output.remove_prefix(output.size() - window);
    // The window may open within an address, whose rest an upload would not know to hide.
    const auto first_blank = output.find_first_of(blanks);
    output = first_blank == std::string_view::npos ? "…" : output.substr(first_blank);
  }
  const auto all = lines(output);
  std::vector<std::string> kept;
  for (auto line = all.rbegin(); line != all.rend() && kept.size() < 3; ++line) {
    if (!trim(*line).empty()) kept.insert(kept.begin(), shorten(valid_text(trim(*line)), 200));
  }
  return kept.empty() ? "it printed nothing" : join(kept, " | ");
}

std::string shell_quote(std::string_view text) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos)
    return std::string(text);
  return "'" + replace_all(std::string(text), "'", "'\\''") + "'";
}

bool is_printable_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; });
}

std::string valid_text(std::string_view text) {
  if (is_printable_ascii(text)) return std::string(text);
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                         std::ssize(text), &code);
    const bool valid = length > 0 && is_printable_code_point(code);
    result += valid ? text.substr(0, length) : "\uFFFD";
    text.remove_prefix(valid ? length : 1);
  }
  return result;
}

std::string short_list_text(const std::vector<std::string>& items) {
  constexpr std::size_t most_shown = 5;
  if (items.size() <= most_shown) return join(items);
  return fmt::format("{} and {} more", join({items.begin(), items.begin() + most_shown}),
                     items.size() - most_shown);
}

}  // namespace mitsuite
