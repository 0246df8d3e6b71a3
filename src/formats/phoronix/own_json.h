#pragma once

#include "codec/json_codec.h"
#include "formats/phoronix/result_elements.h"

// mitsuite's part of a result's JSON elements, where other programs may have keys too.
namespace mitsuite {

template <typename Stored>
struct OwnJson {
  Stored ours;
  std::string others;  // An object of the keys that we did not write; empty if there are none.
};

// Nothing if it is all another program's. These throw InputError if ours is damaged.
std::optional<OwnJson<StoredSystem>> own_system_json(const std::string& text);
std::optional<OwnJson<StoredEntry>> own_entry_json(const std::string& text);

// Decodes the long entries on two cores, and frees their text. That is most of the time that a long
// history takes to open. A damaged entry is left for the reader, which can say where it is.
using DecodedEntries = std::map<const ResultElements::Entry*, std::optional<OwnJson<StoredEntry>>>;
DecodedEntries decode_long_entries(ResultElements& elements);

}  // namespace mitsuite
