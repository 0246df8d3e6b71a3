#include "parsers/json_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "text/text.h"

namespace mitsuite {
namespace {

// Google Benchmark writes these for some counters, though JSON does not have them.
std::string without_special_numbers(std::string text) {
  for (const char* number : {"NaN", "-NaN", "Infinity", "-Infinity"})
    text = replace_all(std::move(text), fmt::format("\": {}", number), "\": null");
  return text;
}

// Notes around the JSON may also start with a brace, so an object must go on with a key.
bool starts_an_object(std::string_view rest) {
  return rest.starts_with('{') && trim(rest.substr(1)).starts_with('"');
}

JsonDocuments objects_in(std::string_view output) {
  // A stray byte within a string would make the JSON invalid.
  const std::string text = without_special_numbers(valid_text(output));
  std::istringstream stream(text);
  JsonDocuments objects;
  std::streamoff read_up_to = 0;
  for (const auto line : lines(text)) {
    if (trim(line).empty()) continue;
    const std::streamoff start = trim(line).data() - text.data();
    if (start < read_up_to || !starts_an_object(std::string_view(text).substr(start))) continue;
    stream.seekg(start);
    stream >> objects.emplace_back();
    read_up_to = stream.tellg();
  }
  return objects;
}

std::string cause_of(const nlohmann::json::exception& error) {
  return shorten(valid_text(after(error.what(), "] ").value_or("")), 160);
}

}  // namespace

std::vector<Parsed> read_json_output(
    std::string_view output, const Log& log, const std::vector<std::string>& keys,
    std::string_view option, const std::function<std::vector<Parsed>(const JsonDocuments&)>& read) {
  try {
    JsonDocuments documents = objects_in(output);
    std::erase_if(documents, [&](const nlohmann::json& object) {
      return std::ranges::none_of(keys,
                                  [&](const std::string& key) { return object.contains(key); });
    });
    if (documents.empty()) log.fail_for_lack_of(fmt::format("JSON, which {} gives", option));
    std::vector<Parsed> runs = read(documents);
    if (runs.empty()) log.fail("the JSON holds no measurement");
    return runs;
  } catch (const nlohmann::json::parse_error& error) {
    log.fail("the JSON is cut short or damaged: " + cause_of(error));
  } catch (const nlohmann::json::exception& error) {
    log.fail(
        "the JSON is whole, but in a layout that mitsuite does not know, perhaps of another "
        "version: " +
        cause_of(error));
  }
}

double positive_field(const nlohmann::json& value, const Log& log, const std::string& what) {
  return log.positive(value.is_number() ? value.dump() : value.type_name(), what);
}

}  // namespace mitsuite
