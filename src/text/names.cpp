#include "text/names.h"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "text/text.h"

namespace mitsuite {
namespace {

bool is_ascii_name(std::string_view name) {
  return std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
}

// `text` must be valid UTF-8. `options` are utf8proc's, beyond composing.
std::string composed(std::string_view text, int options = 0) {
  utf8proc_uint8_t* mapped = nullptr;
  const auto length = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &mapped,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
  const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
  if (length < 0) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(length)};
}

}  // namespace

std::string tidy_name(std::string_view name) {
  std::string printable = valid_text(name);
  if (!is_ascii_name(printable)) {
    for (const char* unbroken_space : {"\u00A0", "\u202F", "\u2007", "\u2009"})
      printable = replace_all(std::move(printable), unbroken_space, " ");
  }
  std::string tidy;
  for (const auto word : words(printable)) {
    if (!tidy.empty()) tidy += ' ';
    tidy += word;
  }
  return is_ascii_name(tidy) ? tidy : composed(tidy);
}

std::string name_key(std::string_view name) {
  const std::string tidy = tidy_name(name);
  std::string key;
  for (const auto word : words(tidy)) {
    if (word.starts_with('-')) {
      key += word;
    } else {
      key +=
          is_ascii_name(word) ? lower(word) : composed(word, UTF8PROC_CASEFOLD | UTF8PROC_COMPAT);
    }
    key += ' ';
  }
  return key;
}

}  // namespace mitsuite
