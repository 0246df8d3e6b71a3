#pragma once

#include <string>

#include "model/visit.h"

// Between a visit and the Hardware, Software and "security" texts of a Phoronix System element.
namespace mitsuite {

inline constexpr const char* foreign_route = "phoronix";

std::string hardware_text(const Visit& visit);
std::string software_text(const Visit& visit);
std::string security_text(const State& state);

// Today's "name: text + name: text", or the nameless list of 2018.
TextMap parse_security_text(const std::string& text);

// Equal for elements that say just the same.
std::string foreign_system_id(const ForeignSystem& system);

// A visit with the facts and the state that the element shows. It has no machine or configuration
// name yet.
Visit visit_from_foreign(const ForeignSystem& system);

// What the result XML calls this visit's system.
std::string system_identifier(const Visit& visit);

}  // namespace mitsuite
