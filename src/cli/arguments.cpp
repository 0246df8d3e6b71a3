#include <fmt/core.h>

#include <algorithm>

#include "cli/command.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

double scaled_amount(const std::string& name, const std::string& text,
                     const std::map<std::string, double>& units, const char* example) {
  const auto end = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto amount = to_number(text.substr(0, end));
  const auto unit = units.find(lower(trim(text.substr(end))));
  if (!amount || *amount <= 0 || unit == units.end() || *amount * unit->second > 1e15) {
    throw InputError(fmt::format("{} takes {}, not '{}'", name, example, text));
  }
  return *amount * unit->second;
}

}  // namespace

std::string Arguments::text(const std::string& name, const std::string& otherwise) const {
  return has(name) ? values_.at(name).back() : otherwise;
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>();
}

std::string Arguments::choice(const std::string& name,
                              const std::vector<std::string>& allowed) const {
  std::string chosen = text(name, allowed.front());
  if (std::ranges::count(allowed, chosen) == 0) {
    throw InputError(fmt::format("{} cannot be '{}'.{} It takes: {}", name, chosen,
                                 suggest(chosen, allowed), join(allowed)));
  }
  return chosen;
}

std::optional<double> Arguments::number(const std::string& name, double least, double most) const {
  if (!has(name)) return std::nullopt;
  const std::string typed = text(name);
  const auto value = to_number(typed.ends_with('%') ? before(typed, "%") : typed);
  if (!value || *value < least || *value > most) {
    throw InputError(
        fmt::format("{} takes a number from {} to {}, not '{}'", name, least, most, typed));
  }
  return value;
}

std::optional<int> Arguments::count(const std::string& name, int least, int most) const {
  if (!has(name)) return std::nullopt;
  const auto value = to_integer(text(name));
  if (!value || *value < least || *value > most) {
    throw InputError(fmt::format("{} takes a whole number from {} to {}, not '{}'", name, least,
                                 most, text(name)));
  }
  return static_cast<int>(*value);
}

std::optional<double> Arguments::seconds(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  return scaled_amount(
      name, text(name),
      {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}},
      "a time such as 90, 45m or 2h");
}

std::optional<double> Arguments::bytes(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  constexpr double mega = 1U << 20U;
  constexpr double giga = 1U << 30U;
  return scaled_amount(name, text(name),
                       {{"", mega},
                        {"m", mega},
                        {"mb", mega},
                        {"mib", mega},
                        {"g", giga},
                        {"gb", giga},
                        {"gib", giga}},
                       "a size such as 2048M or 4G");
}

}  // namespace mitsuite
