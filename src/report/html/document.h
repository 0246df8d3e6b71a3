#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.h"
#include "report/page.h"

namespace mitsuite::html {

// A first screen with the answers beside a chart, and then the details, folded away.
struct Document {
  struct Section {
    std::string id;
    std::string title;
    std::string markup;  // Without any, the section is left out.
  };

  std::string question;  // The title, unless the user gave one.
  Answers answers;
  std::string chart;  // Markup.
  std::vector<Section> sections;
};

// Adds the comparison's warnings, and what it left out.
std::string write_document(Document document, const Comparison& comparison);

}  // namespace mitsuite::html
