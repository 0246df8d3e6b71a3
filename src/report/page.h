#pragma once

#include <string>
#include <variant>
#include <vector>

#include "analysis/estimate.h"

// A report as headings, paragraphs, lists and tables of plain text, to be laid out for a terminal
// or as Markdown.
namespace mitsuite {

struct Table {
  enum class Tone { plain, bad, good, strong };
  struct Line {
    std::vector<std::string> cells;
    Tone tone = Tone::plain;
  };

  std::string alignment;  // 'l' or 'r' for each column.
  std::vector<std::string> header;
  std::vector<Line> lines;
  std::vector<std::size_t> optional_columns;  // A terminal that is too narrow goes without these.
  // If not 0, a terminal that is too narrow puts the cells from this column on below their line.
  std::size_t stacked_from = 0;

  void drop_empty_columns();
};

// Of the whole page, and so its first block.
struct Title {
  std::string text;
};
struct Heading {
  std::string text;
};
struct Paragraph {
  std::string text;
};
struct Bullets {
  std::string title;
  std::vector<std::string> items;  // With none, the title is dropped too.
};
// A line to copy into a shell. It is never wrapped.
struct ShellLine {
  std::string text;
};

// What a reader came to learn: one sentence, and then a few more on each topic.
struct Answers {
  // A terminal that is too small goes without the details.
  enum class Need { essential, detail };
  struct Topic {
    std::string name;
    std::vector<std::string> sentences;
    Need need = Need::essential;
  };

  std::string headline;
  Verdict verdict = Verdict::inconclusive;
  Table table;  // The figures that belong with the headline, if it has any lines.
  std::vector<Topic> topics;

  // Empty sentences are left out, and so is a topic that has no others.
  void add(std::string name, std::vector<std::string> sentences, Need need = Need::essential) {
    std::erase(sentences, "");
    if (!sentences.empty()) topics.push_back({std::move(name), std::move(sentences), need});
  }
  void add_detail(std::string name, std::vector<std::string> sentences) {
    add(std::move(name), std::move(sentences), Need::detail);
  }
};

using Block = std::variant<Title, Heading, Paragraph, Bullets, Table, ShellLine, Answers>;
using Page = std::vector<Block>;

inline bool is_empty(const Block& block) {
  const auto* bullets = std::get_if<Bullets>(&block);
  return bullets != nullptr && bullets->items.empty();
}

struct Terminal {
  bool colour = false;
  std::size_t columns = 0;  // 0 for a pipe or a file, where lines are never wrapped.
  std::size_t rows = 0;     // If not 0, a report gives only its first screen, in so many lines.
};

std::string as_terminal_text(const Page& page, const Terminal& terminal = {});
// A document is read from its top, so the answers are moved there.
std::string as_markdown(const Page& page);

}  // namespace mitsuite
