#include "pooling/search.h"

#include <algorithm>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

bool is_called(const std::string& name, const std::string& profile, const std::string& text) {
  return contains(lower(name), lower(text)) || profile == text;
}

std::vector<std::string> search_texts(const std::vector<std::string>& values,
                                      const std::function<bool(const std::string&)>& finds_any) {
  std::vector<std::string> texts;
  for (const auto& value : values) {
    std::vector<std::string> items = split_list(value);
    if (items.empty() || finds_any(value)) items = {value};
    texts.insert(texts.end(), items.begin(), items.end());
  }
  return texts;
}

void keep_only_tests(Result& result, const std::vector<std::string>& values) {
  if (values.empty()) return;
  const std::vector<std::string> names = distinct_names(result.tests);
  const auto found_by = [&](const std::string& text) {
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (is_called(names[i], result.tests[i].profile, text)) found.push_back(i);
    }
    return found;
  };
  const auto finds_any = [&](const std::string& text) { return !found_by(text).empty(); };
  std::vector<bool> is_kept(names.size());
  for (const auto& text : search_texts(values, finds_any)) {
    if (!finds_any(text))
      throw InputError("--only '" + text + "' finds no test." + suggest(text, names));
    for (const std::size_t test : found_by(text)) is_kept[test] = true;
  }
  std::vector<Test> kept;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (is_kept[i]) kept.push_back(std::move(result.tests[i]));
  }
  result.tests = std::move(kept);
}

}  // namespace mitsuite
