#include "store/annotations.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// `what` is "a note", for example.
std::string one_line(const std::string& text, const char* what) {
  if (valid_text(text) != text)
    throw InputError(fmt::format("{} must be UTF-8 text without control characters", what));
  const auto parts = words(text);
  if (parts.empty()) throw InputError(fmt::format("{} cannot be empty", what));
  return join({parts.begin(), parts.end()}, " ");
}

void store_notes(Result& result, const std::vector<std::string>& notes) {
  result.foreign_header[notes_element] = join(notes, "\n");
  if (notes.empty()) result.foreign_header.erase(notes_element);
}

}  // namespace

std::vector<std::string> notes_of(const Result& result) {
  const auto notes = result.foreign_header.find(notes_element);
  if (notes == result.foreign_header.end()) return {};
  return split_list(notes->second, "\n");
}

void add_note(Result& result, const std::string& note) {
  std::vector<std::string> notes = notes_of(result);
  notes.push_back(one_line(note, "a note"));
  store_notes(result, notes);
}

void remove_last_note(Result& result) {
  std::vector<std::string> notes = notes_of(result);
  if (notes.empty()) throw InputError("the result has no note");
  notes.pop_back();
  store_notes(result, notes);
}

void add_tag(Result& result, const std::string& tag, const std::string& machine) {
  require_machine(result, machine);
  const std::string name = one_line(tag, "a tag");
  for (Visit& visit : result.visits) {
    const bool is_meant = machine.empty() || visit.machine == machine;
    if (is_meant && std::ranges::count(visit.tags, name) == 0) visit.tags.push_back(name);
  }
}

void remove_tag(Result& result, const std::string& tag, const std::string& machine) {
  require_machine(result, machine);
  const std::string name = one_line(tag, "a tag");
  std::size_t removed = 0;
  for (Visit& visit : result.visits) {
    if (machine.empty() || visit.machine == machine) removed += std::erase(visit.tags, name);
  }
  if (removed == 0) throw InputError(fmt::format("there is no tag '{}' to take back", name));
}

Visit& find_visit(Result& result, const std::string& id) {
  const auto exact = std::ranges::find(result.visits, id, &Visit::id);
  if (exact != result.visits.end()) return *exact;
  const auto starts_so = [&](const Visit& visit) {
    return !id.empty() && visit.id.starts_with(id);
  };
  const auto count = std::ranges::count_if(result.visits, starts_so);
  if (count == 1) return *std::ranges::find_if(result.visits, starts_so);
  throw InputError(fmt::format(
      "{} measurement has an id that starts with '{}'; without an id, this command lists them",
      count == 0 ? "no" : "more than one", id));
}

void drop_visit(Visit& visit, const std::string& reason) {
  visit.exclusion = one_line(reason, "a reason");
}

void require_machine(const Result& result, const std::string& machine) {
  if (machine.empty()) return;
  std::set<std::string> names;
  for (const Visit& visit : result.visits) names.insert(visit.machine);
  if (names.contains(machine)) return;
  throw InputError(fmt::format("there is no machine '{}'.{}", machine,
                               suggest(machine, {names.begin(), names.end()})));
}

}  // namespace mitsuite
