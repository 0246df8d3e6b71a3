#pragma once

#include <filesystem>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <vector>

namespace mitsuite {

class XmlFile;

// A view of one element that can say where it stands. It is valid while its XmlFile lives.
class XmlNode {
 public:
  XmlNode(pugi::xml_node element, const XmlFile* file) : element_(element), file_(file) {}

  explicit operator bool() const { return !element_.empty(); }
  std::string name() const;
  // As written. An absent node has no text and no children.
  std::string raw_text() const;
  // The trimmed text of a child.
  std::string text(const char* child_name) const;
  std::optional<std::string> attribute(const char* attribute_name) const;
  XmlNode child(const char* child_name) const;
  // All children, or those of one name.
  std::vector<XmlNode> children(const char* child_name = nullptr) const;

  // "FILE:LINE"
  std::string place() const;
  // Throws InputError "FILE:LINE: cause".
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  pugi::xml_node element_;
  const XmlFile* file_;
};

// A parsed document whose root has the expected name. Entities are never expanded and nothing is
// fetched.
class XmlFile {
 public:
  XmlFile(std::string text, std::string source, const char* root_name);
  XmlFile(const std::filesystem::path& path, const char* root_name);
  XmlFile(const XmlFile&) = delete;
  XmlFile& operator=(const XmlFile&) = delete;
  ~XmlFile() = default;

  XmlNode root() const { return {document_.document_element(), this}; }
  // "FILE:LINE" of a byte; "FILE" for a negative offset.
  std::string place_of(std::ptrdiff_t offset) const;

 private:
  std::string source_;
  std::string text_;  // The parser works in it, and so spoils its lines.
  std::vector<std::ptrdiff_t> line_ends_;
  pugi::xml_document document_;
};

}  // namespace mitsuite
