#pragma once

#include "catalog/catalog.h"
#include "model/result.h"

namespace mitsuite {

struct SharingOptions {
  std::string salt;         // Secret. With one salt, a machine has the same tag in every upload.
  bool keep_names = false;  // Of the result, its machines, their tags and their users.
  bool keep_text = false;   // Command lines, notes and errors.
};

// What an upload sends: a new result, made of listed fields alone. No search of free text for
// secrets could be complete, so a field that is not listed here stays at home. Tags keep distinct
// what was distinct. Throws InputError if a test's profile forbids sharing its results.
Result shared_result(const Result& result, const Catalog& catalog, const SharingOptions& options);

}  // namespace mitsuite
