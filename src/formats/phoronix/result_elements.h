#pragma once

#include <string>
#include <vector>

#include "model/result.h"

namespace mitsuite {

// The text of a result's XML, copied out so that the far larger tree can be freed before that text
// is decoded. Each element knows its line, for messages.
struct ResultElements {
  struct System {
    int line = 0;
    ForeignSystem fields;
  };
  struct Entry {
    int line = 0;
    std::string identifier;
    ForeignEntry fields;
  };
  struct TestElement {
    Test test;  // As its heading describes it.
    std::vector<Entry> entries;
  };

  Result header;  // The title, the description and the like.
  std::vector<System> systems;
  std::vector<TestElement> tests;
};

// Throws InputError unless it is a result that holds an entry.
ResultElements read_result_elements(std::string xml, const std::string& source);

}  // namespace mitsuite
