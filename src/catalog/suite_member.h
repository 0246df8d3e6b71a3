#pragma once

#include "catalog/catalog.h"
#include "formats/text/xml.h"

// One <Execute> element of a suite.
namespace mitsuite {

// Gives the member the options that the element chooses. Throws InputError with file and line.
void apply_execute(Target& member, const XmlNode& node, const std::filesystem::path& suite_folder);

}  // namespace mitsuite
