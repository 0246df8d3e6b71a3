#include "parsers/phoronix_rule.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/errors.h"
#include "parsers/pattern.h"
#include "text/text.h"

// The template is no pattern. Its marker's line gives a text by which to find the line in the log,
// and the place of the number among that line's words.
namespace mitsuite {
namespace {

// "1m30.5s", "2h:3m:4s", and "1:30.5" on a line about time.
std::optional<double> spelt_duration(const std::string& word, std::string_view line) {
  if (const auto parts = split(word, ":");
      parts.size() == 2 && contains(parts[1], ".") && contains(lower(line), "time")) {
    const auto minutes = to_number(parts[0]);
    const auto seconds = to_number(parts[1]);
    if (minutes && seconds) return 60 * *minutes + *seconds;
  }
  std::string rest = replace_all(lower(word), ":", "");
  double total = 0;
  for (const auto& [unit, seconds] : {std::pair("h", 3600), {"m", 60}, {"s", 1}}) {
    if (!contains(rest, unit)) continue;
    const auto amount = to_number(before(rest, unit));
    if (!amount) return std::nullopt;
    total += *amount * seconds;
    rest.erase(0, rest.find(unit) + 1);
  }
  return rest.empty() && total > 0 ? std::optional(total) : std::nullopt;
}

class RuleReader {
 public:
  RuleReader(const TextMap& rule, std::string marker) : rule_(rule), marker_(std::move(marker)) {
    const std::string layout = part("OutputTemplate");
    // Without a marker, the word beside the number shows the line.
    if (!contains(layout, marker_) && !rule_.contains("ResultKey"))
      neighbour_ =
          part(rule_.contains("ResultBeforeString") ? "ResultBeforeString" : "ResultAfterString");
    const auto at = layout.rfind(neighbour_.empty() ? marker_ : neighbour_);
    if (at == std::string::npos) return;
    const auto start = layout.rfind('\n', at) + 1;
    template_line_ = layout.substr(start, layout.find('\n', at) - start);
    if (part("FileFormat") == "CSV") separators_ += ',';
    if (contains(template_line_, "/" + marker_) || contains(template_line_, marker_ + "/"))
      separators_ += '/';
    template_words_ = words_of(replace_all(template_line_, ":#", " #"));
    place_ = std::ranges::find_if(template_words_,
                                  [&](const auto& word) { return contains(word, marker_); }) -
             template_words_.begin();
  }

  // The last first.
  std::vector<double> values_in(std::string_view log) const {
    if (template_line_.empty() && neighbour_.empty()) return {};
    if (const std::string start = part("DeleteOutputBefore");
        !start.empty() && contains(log, start))
      log.remove_prefix(log.find(start));
    if (const std::string end = part("DeleteOutputAfter"); !end.empty()) log = before(log, end);
    const bool every_match = rule_.contains("MultiMatch") && part("MultiMatch") != "NONE";
    std::vector<double> values;
    std::string unreadable;
    for (const auto candidate : candidate_lines(log, every_match)) {
      const std::string line = replace_all(std::string(candidate), part("TurnCharsToSpace"), " ");
      const std::string word = result_word(line);
      if (const auto value = number_from(word, line)) {
        if (is_digit_group(word, line)) refuse_separators(line);
        values.push_back(converted(*value));
      } else if (has_separators_.found_in(word)) {
        unreadable = line;
      }
      if (!values.empty() && !every_match) break;
    }
    // Other lines must not stand in for one whose number could not be read.
    if (!values.empty() && !unreadable.empty()) refuse_separators(unreadable);
    return values;
  }

 private:
  std::string part(const char* name) const { return rule_.contains(name) ? rule_.at(name) : ""; }

  std::vector<std::string> words_of(std::string line) const {
    std::ranges::replace_if(
        line, [&](char letter) { return separators_.find(letter) != std::string::npos; }, ' ');
    line = replace_all(line, "=", " = ");
    const auto found = words(line);
    return {found.begin(), found.end()};
  }

  std::string search_key(std::string_view log) const {
    if (std::string hint = part("LineHint"); !hint.empty() && contains(template_line_, hint))
      return hint;
    if (!neighbour_.empty()) return neighbour_;
    std::string lead(before(template_line_, marker_));
    if (!trim(lead).empty() && contains(log, lead)) return lead;
    const auto with_colon = std::ranges::find_if(
        template_words_, [](const auto& word) { return word.size() > 1 && contains(word, ":"); });
    return with_colon == template_words_.end() ? lead : *with_colon;
  }

  std::vector<std::string_view> candidate_lines(std::string_view log, bool every_match) const {
    const int offset =
        rule_.contains("LineBeforeHint") ? 1 : -static_cast<int>(rule_.contains("LineAfterHint"));
    const std::string key = offset == 0 ? std::string(trim(search_key(log)))
                                        : part(offset > 0 ? "LineBeforeHint" : "LineAfterHint");
    if (key.empty()) return place_ == 0 ? std::vector{trim(log)} : std::vector<std::string_view>();
    const auto all = split(log, "\n");
    std::vector<std::string_view> found;
    for (std::size_t i = all.size(); i-- > 0;) {
      if (!contains(all[i], key)) continue;
      if (i + offset < all.size()) found.push_back(all[i + offset]);
      if (offset != 0 && !every_match) break;
    }
    return found;
  }

  // The word that stands where the rule expects the number; empty if there is none.
  std::string result_word(const std::string& line) const {
    const auto all = words_of(line);
    if (rule_.contains("ResultBeforeString")) {
      const auto next = std::ranges::find(all, part("ResultBeforeString"));
      return next == all.end() || next == all.begin() ? "" : *(next - 1);
    }
    if (rule_.contains("ResultAfterString")) {
      auto word = std::ranges::find(all, part("ResultAfterString"));
      if (word != all.end())
        word = std::find_if(word + 1, all.end(), [](const auto& text) {
          return text.size() > 1 || !contains(":,-=", text);
        });
      return word == all.end() ? "" : *word;
    }
    if (place_ < all.size()) return all[place_];
    const auto spread = words_of(replace_all(line, ":", ": "));  // "Score:12"
    return place_ < spread.size() ? spread[place_] : "";
  }

  // Whether `word` is a part of a number such as "12 345". Where the template has another number
  // beside the marker, these are columns.
  bool is_digit_group(const std::string& word, std::string_view line) const {
    if (columns_.found_in(template_line_) ||
        words_of(std::string(line)).size() <= template_words_.size()) {
      return false;
    }
    const auto groups = words(spaced_number_.capture(line).value_or(""));
    return std::ranges::count(groups, word) > 0;
  }

  [[noreturn]] static void refuse_separators(std::string_view line) {
    throw InputError(fmt::format(
        "the number in '{}' has separators; make the test print it plainly, or remove them with "
        "StripFromResult in results-definition.xml",
        output_tail(line)));
  }

  std::optional<double> number_from(std::string word, std::string_view line) const {
    word = replace_all(word, part("StripFromResult"), "");
    if (const std::string postfix = part("StripResultPostfix"); word.ends_with(postfix))
      word.resize(word.size() - postfix.size());
    if (const auto plain = to_number(word)) return plain;
    if (word.empty()) return std::nullopt;
    const auto amount = to_number(word.substr(0, word.size() - 1));
    if (amount && lower(word).ends_with('k')) return *amount * 1e3;
    if (amount && lower(word).ends_with('m')) return *amount * 1e6;
    return spelt_duration(word, line);
  }

  double converted(double value) const {
    const auto factor = [&](const char* name) { return to_number(part(name)).value_or(0); };
    if (factor("DivideResultBy") != 0) value /= factor("DivideResultBy");
    if (factor("DivideResultDivisor") != 0 && value != 0)
      value = factor("DivideResultDivisor") / value;
    return factor("MultiplyResultBy") != 0 ? value * factor("MultiplyResultBy") : value;
  }

  const TextMap& rule_;
  std::string marker_;
  std::string neighbour_;
  std::string separators_ = "()";
  std::string template_line_;
  std::vector<std::string> template_words_;
  std::size_t place_ = 0;
  Pattern has_separators_{R"(^\d[\d.]*[,'_]\d[\d.,'_]*$)"};
  Pattern spaced_number_{R"((?:^|[\s:=(])(\d{1,3}(?: \d{3})+(?:\.\d+)?)(?:$|[\s)]))"};
  Pattern columns_{R"((?:\d|_#)\s+#_|_#\s+\d)"};
};

double mean_by(const std::string& kind, const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const auto sum_of = [&](auto term) {
    double sum = 0;
    for (const double value : values) sum += term(value);
    return sum;
  };
  if (kind == "GEOMETRIC_MEAN")
    return std::exp(sum_of([](double value) { return std::log(value); }) / count);
  if (kind == "HARMONIC_MEAN") return count / sum_of([](double value) { return 1 / value; });
  return sum_of([](double value) { return value; }) / count;
}

}  // namespace

std::optional<double> apply_result_rule(const TextMap& rule, std::string_view log,
                                        const std::string& arguments,
                                        const std::string& chosen_arguments) {
  if (rule.contains("MatchToTestArguments") &&
      !contains(arguments, rule.at("MatchToTestArguments")))
    return std::nullopt;
  std::string key = "RESULT";
  if (rule.contains("ResultKey"))
    key = replace_all(rule.at("ResultKey") == "PTS_TEST_ARGUMENTS" ? arguments : chosen_arguments,
                      " ", "");
  const auto values = RuleReader(rule, "#_" + key + "_#").values_in(log);
  if (values.empty()) return std::nullopt;
  const double mean = mean_by(rule.contains("MultiMatch") ? rule.at("MultiMatch") : "", values);
  return mean == 0 ? std::nullopt : std::optional(mean);
}

}  // namespace mitsuite
