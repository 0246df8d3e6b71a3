#pragma once

#include "catalog/catalog.h"
#include "input/xml.h"
#include "model/errors.h"

// One <Execute> element of a suite.
namespace mitsuite {

// Gives the member the options that the element chooses. Throws InputError with file and line.
void apply_execute(Target& member, const XmlNode& node, const std::filesystem::path& suite_folder);

// Runs `action`, and puts the node's place in front of its complaint.
template <typename Action>
auto at_node(const XmlNode& node, Action action) {
  try {
    return action();
  } catch (const Unavailable& error) {
    throw Unavailable(node.place() + ": " + error.what());
  } catch (const InputError& error) {
    node.refuse(error.what());
  }
}

}  // namespace mitsuite
