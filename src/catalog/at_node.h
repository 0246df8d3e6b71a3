#pragma once

#include "formats/text/xml.h"
#include "model/errors.h"

namespace mitsuite {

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
