#include "formats/phoronix/own_json.h"

#include <algorithm>
#include <atomic>
#include <future>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

using Keys = std::initializer_list<const char*>;

bool may_be_nested_too_deep(const std::string& text) {
  return std::ssize(text) >= nesting_limit &&
         std::ranges::count(text, '[') + std::ranges::count(text, '{') >= nesting_limit;
}

template <typename Stored>
std::optional<OwnJson<Stored>> own_json(const std::string& text, Keys written_by_us) {
  if (!contains(text, "\"mitsuite\"") || !text.starts_with('{')) {
    if (may_be_nested_too_deep(text)) parse_json(text);
    return std::nullopt;
  }
  ElementJson<Stored> json = decode_element_json<Stored>(text);
  if (!json.mitsuite) return std::nullopt;
  OwnJson<Stored> own{.ours = std::move(*json.mitsuite)};
  const auto is_ours = [&](const auto& key) { return std::ranges::count(written_by_us, key) > 0; };
  if (std::ranges::all_of(json.other_keys, is_ours)) return own;
  Json others = parse_json(text);
  others.erase("mitsuite");
  for (const char* key : written_by_us) others.erase(key);
  own.others = dump_json(others);
  return own;
}

}  // namespace

std::optional<OwnJson<StoredSystem>> own_system_json(const std::string& text) {
  try {
    auto own = own_json<StoredSystem>(text, {"security", "cpu-microcode", "cpu-scaling-governor"});
    if (own)
      require_known_format({{"format", own->ours.format ? Json(*own->ours.format) : Json()}});
    return own;
  } catch (const InputError&) {
    // What looks like damage may be a later release's format.
    const Json json = parse_json(text);
    if (json.contains("mitsuite")) require_known_format(json["mitsuite"]);
    throw;
  }
}

std::optional<OwnJson<StoredEntry>> own_entry_json(const std::string& text) {
  return own_json<StoredEntry>(text, {"test-run-times", "error"});
}

DecodedEntries decode_long_entries(ResultElements& elements) {
  constexpr std::size_t long_entry_bytes = 64 << 10;
  DecodedEntries decoded;
  std::vector<ResultElements::Entry*> entries;
  for (auto& test : elements.tests) {
    for (auto& entry : test.entries) {
      if (entry.fields.json.size() < long_entry_bytes) continue;
      entries.push_back(&entry);
      decoded.try_emplace(&entry);
    }
  }
  if (entries.empty()) return decoded;
  std::atomic<std::size_t> next = 0;
  const auto decode_the_rest = [&] {
    for (std::size_t i = next++; i < entries.size(); i = next++) {
      auto& own = decoded.at(entries[i]);
      try {
        own = own_entry_json(entries[i]->fields.json);
      } catch (const InputError&) {
        return;
      }
      if (own) std::string().swap(entries[i]->fields.json);
    }
  };
  auto helper = std::async(decode_the_rest);
  decode_the_rest();
  helper.get();
  return decoded;
}

}  // namespace mitsuite
