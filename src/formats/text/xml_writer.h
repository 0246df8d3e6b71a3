#pragma once

#include <memory>
#include <string>

namespace tinyxml2 {
class XMLPrinter;
}

namespace mitsuite {

// Writes a document as it goes, so that a large result never stands as a tree. Any text is safe in
// it.
class XmlWriter {
 public:
  // Without a declaration, the document can also stand within a web page.
  enum class Declaration { first, none };
  explicit XmlWriter(const char* root_name, Declaration declaration = Declaration::first);
  XmlWriter(const XmlWriter&) = delete;
  XmlWriter& operator=(const XmlWriter&) = delete;
  ~XmlWriter();

  // The name must outlive the element. Attributes come first.
  void open(const char* name);
  void attribute(const char* name, const std::string& text);
  void text(const std::string& text);
  void close();
  void element(const char* name, const std::string& content);

  // Closes the root.
  std::string finish();

 private:
  std::string document_;
  std::unique_ptr<tinyxml2::XMLPrinter> printer_;
};

}  // namespace mitsuite
