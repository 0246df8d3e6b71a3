#include "parsers/whole_number.h"

#include <fmt/format.h>

#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"
#include "text/units.h"

namespace mitsuite {
namespace {

constexpr std::size_t reach = 40;

// Space, apostrophe, underscore, colon, comma and point; in UTF-8, the no-break and thin spaces.
constexpr const char* joint = R"((?:[ '_:,.]|\xC2\xA0|\xE2\x80[\x89\xAF\x99]))";

// Within its line.
std::string_view text_before(std::string_view output, std::size_t place) {
  const std::string_view near =
      output.substr(place - std::min(place, reach), std::min(place, reach));
  return near.substr(near.find_last_of("\r\n") + 1);
}

// Text that may belong to the number, by the rule of the manual.
bool continues_on_the_left(std::string_view left, std::string_view number) {
  static const Pattern joined(
      R"((?:\d[hm]?|\d['_:,.]|\d[eE][-+]?|(?:^|[^\w.])(?:\.|-|\xE2\x88\x92))$)");
  static const Pattern group_before(std::string(R"((?:^|[^\w.])\d{1,3})") + joint + "$");
  static const Pattern group(R"(^\d{3}(?:\.|$))");
  return joined.found_in(left) || (group_before.found_in(left) && group.found_in(number));
}

bool continues_on_the_right(std::string_view right, std::string_view number) {
  static const Pattern digits(
      R"(^(?:['_:.]?\d|[a-zA-Z]{1,3}[-+]?\d|min ?\d| ?(?:[x*]|\xC3\x97) ?10))");
  static const Pattern multiplier(
      R"(^(?:m|bn| ?(?:[kKMGT]i?|thousand|million|billion)|)"
      R"( ?[kKMGT](?i:ops?|req|rps|qps|tps|iops|msg|pps|rows|events))(?:[^\w\x80-\xFF]|$))");
  static const Pattern more_of_a_whole(std::string(R"(^(?:,\d|)") + joint + R"(\d{3}(?:\D|$)))");
  // "1.234" and ",5", but not "1.234" and ",5.678".
  static const Pattern thousands(R"(^\d{1,3}\.\d{3}$)");
  static const Pattern decimals(R"(^,\d+(?:[^\d.]|$))");
  if (thousands.found_in(number) && decimals.found_in(right)) return true;
  return digits.found_in(right) || multiplier.found_in(right) ||
         (!contains(number, ".") && more_of_a_whole.found_in(right));
}

}  // namespace

double read_whole_number(const MetricMatch& match) {
  std::string_view number = trim(match.group);
  // A group such as ([0-9.,]+) also takes the full stop or the comma of a sentence.
  if (number.ends_with('.') || number.ends_with(',')) number.remove_suffix(1);
  auto begin = static_cast<std::size_t>(number.data() - match.output.data());
  // A group such as ([0-9.]+) takes only one side of "1.2e+06".
  const std::size_t end = begin + number.size();
  begin -= Pattern(R"([\d.]*\d[eE][-+]?$)")
               .capture(text_before(match.output, begin))
               .value_or("")
               .size();
  const std::string_view exponent =
      Pattern(R"(^[eE][-+]?\d+)").capture(match.output.substr(end, reach)).value_or("");
  number = match.output.substr(begin, end - begin + exponent.size());
  const std::string_view left = text_before(match.output, begin);
  const std::string_view right = before(match.output.substr(begin + number.size(), reach), "\n");

  // "1,234" alone could have a decimal comma, but these forms cannot.
  const bool is_grouped =
      Pattern(R"(^\d{1,3}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})$)").found_in(number);
  const auto value =
      to_number(is_grouped ? replace_all(std::string(number), ",", "") : std::string(number));
  if (!value) {
    throw Failure(fmt::format(
        "the pattern matched '{}', which is not a plain number; put only the number in the group, "
        "and make the command print it with a decimal point and no separators",
        shorten(valid_text(match.group), reach)));
  }

  // What the pattern itself spells out beside its group is meant.
  const bool has_wildcard = contains(match.pattern, ".*") || contains(match.pattern, ".+");
  const std::string_view lead = match.whole.substr(0, match.group.data() - match.whole.data());
  const std::string_view tail = match.whole.substr(lead.size() + match.group.size());
  const bool left_is_meant = !has_wildcard && Pattern(R"(\d\D{1,3}$)").found_in(lead);
  const bool right_is_meant = !has_wildcard && !trim(tail).empty();

  // A program may pick the unit by the size of the value, as in "950us" and then "1.2ms".
  const std::string_view unit =
      Pattern(R"(^ ?((?:[A-Za-z]|\xC2\xB5)[A-Za-z/]*)(?:[^\w]|$))").capture(right).value_or("");
  const auto factor = right_is_meant || unit.empty() || match.unit.empty()
                          ? std::nullopt
                          : conversion_factor(unit, match.unit);
  const bool has_its_unit = (factor || (!unit.empty() && unit == match.unit)) &&
                            !Pattern(R"(^ ?(?:min|m|h) \d)").found_in(right);
  if ((!left_is_meant && continues_on_the_left(left, number)) ||
      (!right_is_meant && !has_its_unit && continues_on_the_right(right, number))) {
    throw Failure(fmt::format(
        "the pattern matched '{}', which may be only a part of the number in '{}'; make the "
        "command print a plain number, or spell out in the pattern the text beside it",
        shorten(number, reach), valid_text(trim(fmt::format("{}{}{}", left, number, right)))));
  }
  return *value * factor.value_or(1);
}

}  // namespace mitsuite
