#include "runners/phoronix/downloads.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "host/files.h"
#include "host/http.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/programs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::vector<fs::path> download_caches(const Job& job) {
  std::vector<fs::path> caches = {job.folder, home_folder() / "download-cache"};
  for (const auto& folder : split_list(environment_value("PTS_DOWNLOAD_CACHE"), ":"))
    caches.emplace_back(folder);
  caches.push_back(fs::path(environment_value("HOME")) / ".phoronix-test-suite/download-cache");
  caches.emplace_back("/var/cache/phoronix-test-suite/download-cache");
  return caches;
}

// Empty if the file is the right one.
std::string checksum_problem(const fs::path& file, TextMap package) {
  for (const char* algorithm : {"SHA256", "MD5"}) {
    if (package[algorithm].empty()) continue;
    const std::string found = file_digest(algorithm, file);
    if (found != lower(package[algorithm]))
      return fmt::format("its {} checksum is {}, not {}", algorithm, found, package[algorithm]);
  }
  const auto size = to_integer(package["FileSize"]).value_or(0);
  const bool unchecked = package["SHA256"].empty() && package["MD5"].empty();
  return unchecked && size > 0 && fs::file_size(file) != static_cast<std::uintmax_t>(size)
             ? "its size is wrong"
             : "";
}

std::string download_problem(const std::string& url, const fs::path& target, const TextMap& package,
                             double seconds) {
  const fs::path draft = target.string() + ".part";
  fs::create_directories(target.parent_path());
  const Descriptor file = open_file(draft, O_WRONLY | O_CREAT | O_TRUNC);
  const HttpReply reply =
      http({.url = url,
            .seconds = seconds,
            .most_bytes = free_bytes(target.parent_path()),
            .follow_redirects = true,
            .download = true,
            .receive = [&](std::string_view data) { write_all(file, data, draft); }});
  std::string problem = reply.succeeded() ? checksum_problem(draft, package) : reply.problem();
  if (problem.empty()) fs::rename(draft, target);
  fs::remove(draft);
  return problem;
}

std::optional<fs::path> obtain(const Job& job, TextMap package, double seconds,
                               std::vector<std::string>& problems) {
  const std::string name = package["FileName"];
  fs::path own_copy = cache_folder() / "downloads" /
                      id_for(package["URL"] + package["SHA256"] + package["MD5"]) / name;
  auto caches = download_caches(job);
  caches.push_back(own_copy.parent_path());
  for (const auto& cache : caches) {
    if (::access((cache / name).c_str(), R_OK) != 0) continue;
    const std::string problem = checksum_problem(cache / name, package);
    if (problem.empty()) return cache / name;
    problems.push_back(fmt::format("{}: {}", (cache / name).string(), problem));
  }
  for (const auto& url : split_list(package["URL"])) {
    const std::string problem = download_problem(url, own_copy, package, seconds);
    if (problem.empty()) return own_copy;
    problems.push_back(fmt::format("{}: {}", url, problem));
  }
  return std::nullopt;
}

}  // namespace

void provide_downloads(const Job& job, Workspace& workspace, const fs::path& folder) {
  for (TextMap package : job.scripts.downloads) {
    std::vector<std::string> problems;
    if (const auto file = obtain(job, package, workspace.allowed_seconds(), problems)) {
      workspace.copy_in(*file, folder / package["FileName"]);
    } else if (package["Optional"] != "TRUE") {
      throw Failure(fmt::format(
          "cannot get {}: {}", package["FileName"],
          problems.empty() ? "it has no URL and is in no cache" : join(problems, "; ")));
    }
  }
}

}  // namespace mitsuite
