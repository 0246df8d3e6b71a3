#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite::html {

// A first screen with a chart beside the answers, and then the details.
struct Document {
  struct Section {
    std::string id;
    std::string title;
    std::string markup;  // Without any, the section is left out.
    bool is_open = false;
  };

  std::string question;  // The title, unless the user gave one.
  Answers answers;
  std::string chart;  // Markup.
  std::vector<Section> sections;
};

// Adds the comparison's warnings, and what it left out.
std::string write_document(Document document, const Comparison& comparison);

}  // namespace mitsuite::html
