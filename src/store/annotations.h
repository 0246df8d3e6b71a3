#pragma once

#include <string>
#include <vector>

#include "model/result.h"

// What a user adds to a result afterwards. No trial is changed or lost. Faults are InputError.
namespace mitsuite {

std::vector<std::string> notes_of(const Result& result);
void add_note(Result& result, const std::string& note);
void remove_last_note(Result& result);

// Each acts on the visits of `machine`, or on all if that is empty.
void add_tag(Result& result, const std::string& tag, const std::string& machine);
void remove_tag(Result& result, const std::string& tag, const std::string& machine);

// The one visit whose id is or starts with `id`.
Visit& find_visit(Result& result, const std::string& id);
void drop_visit(Visit& visit, const std::string& reason);

// Throws unless the result has a machine of this name, or the name is empty.
void require_machine(const Result& result, const std::string& machine);

}  // namespace mitsuite
