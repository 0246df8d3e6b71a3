#include "campaign/named_scripts.h"

#include <glob.h>
#include <re2/re2.h>

#include <fstream>
#include <set>

#include "host/files.h"
#include "host/programs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Words and operators. Quoted text may be a path or a line of its own, as in `sh -c '...'`, so it
// is given both whole and in pieces.
std::vector<std::string> shell_tokens(const std::string& line) {
  static const RE2 token(R"re("([^"]*)"|'([^']*)'|([;|&()`\n>]|[^\s;|&()`<>="']+))re");
  std::vector<std::string> tokens;
  re2::StringPiece rest(line);
  std::string double_quoted;
  std::string single_quoted;
  std::string plain;
  while (RE2::FindAndConsume(&rest, token, &double_quoted, &single_quoted, &plain)) {
    const std::string quoted = double_quoted + single_quoted;
    tokens.push_back(plain + quoted);
    if (words(quoted).size() < 2) continue;
    tokens.emplace_back("(");
    for (auto& inner : shell_tokens(quoted)) tokens.push_back(std::move(inner));
    tokens.emplace_back(")");
  }
  return tokens;
}

// Whether the word after this one, and after any flags, is code whatever it holds.
bool introduces_code(const std::string& token) {
  static const RE2 name(
      R"([;|&(`\n]|\.|source|(ba|da|z|k)?sh|(python|pypy|perl|ruby|node|php|lua)[0-9.]*|make)");
  return RE2::FullMatch(fs::path(token).filename().string(), name);
}

bool looks_like_code(const std::string& word, const fs::path& file) {
  static const std::set<std::string> extensions = {
      ".sh",  ".bash", ".py",  ".pl",  ".rb",  ".js",   ".ts",   ".php",
      ".lua", ".sql",  ".R",   ".awk", ".jar", ".jmx",  ".fio",  ".tcl",
      ".mk",  ".conf", ".cnf", ".cfg", ".ini", ".toml", ".yaml", ".yml"};
  std::string start(4, '\0');
  std::ifstream(file, std::ios::binary).read(start.data(), 4);
  const bool written_as_a_program = word.starts_with("./") && ::access(file.c_str(), X_OK) == 0;
  return written_as_a_program || extensions.contains(file.extension()) || start.starts_with("#!") ||
         start == "\177ELF";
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

std::vector<fs::path> files_matching(const fs::path& pattern) {
  glob_t matches{};
  std::vector<fs::path> files;
  if (::glob(pattern.c_str(), 0, nullptr, &matches) == 0) {
    files.assign(matches.gl_pathv, matches.gl_pathv + matches.gl_pathc);
  }
  ::globfree(&matches);
  return files;
}

class ScriptFinder {
 public:
  explicit ScriptFinder(const fs::path& folder) : folders_{folder} {}

  void take(const std::string& token) {
    const bool is_output = previous_ == ">" || previous_ == "-o" || previous_ == "--output";
    if (token == "(") {
      folders_.push_back(folders_.back());
    } else if (token == ")") {
      if (folders_.size() > 1) folders_.pop_back();
    } else if (previous_ == "cd") {
      folders_.back() = path_of(token, folders_.back());
    } else if (!token.empty() && !is_output) {
      take_word(token);
    }
    if (!token.starts_with('-')) code_comes_next_ = introduces_code(token);
    previous_ = token;
  }

  const std::map<std::string, fs::path>& scripts() const { return scripts_; }

 private:
  void take_word(const std::string& word) {
    const fs::path& folder = folders_.back();
    if (word == "make") add("Makefile", folder / "Makefile", true);
    if (previous_ == "-m") add(word + ".py", folder / (word + ".py"), true);
    // A program on PATH may stand behind a wrapper, as in `taskset -c 0 bench`.
    if (!contains(word, "/")) add(word, find_program(word).value_or(""), true);
    add(word, path_of(word, folder), code_comes_next_);
    if (!contains(word, "*")) return;
    for (const auto& file : files_matching(path_of(word, folder))) {
      add(file.lexically_relative(folder), file, false);
    }
  }

  void add(const std::string& name, const fs::path& file, bool is_code) {
    if (!is_file(file) || belongs_to_the_system(file)) return;
    if (is_code || looks_like_code(name, file)) scripts_[name] = file;
  }

  std::vector<fs::path> folders_;  // One for each subshell that is open.
  std::string previous_;
  bool code_comes_next_ = true;
  std::map<std::string, fs::path> scripts_;
};

}  // namespace

std::map<std::string, fs::path> scripts_named_in(const std::string& line, const fs::path& folder) {
  ScriptFinder finder(folder);
  const std::string plain = replace_all(replace_all(line, "$(pwd)", "$PWD"), "`pwd`", "$PWD");
  for (const auto& token : shell_tokens(plain)) finder.take(token);
  return finder.scripts();
}

}  // namespace mitsuite
