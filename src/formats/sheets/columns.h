#pragma once

#include <map>

#include "formats/read_options.h"
#include "formats/sheets/csv.h"

// What each column of a sheet is, by its title or by --column.
namespace mitsuite {

enum class Role {
  machine,
  configuration,
  test,
  profile,
  unit,
  direction,
  round,
  visit,
  vendor,
  processor,
  kernel,
  microcode,
  date,
  primary,
  emulated,
  value,
  // Any number of columns may have these:
  trial,    // It numbers the repeated rows.
  option,   // Rows that differ in it are different tests.
  scores,   // One configuration's, or one test's.
  ignore,   // By --column.
  remark,   // Text for people.
  derived,  // Worked out from the scores.
  open,     // Its title does not tell.
};
constexpr auto enum_names(Role /*unused*/) {
  return std::array{"machine", "configuration", "test",     "profile",   "unit",   "direction",
                    "round",   "visit",         "vendor",   "processor", "kernel", "microcode",
                    "date",    "primary",       "emulated", "value",     "trial",  "option",
                    "scores",  "ignore",        "remark",   "derived",   "open"};
}

// The roles that --column states, by title in lower case.
using StatedRoles = std::map<std::string, Role>;
// Throws InputError.
StatedRoles parse_stated_roles(const std::vector<std::string>& texts);

// One for each title. Of several titles for one role, such as "host" and "server", the others are
// open.
std::vector<Role> roles_by_title(const std::vector<std::string>& titles, const StatedRoles& stated);

// "Redis GET (requests/s)", or "quality [points, higher is better]".
struct TitleWithUnit {
  std::string name, unit, direction;

  bool tells_direction() const;
};
std::optional<TitleWithUnit> split_off_unit(const std::string& title);
// Brackets may also be a part of a name, as in "nginx (quick)".
TitleWithUnit with_certain_unit(const std::string& title);

}  // namespace mitsuite
