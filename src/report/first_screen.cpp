#include "report/first_screen.h"

#include <algorithm>
#include <utility>

#include "report/finding_text.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

class ScreenFitter {
 public:
  ScreenFitter(const FirstScreen& screen, const Comparison& comparison, const Terminal& terminal)
      : screen_(screen),
        terminal_(terminal),
        warnings_(warning_sentences(comparison, WarningDetail::first_screen)),
        topics_(warning_topics(comparison)),
        full_report_(comparison.caption.full_report) {}

  std::string fit() {
    constexpr std::size_t fewest_lines = 5;
    const std::size_t lines = screen_.answers.table.lines.size();
    shown_.table_lines = screen_.keeps_whole_table ? lines : std::min(lines, fewest_lines);
    for (const auto& topic : screen_.answers.topics)
      shown_.topics.push_back(topic.need == Answers::Need::essential);
    try_with([](Shown& more) { more.warnings = true; });
    for (std::size_t i = 0; i < shown_.topics.size(); ++i)
      try_with([&](Shown& more) { more.topics[i] = true; });
    try_with([](Shown& more) { more.below = true; });
    while (shown_.table_lines < lines && try_with([](Shown& more) { ++more.table_lines; })) {
    }
    return text_of(shown_);
  }

 private:
  struct Shown {
    std::vector<bool> topics;
    bool warnings = false;
    bool below = false;
    std::size_t table_lines = 0;
  };

  template <typename Addition>
  bool try_with(const Addition& add) {
    Shown more = shown_;
    add(more);
    const bool fits = std::cmp_less_equal(std::ranges::count(text_of(more), '\n'), terminal_.rows);
    if (fits) shown_ = more;
    return fits;
  }

  std::string text_of(const Shown& shown) const {
    Answers answers = screen_.answers;
    auto& lines = answers.table.lines;
    lines.erase(lines.begin(), lines.end() - static_cast<std::ptrdiff_t>(shown.table_lines));
    answers.topics.clear();
    for (std::size_t i = 0; i < shown.topics.size(); ++i) {
      if (shown.topics[i]) answers.topics.push_back(screen_.answers.topics[i]);
    }
    if (shown.warnings) {
      answers.add("Warnings", warnings_);
    } else if (!topics_.empty()) {
      answers.add("Warnings", {capitalized(join(topics_)) + "."});
    }
    answers.add("In full", {full_report_});
    Page page = screen_.asked_for;
    page.emplace_back(answers);
    if (shown.below) page.insert(page.end(), screen_.below.begin(), screen_.below.end());
    return as_terminal_text(page, terminal_);
  }

  const FirstScreen& screen_;
  const Terminal& terminal_;
  std::vector<std::string> warnings_;
  std::vector<std::string> topics_;
  std::string full_report_;
  Shown shown_;
};

}  // namespace

std::string fit_to_screen(const FirstScreen& screen, const Comparison& comparison,
                          const Terminal& terminal) {
  return ScreenFitter(screen, comparison, terminal).fit();
}

}  // namespace mitsuite
