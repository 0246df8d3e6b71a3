#include "formats/text/xml.h"

#include <fmt/format.h>

#include <algorithm>

#include "codec/json_codec.h"
#include "formats/text/file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

bool is_element(pugi::xml_node node) { return node.type() == pugi::node_element; }

bool nested_too_deep(pugi::xml_node element, int depth) {
  if (depth > nesting_limit) return true;
  for (auto child = element.first_child(); !child.empty(); child = child.next_sibling()) {
    if (is_element(child) && nested_too_deep(child, depth + 1)) return true;
  }
  return false;
}

}  // namespace

std::string XmlNode::name() const { return element_.name(); }

std::string XmlNode::raw_text() const {
  std::string text = element_.value();
  for (auto part = element_.first_child(); !part.empty(); part = part.next_sibling()) {
    if (!is_element(part)) text += part.value();
  }
  return text;
}

std::string XmlNode::text(const char* child_name) const {
  const XmlNode found = child(child_name);
  if (found.element_.first_child().empty()) return std::string(trim(found.element_.value()));
  return std::string(trim(found.raw_text()));
}

std::optional<std::string> XmlNode::attribute(const char* attribute_name) const {
  const pugi::xml_attribute found = element_.attribute(attribute_name);
  return found.empty() ? std::nullopt : std::optional<std::string>(found.value());
}

XmlNode XmlNode::child(const char* child_name) const { return {element_.child(child_name), file_}; }

std::vector<XmlNode> XmlNode::children(const char* child_name) const {
  std::vector<XmlNode> nodes;
  for (auto next = element_.first_child(); !next.empty(); next = next.next_sibling()) {
    if (is_element(next) && (child_name == nullptr || std::string_view(child_name) == next.name()))
      nodes.emplace_back(next, file_);
  }
  return nodes;
}

std::string XmlNode::place() const { return file_->place_of(element_.offset_debug()); }

void XmlNode::refuse(const std::string& cause) const { throw InputError(place() + ": " + cause); }

XmlFile::XmlFile(std::string text, std::string source, const char* root_name)
    : source_(std::move(source)), text_(std::move(text)) {
  if (contains(before(text_, fmt::format("<{}", root_name)), "<!ENTITY")) {
    throw InputError(source_ + ": XML that declares entities is not supported");
  }
  for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1))
    line_ends_.push_back(static_cast<std::ptrdiff_t>(end));
  // An element's text is kept in the element, which halves the number of nodes.
  const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
      text_.data(), text_.size(), pugi::parse_default | pugi::parse_embed_pcdata,
      pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (nested_too_deep(document_.document_element(), 1)) {
    throw InputError(fmt::format("{}: the XML is nested deeper than the limit of {} levels",
                                 source_, nesting_limit));
  }
  if (!parsed) {
    const bool is_cut = parsed.offset + 1 >= std::ssize(text_);
    throw InputError(fmt::format("{}: not well-formed XML: {}", place_of(parsed.offset),
                                 is_cut ? "the file is cut short" : lower(parsed.description())));
  }
  if (root().name() != root_name)
    root().refuse(fmt::format("expected <{}>, found <{}>", root_name, root().name()));
  if (const auto roots = XmlNode(document_.root(), this).children(); roots.size() > 1)
    roots[1].refuse("a second document follows the first; give each as a file of its own");
}

XmlFile::XmlFile(const std::filesystem::path& path, const char* root_name)
    : XmlFile(read_text(path), path.string(), root_name) {}

std::string XmlFile::place_of(std::ptrdiff_t offset) const {
  if (offset < 0) return source_;
  return fmt::format("{}:{}", source_,
                     std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin() + 1);
}

}  // namespace mitsuite
