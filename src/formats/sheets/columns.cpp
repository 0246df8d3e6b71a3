#include "formats/sheets/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

bool is_for_one_column(Role role) { return role < Role::trial; }

const std::map<std::string, Role>& known_titles() {
  static const auto titles = [] {
    std::map<std::string, Role> all;
    const std::map<Role, const char*> further = {
        {Role::machine, "host,hostname,server,node"},
        {Role::configuration, "config,mitigation"},
        {Role::test, "benchmark,workload"},
        {Role::processor, "cpu,cpu model,cpu_model"},
        {Role::date, "timestamp"},
        {Role::trial, "trial,run,iteration,repetition,index,id,#,unnamed: 0"},
        {Role::option,
         "thread,client,connection,concurrency,worker,job,processes,size,scale,depth,iodepth,batch,"
         "nodes"},
        {Role::remark, "note,comment,remark"}};
    for (const Role role : all_values<Role>()) {
      std::vector<std::string> names = split_list(further.contains(role) ? further.at(role) : "");
      if (is_for_one_column(role)) names.push_back(name_of(role));
      for (const auto& name : names) all[name] = all[name + "s"] = role;
    }
    all.erase("cpus");
    return all;
  }();
  return titles;
}

bool is_derived_column(const std::string& title) {
  static const Pattern sign(
      R"(%|Δ|±|\b(?:ratio|relative|delta|diff|difference|change|cost|overhead|slowdown|speedup|)"
      R"(percent|stddev|stdev|sd)\b)");
  return sign.found_in(lower(title));
}

}  // namespace

StatedRoles parse_stated_roles(const std::vector<std::string>& texts) {
  std::vector<std::string> names = all_names<Role>();
  names.resize(static_cast<std::size_t>(Role::ignore) + 1);
  StatedRoles stated;
  for (const auto& text : texts) {
    const std::size_t sign = text.rfind('=');
    const std::string role = sign == std::string::npos ? "" : lower(trim(text.substr(sign + 1)));
    if (std::ranges::count(names, role) == 0)
      throw InputError(
          fmt::format("--column takes TITLE=ROLE, not '{}'. The roles are: {}", text, join(names)));
    stated[lower(trim(text.substr(0, sign)))] = from_name<Role>(role).value();
  }
  return stated;
}

std::vector<Role> roles_by_title(const std::vector<std::string>& titles,
                                 const StatedRoles& stated) {
  std::vector<std::string> keys(titles.size());
  std::ranges::transform(titles, keys.begin(), lower);
  const bool has_off = std::ranges::count(keys, "off") > 0;
  std::vector<Role> roles;
  std::map<Role, std::size_t> holders;
  // What --column says comes first, and then the role's own name.
  const auto claim = [&](std::size_t i) {
    return std::pair(stated.contains(keys[i]), keys[i].starts_with(name_of(roles[i])));
  };
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const std::string& key = keys[i];
    // "mitigations" beside "off" is the name of a configuration.
    const bool is_known =
        known_titles().contains(key) && !(has_off && key.starts_with("mitigation"));
    const Role usual = is_derived_column(key) ? Role::derived : Role::open;
    roles.push_back(stated.contains(key) ? stated.at(key)
                    : is_known           ? known_titles().at(key)
                                         : usual);
    if (!is_for_one_column(roles[i])) continue;
    std::size_t& holder = holders.try_emplace(roles[i], i).first->second;
    if (holder != i) roles[claim(i) > claim(holder) ? std::exchange(holder, i) : i] = Role::open;
  }
  return roles;
}

bool TitleWithUnit::tells_direction() const {
  return !direction.empty() || direction_of_unit(unit) != Direction::none;
}

std::optional<TitleWithUnit> split_off_unit(const std::string& title) {
  if (!title.ends_with(')') && !title.ends_with(']')) return std::nullopt;
  const std::size_t start = title.rfind(title.ends_with(')') ? '(' : '[');
  if (start == 0 || start == std::string::npos) return std::nullopt;
  const std::string inside =
      replace_all(title.substr(start + 1, title.size() - start - 2), ";", ",");
  return TitleWithUnit{.name = std::string(trim(title.substr(0, start))),
                       .unit = std::string(trim(before(inside, ","))),
                       .direction = std::string(after(inside, ",").value_or(""))};
}

TitleWithUnit with_certain_unit(const std::string& title) {
  const auto parts = split_off_unit(title);
  return parts && parts->tells_direction() ? *parts : TitleWithUnit{.name = title};
}

}  // namespace mitsuite
