#include "campaign/named_scripts.h"

#include <re2/re2.h>

#include <fstream>
#include <set>

#include "host/files.h"
#include "host/programs.h"
#include "model/text.h"

namespace mitsuite {
namespace {

// Words and operators. Quoted text may be a path or a line of its own, as in `sh -c '...'`, so it
// is given both whole and in pieces.
std::vector<std::string> shell_tokens(const std::string& line) {
  static const RE2 token(R"re("([^"]*)"|'([^']*)'|([;|&(`\n>]|[^\s;|&()`<>="']+))re");
  std::vector<std::string> tokens;
  re2::StringPiece rest(line);
  std::string double_quoted;
  std::string single_quoted;
  std::string plain;
  while (RE2::FindAndConsume(&rest, token, &double_quoted, &single_quoted, &plain)) {
    const std::string quoted = double_quoted + single_quoted;
    tokens.push_back(plain + quoted);
    if (words(quoted).size() < 2) continue;
    tokens.emplace_back(";");
    for (auto& inner : shell_tokens(quoted)) tokens.push_back(std::move(inner));
  }
  return tokens;
}

bool is_operator(const std::string& token) {
  return token.size() == 1 && contains(";|&(`\n", token);
}

bool is_interpreter(const std::string& token) {
  static const RE2 name(R"(\.|source|(ba|da|z|k)?sh|(python|pypy|perl|ruby|node|php|lua)[0-9.]*)");
  return RE2::FullMatch(fs::path(token).filename().string(), name);
}

bool looks_like_code(const fs::path& file) {
  static const std::set<std::string> extensions = {".sh",  ".bash", ".py",  ".pl",  ".rb", ".js",
                                                   ".ts",  ".php",  ".lua", ".sql", ".R",  ".awk",
                                                   ".jar", ".jmx",  ".fio", ".tcl", ".mk"};
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 4);
  return extensions.contains(file.extension()) || start.starts_with("#!") || start == "\177ELF";
}

bool belongs_to_the_system(const fs::path& file) {
  static const RE2 folders(
      "/(bin|sbin|lib|proc|sys|dev|usr/(bin|sbin|lib|lib64|libexec|share))/.*");
  return RE2::FullMatch(file.lexically_normal().string(), folders);
}

fs::path path_of(const std::string& word, const fs::path& folder) {
  for (const std::string home : {"~/", "$HOME/", "${HOME}/"}) {
    if (word.starts_with(home))
      return fs::path(environment_value("HOME")) / word.substr(home.size());
  }
  for (const std::string here : {"$PWD/", "${PWD}/"}) {
    if (word.starts_with(here)) return folder / word.substr(here.size());
  }
  return folder / word;
}

}  // namespace

std::map<std::string, fs::path> scripts_named_in(const std::string& line, fs::path folder) {
  std::map<std::string, fs::path> scripts;
  const std::vector<std::string> tokens = shell_tokens(line);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& word = tokens[i];
    const std::string previous = i == 0 ? ";" : tokens[i - 1];
    const bool is_output = previous == ">" || previous == "-o" || previous == "--output";
    if (word.empty() || is_output) continue;
    if (previous == "cd") {
      folder = path_of(word, folder);
      continue;
    }
    const bool is_program = is_operator(previous);
    const bool is_found_on_path = is_program && !contains(word, "/");
    const fs::path file =
        is_found_on_path ? find_program(word).value_or("") : path_of(word, folder);
    if (!is_file(file) || belongs_to_the_system(file)) continue;
    if (is_program || is_interpreter(previous) || looks_like_code(file)) scripts[word] = file;
  }
  return scripts;
}

}  // namespace mitsuite
