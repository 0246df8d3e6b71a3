#pragma once

#include <string>
#include <variant>
#include <vector>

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

using Page = std::vector<std::variant<Heading, Paragraph, Bullets, Table>>;

std::string as_terminal_text(const Page& page, bool colour = false);
std::string as_markdown(const Page& page);

// One line that cannot steer a terminal.
std::string terminal_safe(std::string_view text);

}  // namespace mitsuite
