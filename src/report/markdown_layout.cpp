#include <algorithm>

#include "report/page.h"
#include "report/terminal_text.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string markdown_safe(std::string_view raw) {
  const std::string line = terminal_safe(trim(raw));
  std::string text;
  const auto marker = line.find_first_not_of("0123456789");
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view letter = std::string_view(line).substr(i, 1);
    const bool starts_list =
        i == marker && contains(i == 0 ? "+-" : ".)", letter) && line.substr(i + 1, 1) == " ";
    const bool starts_link = line.compare(i, 3, "://") == 0;
    if (letter == "<" || letter == ">" || letter == "&") {
      text += letter == "&" ? "&amp;" : (letter == "<" ? "&lt;" : "&gt;");
    } else {
      text.append(starts_list || starts_link || contains("\\`*_[]|#~$", letter) ? "\\" : "")
          .append(letter);
    }
  }
  return text;
}

std::string markdown_table(const Table& table) {
  const auto row = [](const std::vector<std::string>& cells, bool strong) {
    std::string text = "|";
    for (const auto& cell : cells) {
      const char* mark = strong && !cell.empty() ? "**" : "";
      text.append(" ").append(mark).append(markdown_safe(cell)).append(mark).append(" |");
    }
    return text + "\n";
  };
  std::string text = row(table.header, false) + "|";
  for (const char side : table.alignment) text += side == 'r' ? "--:|" : "---|";
  text += "\n";
  for (const auto& line : table.lines) text += row(line.cells, line.tone == Table::Tone::strong);
  return text;
}

struct MarkdownLayout {
  std::string operator()(const Title& block) const {
    return "# " + markdown_safe(block.text) + "\n";
  }
  std::string operator()(const Heading& block) const {
    return "## " + markdown_safe(block.text) + "\n";
  }
  std::string operator()(const Paragraph& block) const { return markdown_safe(block.text) + "\n"; }
  std::string operator()(const Table& block) const { return markdown_table(block); }
  std::string operator()(const Bullets& block) const {
    std::string text = block.title.empty() ? "" : "**" + markdown_safe(block.title) + "**\n\n";
    for (const auto& item : block.items) text += "- " + markdown_safe(item) + "\n";
    return text;
  }
  std::string operator()(const ShellLine& block) const {
    return "    " + terminal_safe(block.text) + "\n";
  }
  std::string operator()(const Answers& block) const {
    std::string text = "**" + markdown_safe(block.headline) + "**\n\n";
    if (!block.table.lines.empty()) text += markdown_table(block.table) + "\n";
    for (const auto& [name, sentences, need] : block.topics)
      text += "- **" + markdown_safe(name) + ":** " + markdown_safe(join(sentences, " ")) + "\n";
    return text;
  }
};

}  // namespace

std::string as_markdown(const Page& page) {
  std::vector<const Block*> blocks;
  for (const Block& block : page) {
    if (!is_empty(block)) blocks.push_back(&block);
  }
  std::ranges::stable_partition(blocks, [](const Block* block) {
    return std::holds_alternative<Title>(*block) || std::holds_alternative<Answers>(*block);
  });
  std::string text;
  for (const Block* block : blocks)
    text += (text.empty() ? "" : "\n") + std::visit(MarkdownLayout(), *block);
  return text;
}

}  // namespace mitsuite
