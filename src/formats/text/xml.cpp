#include "formats/text/xml.h"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <algorithm>

#include "formats/text/file.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// tinyxml2 refuses a processing instruction after a comment, which Phoronix 5 wrote. Line numbers
// are kept.
void blank_prolog_instructions(std::string& text) {
  for (auto at = text.find('<'); at != std::string::npos; at = text.find('<', at)) {
    const bool instruction = text.compare(at, 2, "<?") == 0;
    if (!instruction && text.compare(at, 4, "<!--") != 0) return;
    const auto end = text.find(instruction ? "?>" : "-->", at);
    if (end == std::string::npos) return;
    for (; instruction && at < end + 2; ++at) {
      if (text[at] != '\n') text[at] = ' ';
    }
    at = end;
  }
}

std::string syntax_problem(tinyxml2::XMLError error) {
  if (error == tinyxml2::XML_ERROR_EMPTY_DOCUMENT) return "it is empty";
  if (error == tinyxml2::XML_ERROR_MISMATCHED_ELEMENT)
    return "an element is closed by another's end tag";
  if (error == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE) return "an attribute is broken";
  return "an element is broken or never closed; is the file cut short?";
}

}  // namespace

std::string XmlNode::name() const { return element_ == nullptr ? "" : element_->Name(); }

std::string XmlNode::raw_text() const {
  std::string text;
  for (const auto* node = element_ == nullptr ? nullptr : element_->FirstChild(); node != nullptr;
       node = node->NextSibling()) {
    if (node->ToText() != nullptr) text += node->Value();
  }
  return text;
}

std::string XmlNode::text(const char* child_name) const {
  std::string whole = child(child_name).raw_text();
  if (const std::string_view trimmed = trim(whole); trimmed.size() != whole.size())
    return std::string(trimmed);
  return whole;
}

std::optional<std::string> XmlNode::attribute(const char* attribute_name) const {
  const char* value = element_ == nullptr ? nullptr : element_->Attribute(attribute_name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

XmlNode XmlNode::child(const char* child_name) const {
  return {element_ == nullptr ? nullptr : element_->FirstChildElement(child_name), source_};
}

std::vector<XmlNode> XmlNode::children(const char* child_name) const {
  std::vector<XmlNode> nodes;
  for (const auto* next = child(child_name).element_; next != nullptr;
       next = next->NextSiblingElement(child_name)) {
    nodes.emplace_back(next, source_);
  }
  return nodes;
}

int XmlNode::line() const { return element_ == nullptr ? 0 : element_->GetLineNum(); }

std::string XmlNode::place() const {
  return element_ == nullptr ? *source_ : fmt::format("{}:{}", *source_, line());
}

void XmlNode::refuse(const std::string& cause) const { throw InputError(place() + ": " + cause); }

XmlFile::XmlFile(std::string text, std::string source, const char* root_name)
    : source_(std::move(source)), document_(std::make_unique<tinyxml2::XMLDocument>()) {
  blank_prolog_instructions(text);
  if (contains(before(text, fmt::format("<{}", root_name)), "<!ENTITY")) {
    throw InputError(source_ + ": XML that declares entities is not supported");
  }
  const auto error = document_->Parse(text.data(), text.size());
  std::string().swap(text);  // The library has made a copy.
  if (error == tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED) {
    throw InputError(fmt::format("{}: the XML is nested deeper than the limit of {} levels",
                                 source_, TINYXML2_MAX_ELEMENT_DEPTH));
  }
  if (error != tinyxml2::XML_SUCCESS) {
    throw InputError(fmt::format("{}:{}: not well-formed XML: {}", source_,
                                 std::max(1, document_->ErrorLineNum()), syntax_problem(error)));
  }
  if (root().name() != root_name)
    root().refuse(fmt::format("expected <{}>, found <{}>", root_name, root().name()));
  if (const auto* second = document_->RootElement()->NextSiblingElement()) {
    XmlNode(second, &source_)
        .refuse("a second document follows the first; give each as a file of its own");
  }
}

XmlFile::XmlFile(const std::filesystem::path& path, const char* root_name)
    : XmlFile(read_text(path), path.string(), root_name) {}

XmlFile::~XmlFile() = default;

XmlNode XmlFile::root() const { return {document_->RootElement(), &source_}; }

}  // namespace mitsuite
