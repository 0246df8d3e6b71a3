#include "parsers/whole_number.h"

#include <fmt/format.h>

#include <string>

#include "model/errors.h"
#include "text/text.h"
#include "text/units.h"
#include "parsers/pattern.h"

namespace mitsuite {
namespace {

// Text beside a match that shows it to be a part of a longer number. In these expressions the
// matched number stands between the bytes 1 and 2, written < and >.
struct FragmentSign {
  std::string expression;
  std::string fix;
  // Whether the sign is harmless where the user's pattern spells it out, as in ([0-9.]+)k.
  bool pattern_can_allow = true;
};

const std::vector<FragmentSign>& fragment_signs() {
  // Space, apostrophe and underscore; in UTF-8, no-break and thin spaces and a curly apostrophe.
  const std::string gap = R"((?:[ '_]|\xC2\xA0|\xE2\x80[\x89\xAF\x99]))";
  const std::string start = R"((?:^|[^\w.]))";
  const std::string widen = "let the group take all of it, as in ([0-9.]+), with no .* before it";
  const std::string ungroup =
      "remove the separators, as with | tr -d ' ', or spell out both numbers in the pattern if "
      "there are two";
  const std::string unscale =
      "make the command print a plain number, or write the suffix after the group if it never "
      "changes";
  const std::string one_unit = "make the command print the time in one unit";
  static const std::vector<FragmentSign> signs = {
      {R"(\d<|>\d|>\.\d|(?:^|[^A-Za-z.])\.<|<0>[xX][\da-fA-F])", widen, false},
      {R"((?:^|[^\w-])(?:-|\xE2\x88\x92)<)", "a score must be above zero", false},
      {R"(<\d{1,3}>)" + gap + R"(\d{3}(?:\D|$))", ungroup},
      {R"((?:^|[^\w.]|_)\d{1,3})" + gap + R"(<\d{3}(?:[.>]))", ungroup},
      {R"(>(?:m| ?[kKMGT]i?| ?(?:thousand|million|billion))(?:[^\w\x80-\xFF]|$))", unscale},
      // "1.2bn", "1.2 x 10^6", Fortran's "1.2D+06", and a suffix behind a colour code.
      {R"(>(?:bn\b| ?(?:[x*]|\xC3\x97) ?10(?:\^|\*\*|\xE2\x81|\xC2)|[dD][-+]\d|\x1B\[[\d;]*m[kKMGT]\b))",
       unscale},
      {R"(>(?::\d\d|(?:[hm]| ?min) ?\d))", one_unit},
      {start + R"((?:\d+(?::|[hm] ?))+<\d\d?[.>])", one_unit}};
  return signs;
}

// A number within the output, and the line around it.
class NumberInLine {
 public:
  explicit NumberInLine(const MetricMatch& match) : match_(match) {
    std::string_view text = trim(match.group);
    // A group such as ([0-9.,]+) also takes the full stop or the comma of a sentence.
    if (text.ends_with('.') || text.ends_with(',')) text.remove_suffix(1);
    begin_ = text.data() - match.output.data();
    end_ = begin_ + text.size();
    take_exponent();
  }

  double read() const {
    const double value = plain_value();
    for (const FragmentSign& sign : fragment_signs()) {
      const std::string expression =
          replace_all(replace_all(sign.expression, "<", "\x01"), ">", "\x02");
      const std::string line = fmt::format("{}\x01{}\x02{}", left(), text(), right());
      const auto found = Pattern(expression).capture(line);
      if (!found) continue;
      const bool is_on_left = contains(found->substr(1), "\x01");
      if (!sign.pattern_can_allow || !is_spelt_out(is_on_left)) refuse_fragment(sign.fix);
    }
    if (comma_may_be_inside()) {
      refuse_fragment(
          "remove thousands separators with | tr -d , or turn a decimal comma into a point with "
          "| tr , . or write the comma in the pattern if it separates two numbers");
    }
    return value * unit_factor();
  }

 private:
  static constexpr std::size_t reach = 40;

  std::string_view text() const { return match_.output.substr(begin_, end_ - begin_); }
  std::string_view left() const {
    const std::size_t length = std::min(begin_, reach);
    const std::string_view near = match_.output.substr(begin_ - length, length);
    return near.substr(near.find_last_of("\r\n") + 1);
  }
  std::string_view right() const {
    const std::string_view near = match_.output.substr(end_, reach);
    return near.substr(0, near.find_first_of("\r\n"));
  }

  // Widens a match on either half of "1.2e+06" to all of it.
  void take_exponent() {
    const Pattern mantissa(R"((?:^|[^\w.])(\d+\.?\d*[eE][-+]?)$)");
    const Pattern exponent(R"(^\.?[eE][-+]?\d+)");
    begin_ -= mantissa.capture(left()).value_or("").size();
    end_ += exponent.capture(right()).value_or("").size();
  }

  // A program may pick the unit by the size of the value, as in "980kops/s" and then "1.02Mops/s".
  double unit_factor() const {
    const std::string unit(
        Pattern(R"(^ ?((?:[A-Za-z]|\xC2\xB5)[A-Za-z/]*))").capture(right()).value_or(""));
    if (unit.empty() || unit == match_.unit || is_spelt_out(false)) return 1;
    if (!match_.unit.empty()) {
      if (const auto factor = conversion_factor(unit, match_.unit)) return *factor;
    }
    if (Pattern(R"(^[kKMGT](?i:ops?|req|rps|qps|tps|iops|msg|pps|rows|events)\b)").found_in(unit)) {
      refuse_fragment("give the metric that unit, or write it after the group if it never changes");
    }
    return 1;
  }

  double plain_value() const {
    // "1,234" alone could have a decimal comma, but these forms cannot.
    const Pattern grouped(R"(^\d{1,3}(?:(?:,\d{3})+\.\d+|(?:,\d{3}){2,})$)");
    const std::string digits(text());
    const auto value = to_number(grouped.found_in(digits) ? replace_all(digits, ",", "") : digits);
    if (!value) {
      throw Failure(
          fmt::format("the pattern matched '{}', which is not a plain number; put only the number "
                      "in the group, "
                      "and make the command print it with a decimal point and no separators",
                      shorten(valid_text(match_.group), reach)));
    }
    return *value;
  }

  // Whether the user's pattern itself accounts for the text on that side of the group.
  bool is_spelt_out(bool on_left) const {
    if (contains(match_.pattern, ".*") || contains(match_.pattern, ".+")) return false;
    const std::size_t whole_begin = match_.whole.data() - match_.output.data();
    const std::size_t lead = begin_ - std::min(begin_, whole_begin);
    const std::string_view covered =
        on_left ? match_.whole.substr(0, lead)
                : match_.whole.substr(std::min(end_ - whole_begin, match_.whole.size()));
    return Pattern(on_left ? R"(\d\D{1,3}$)" : R"(^\W{0,3}[A-Za-z\d])").found_in(covered);
  }

  // Whether a comma beside the match can be read as a part of one number, and not only of a list.
  bool comma_may_be_inside() const {
    const auto head = Pattern(R"((?:^|[^\w.])((?:\d[\d.]*,)+)$)").capture(left()).value_or("");
    const auto tail = Pattern(R"(^(?:,\d+(?:\.\d+)?)+)").capture(right()).value_or("");
    const bool open_left = !head.empty() && !contains(match_.pattern, ",(") && !is_spelt_out(true);
    const bool open_right =
        !tail.empty() && !contains(match_.pattern, "),") && !is_spelt_out(false);
    // "12,5", "1,234.5" or "1,23,456", and "1.234,5".
    const Pattern one_number(
        R"(^(?:\d+,\d+|\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3})+,\d+)$)");
    return (open_left || open_right) &&
           one_number.found_in(fmt::format("{}{}{}", head, text(), tail));
  }

  [[noreturn]] void refuse_fragment(const std::string& fix) const {
    const std::string line = fmt::format("{}{}{}", left(), text(), right());
    throw Failure(
        fmt::format("the pattern matched '{}', which may be only a part of the number in '{}'; {}",
                    shorten(text(), reach), shorten(valid_text(trim(line)), 3 * reach), fix));
  }

  const MetricMatch& match_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
};

}  // namespace

double read_whole_number(const MetricMatch& match) { return NumberInLine(match).read(); }

}  // namespace mitsuite
