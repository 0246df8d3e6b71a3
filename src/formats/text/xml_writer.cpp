#include "formats/text/xml_writer.h"

#include <tinyxml2.h>

#include <algorithm>

#include "text/text.h"

namespace mitsuite {
namespace {

// The library's own buffer would have to be copied at the end, and holds only 2 GiB.
class StringPrinter : public tinyxml2::XMLPrinter {
 public:
  explicit StringPrinter(std::string& document) : document_(document) {}

 protected:
  void PrintSpace(int depth) override {
    document_.append(2 * static_cast<std::size_t>(depth), ' ');
  }
  void Write(const char* data, std::size_t size) override { document_.append(data, size); }
  void Putc(char letter) override { document_ += letter; }

 private:
  std::string& document_;
};

}  // namespace

XmlWriter::XmlWriter(const char* root_name, Declaration declaration)
    : printer_(std::make_unique<StringPrinter>(document_)) {
  if (declaration == Declaration::first)
    printer_->PushDeclaration(R"(xml version="1.0" encoding="UTF-8")");
  open(root_name);
}

XmlWriter::~XmlWriter() = default;

void XmlWriter::open(const char* name) { printer_->OpenElement(name); }

void XmlWriter::attribute(const char* name, const std::string& text) {
  printer_->PushAttribute(name, valid_text(text).c_str());
}

void XmlWriter::text(const std::string& text) {
  const bool is_plain =
      std::ranges::all_of(text, [](char letter) { return letter >= ' ' && letter <= '~'; });
  printer_->PushText(is_plain ? text.c_str() : valid_text(text).c_str());
}

void XmlWriter::close() { printer_->CloseElement(); }

void XmlWriter::element(const char* name, const std::string& content) {
  open(name);
  text(content);
  close();
}

std::string XmlWriter::finish() {
  close();
  return std::move(document_);
}

}  // namespace mitsuite
