#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tinyxml2 {
class XMLDocument;
class XMLElement;
}  // namespace tinyxml2

namespace mitsuite {

// A view of one element that can say where it stands. It is valid while its XmlFile lives.
class XmlNode {
 public:
  XmlNode(const tinyxml2::XMLElement* element, const std::string* source)
      : element_(element), source_(source) {}

  explicit operator bool() const { return element_ != nullptr; }
  std::string name() const;
  // As written. An absent node has no text and no children.
  std::string raw_text() const;
  // The trimmed text of a child.
  std::string text(const char* child_name) const;
  std::optional<std::string> attribute(const char* attribute_name) const;
  XmlNode child(const char* child_name) const;
  // All children, or those of one name.
  std::vector<XmlNode> children(const char* child_name = nullptr) const;

  int line() const;
  // "FILE:LINE"
  std::string place() const;
  // Throws InputError "FILE:LINE: cause".
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  const tinyxml2::XMLElement* element_;
  const std::string* source_;
};

// A parsed document whose root has the expected name. Entities are never expanded and nothing is
// fetched.
class XmlFile {
 public:
  XmlFile(std::string text, std::string source, const char* root_name);
  XmlFile(const std::filesystem::path& path, const char* root_name);
  XmlFile(const XmlFile&) = delete;
  XmlFile& operator=(const XmlFile&) = delete;
  ~XmlFile();

  XmlNode root() const;

 private:
  std::string source_;
  std::unique_ptr<tinyxml2::XMLDocument> document_;
};

}  // namespace mitsuite
