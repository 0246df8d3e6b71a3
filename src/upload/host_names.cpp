#include "upload/host_names.h"

#include <re2/re2.h>

#include <algorithm>

#include "model/text.h"

namespace mitsuite {
namespace {

// These mark a host wherever they follow a dot, even in "db1.example.org.log".
constexpr std::string_view sure_domains = "com org net edu gov corp internal intranet localdomain";
// Under these, a name of two labels is one machine rather than an organization.
constexpr std::string_view private_domains =
    "corp internal intranet intra localdomain local lan home lab private example test invalid";
constexpr std::string_view other_domains = "app arpa biz cloud dev info int mil site tech xyz";
// Any other two letters are taken for a country.
constexpr std::string_view two_letter_extensions = "bc cs db el go gz hh hs js ko kt rb ts xz";
constexpr std::string_view countries_and_extensions = "cc in md mk ml pl pm ps py rs sh so";
constexpr std::string_view longer_extensions =
    "bak bin blend cfg class cnf conf cpp csv dat data exe html img ini jar java jpg json jsonl "
    "lock log lua onnx out php pid png service sock sql tar tgz tmp toml txt wav xml yaml yml zip "
    "zst";
// Java packages and kernel settings, such as org.example.Main and net.core.somaxconn.
constexpr std::string_view namespace_roots = "com org net java javax kernel vm fs";
constexpr std::string_view anonymous_hosts = "localhost www";

bool is_listed(std::string_view word, std::string_view list) {
  const auto listed = words(list);
  return std::ranges::find(listed, word) != listed.end();
}

bool is_alphabetic(std::string_view label) {
  return label.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

bool is_numeric(std::string_view label) {
  return label.find_first_not_of("0123456789") == std::string_view::npos;
}

// `labels` are the two or more parts of a dotted word, in lower case.
bool form_domain_name(const std::vector<std::string_view>& labels) {
  const auto is_sure = [](std::string_view label) {
    return is_listed(label.substr(0, label.find_first_of("-_")), sure_domains);
  };
  if (std::any_of(labels.begin() + 1, labels.end(), is_sure)) return true;
  const std::string_view last = labels.back();
  if (is_listed(last, private_domains) || is_listed(last, other_domains)) return true;

  const bool is_version = std::ranges::any_of(labels, is_numeric);
  const bool is_file = is_listed(last, two_letter_extensions) || is_listed(last, longer_extensions);
  if (is_version || is_file || last.size() < 2 || !is_alphabetic(last)) return false;
  if (labels.size() == 2) return last.size() == 2 && !is_listed(last, countries_and_extensions);
  return last.size() == 2 || !is_listed(labels.front(), namespace_roots);
}

// The first group of each match.
std::vector<std::string_view> captures_of(const RE2& pattern, std::string_view text) {
  std::vector<std::string_view> captures;
  re2::StringPiece rest(text.data(), text.size());
  re2::StringPiece capture;
  while (RE2::FindAndConsume(&rest, pattern, &capture))
    captures.emplace_back(capture.data(), capture.size());
  return captures;
}

}  // namespace

std::vector<std::string_view> find_domain_names(std::string_view text) {
  static const RE2 dotted_word(R"(([\pL\d][\pL\w-]*(?:\.[\pL\w-]*[\pL\d])+))");
  auto names = captures_of(dotted_word, text);
  std::erase_if(names,
                [](std::string_view name) { return !form_domain_name(split(lower(name), ".")); });
  return names;
}

std::string short_host_name(std::string_view name) {
  const std::string_view first = before(name, ".");
  const bool has_domain = first != name && !contains(name, " ") && !is_numeric(first);
  return has_domain ? std::string(first) : "";
}

std::vector<std::string> find_short_host_names(std::string_view text) {
  static const RE2 announced(
      R"((?:://(?:[^/\s]*@)?|\w@|\bssh +(?:-[pilFoJ] +\S+ +|-\w+ +)*|\s-h +|\b(?:psql|mysql|mariadb|pgbench) (?:.* )?-h|)"
      R"(host name |(?i:\bserver=)|(?i:--host(?:name)? +|(?:\b|_|pg)host(?:name)?(?:=|: *))))"
      R"(['"]?([A-Za-z](?:[\w.-]*\w)?))");
  std::vector<std::string> names;
  for (const auto name : captures_of(announced, text)) {
    const bool is_short = !contains(name, ".");
    // A name that is found as a domain name needs no entry of its own.
    if (is_short || find_domain_names(name).empty()) names.emplace_back(name);
  }
  for (const auto name : find_domain_names(text)) {
    const std::string lowered = lower(name);
    const auto labels = split(lowered, ".");
    if (labels.size() > 2 || is_listed(labels.back(), private_domains))
      names.push_back(short_host_name(name));
  }
  std::erase_if(names, [](const std::string& name) {
    return name.empty() || is_listed(lower(name), anonymous_hosts);
  });
  return names;
}

}  // namespace mitsuite
