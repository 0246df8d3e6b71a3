#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <filesystem>
#include <random>
#include <vector>

#include "host/descriptor.h"
#include "workloads/workloads.h"

// The file traffic of unpacking, building and reading a kernel tree. No compiler runs.
namespace mitsuite::workloads {
namespace {

struct TreeFile {
  std::string path;
  std::size_t size;
};

struct Tree {
  std::vector<std::string> folders;  // Parents first.
  std::vector<TreeFile> sources;
  std::vector<TreeFile> objects;
};

// Sixteen files to a folder. Most are a few KiB, some hundreds; every fourth has an object file
// three times as big. Only the engine is used, since the standard's distributions differ between
// libraries.
Tree design_tree(std::size_t files) {
  std::mt19937 random(2620);  // NOLINT(cert-msc51-cpp): every machine must get the same tree.
  constexpr std::array<std::size_t, 16> kibibytes = {1, 1, 1, 1, 2,  2,  2,  4,
                                                     4, 4, 8, 8, 16, 16, 32, 128};
  Tree tree{{"tree"}};
  for (std::size_t i = 0; i < files; ++i) {
    if (i % 16 == 0)
      tree.folders.push_back(tree.folders[i / 16 / 12] + "/d" + std::to_string(i / 16));
    const std::size_t scale = kibibytes.at(random() % kibibytes.size()) * 1024;
    const std::size_t size = scale / 4 + random() % scale;
    const std::string stem = tree.folders.back() + "/f" + std::to_string(i);
    tree.sources.push_back({stem + ".c", size});
    if (i % 4 == 0) tree.objects.push_back({stem + ".o", 3 * size});
  }
  // A parallel make finishes files in no order.
  for (std::size_t i = tree.objects.size(); i > 1; --i)
    std::swap(tree.objects[i - 1], tree.objects[random() % i]);
  return tree;
}

constexpr std::size_t chunk_size = std::size_t{256} * 1024;

const std::string& filler() {
  static const std::string bytes(chunk_size, 'a');
  return bytes;
}

Descriptor open_checked(const std::string& path, int flags) {
  Descriptor file(::open(path.c_str(), flags, 0600));
  require(static_cast<bool>(file), "open");
  return file;
}

void write_files(const std::vector<TreeFile>& files) {
  for (const auto& [path, size] : files) {
    const Descriptor file = open_checked(path, O_WRONLY | O_CREAT | O_EXCL);
    for (std::size_t left = size; left > 0;) {
      const ssize_t written = ::write(file.get(), filler().data(), std::min(left, chunk_size));
      require(written > 0, "write");
      left -= written;
    }
  }
}

void read_files(const std::vector<TreeFile>& files) {
  static std::string buffer(chunk_size, '\0');
  for (const auto& [path, size] : files) {
    const Descriptor file = open_checked(path, O_RDONLY);
    std::size_t total = 0;
    bool intact = true;
    for (ssize_t count = 0; (count = ::read(file.get(), buffer.data(), buffer.size())) != 0;
         total += count) {
      require(count > 0, "read");
      intact = intact && std::memcmp(buffer.data(), filler().data(), count) == 0;
    }
    if (total != size || !intact)
      throw std::runtime_error(path + " does not hold the bytes that were written");
  }
}

void create_sources(const Tree& tree) {
  for (const auto& folder : tree.folders) require(::mkdir(folder.c_str(), 0700) == 0, "mkdir");
  write_files(tree.sources);
}

void flush_filesystem() { require(::syncfs(open_checked(".", O_RDONLY).get()) == 0, "syncfs"); }

// Unlike drop_caches, this needs no root, so that every user measures the same cold reads.
void forget_cached(const std::vector<TreeFile>& files) {
  for (const auto& entry : files) {
    const Descriptor file = open_checked(entry.path, O_RDONLY);
    errno = ::posix_fadvise(file.get(), 0, 0, POSIX_FADV_DONTNEED);
    require(errno == 0, "posix_fadvise");
  }
}

// Each pass: a flush and `before`, the timed `work`, then `after`.
template <typename Before, typename Work, typename After>
void time_passes(const char* phase, const std::vector<TreeFile>& files, int passes, Before before,
                 Work work, After after) {
  double bytes = 0;
  double seconds = 0;
  for (int pass = 0; pass < passes; ++pass) {
    flush_filesystem();
    before();
    const Stopwatch watch;
    work();
    seconds += watch.seconds();
    after();
    for (const auto& file : files) bytes += static_cast<double>(file.size);
  }
  flush_filesystem();
  std::printf("%s total runs %d avg %.4f MB/s\n", phase, passes, bytes / (1024 * 1024) / seconds);
}

}  // namespace

void compilebench(const std::string& phase, std::size_t files, int passes) {
  const Tree tree = design_tree(files);
  std::vector<TreeFile> everything = tree.sources;
  everything.insert(everything.end(), tree.objects.begin(), tree.objects.end());
  const auto nothing = [] {};
  if (phase == "set-up-compile" || phase == "set-up-read") {
    create_sources(tree);
    if (phase == "set-up-read") write_files(tree.objects);
    flush_filesystem();
  } else if (phase == "create") {
    const auto check_and_remove = [&] {
      read_files(tree.sources);
      std::filesystem::remove_all(tree.folders.front());
    };
    const auto create = [&] { create_sources(tree); };
    time_passes("initial create", tree.sources, passes, nothing, create, check_and_remove);
  } else if (phase == "compile") {
    const auto check_and_remove = [&] {
      read_files(tree.objects);
      for (const auto& object : tree.objects) require(::unlink(object.path.c_str()) == 0, "unlink");
    };
    const auto compile = [&] { write_files(tree.objects); };
    time_passes("compile", tree.objects, passes, nothing, compile, check_and_remove);
  } else if (phase == "read") {
    const auto forget = [&] { forget_cached(everything); };
    const auto read = [&] { read_files(everything); };
    time_passes("read compiled tree", everything, passes, forget, read, nothing);
  } else {
    throw std::invalid_argument("unknown phase " + phase);
  }
}

}  // namespace mitsuite::workloads
