#include <fmt/format.h>

#include <csignal>
#include <fstream>

#include "host/files.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

const Tool& gimp_tool() {
  static const Tool tool{{"gimp-console", "gimp"}, "gimp", "--version"};
  return tool;
}

struct ImageSize {
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool operator==(const ImageSize&) const = default;
};

ImageSize input_size(const Job& job) { return {job.number("width"), job.number("width") * 2 / 3}; }

ImageSize output_size(const Job& job) {
  const auto [width, height] = input_size(job);
  if (job.option("operation") == "resize") return {width / 2, height / 2};
  return job.option("operation") == "rotate" ? ImageSize{height, width} : ImageSize{width, height};
}

// Gradients with fine texture and a narrow range of tones, so that every operation has work to do.
std::string generate_image(ImageSize size) {
  std::string image = fmt::format("P6\n{} {}\n255\n", size.width, size.height);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) {
      const std::int64_t grain = (x * x * 31 + y * y * 17 + x * y * 7) % 41;
      for (const std::int64_t tone :
           {100 * x / size.width, 100 * y / size.height, (x / 16 + y / 16) % 2 * 100}) {
        image += static_cast<char>(50 + tone + grain);
      }
    }
  }
  return image;
}

// Checks the size of a PPM file, and that its pixels are no copy of the input's.
void require_processed(const fs::path& path, ImageSize expected, std::string_view input) {
  std::ifstream file(path, std::ios::binary);
  const std::string image{std::istreambuf_iterator<char>(file), {}};
  const std::size_t pixel_bytes = 3 * expected.width * expected.height;
  const std::string_view header =
      std::string_view(image).substr(0, image.size() - std::min(image.size(), pixel_bytes));
  if (!header.starts_with("P6") ||
      !header.ends_with(fmt::format("\n{} {}\n255\n", expected.width, expected.height))) {
    throw Failure(fmt::format("GIMP did not write {} as an image of {} by {} pixels",
                              path.filename().string(), expected.width, expected.height));
  }
  if (input.ends_with(std::string_view(image).substr(header.size()))) {
    throw Failure("GIMP wrote the image back unchanged");
  }
}

// Evaluates one expression in a new GIMP, with the profile's scripts loaded.
Command gimp_command(const Workspace& workspace, const std::string& expression) {
  const bool version_2 = read_if_present(workspace.folder() / "major-version") == "2";
  Command command{
      {installed_program(gimp_tool()), "-n", "-i", "-d", "-f", "--stack-trace-mode=never",
       "--batch-interpreter=plug-in-script-fu-eval", "-b",
       "(begin (load \"batch.scm\") " + expression + ")"},
      {{version_2 ? "GIMP2_DIRECTORY" : "GIMP3_DIRECTORY", workspace.folder() / "settings"}}};
  // In 2.10 a quit within the same -b is skipped after an error, and GIMP hangs.
  if (version_2) {
    command.argv.insert(command.argv.end(), {"-b", "(gimp-quit 0)"});
  } else {
    command.argv.emplace_back("--quit");
  }
  return command;
}

// GIMP starts, and then blocks on opening a FIFO for its report, until the trial reads from that.
// So its long start-up needs no turns, and the sides' timed work begins together. The last line
// blocks until GIMP is stopped.
constexpr const char* batch_on_demand = R"scheme(
(close-output-port (open-output-file "ready"))
(call-with-output-file "report"
  (lambda (report)
    (set! gimp-message (lambda (text) (display text report) (newline report)))
    (mitsuite-batch '{} {})))
(open-input-file "report"))scheme";

// Good for one trial.
class GimpWorkload : public Workload {
 public:
  GimpWorkload(const Job& job, Workspace& workspace)
      : job_(job), workspace_(workspace), input_(generate_image(input_size(job))) {
    workspace.write("input.ppm", input_);
    workspace.run({{"mkfifo", "report"}});
    const std::string batch =
        fmt::format(batch_on_demand, job.option("operation"), job.number("images"));
    gimp_ = workspace.serve(gimp_command(workspace, batch), SIGKILL);
    gimp_->wait_until("start its script", [&] { return fs::exists(workspace.folder() / "ready"); });
  }

  std::vector<Reading> trial() override {
    gimp_->require_alive();
    const std::string report = workspace_.run({{"cat", "report"}}).out;
    // After an error in the script GIMP ends, and this throws with its last output.
    gimp_->wait_until("finish its script", [&] { return !report.empty(); });
    const Parsed parsed = parse_gimp(report);
    const std::int64_t images = job_.number("images");
    require_confirmed("GIMP", parsed.operations, images);
    for (std::int64_t i = 0; i < images; ++i) {
      const fs::path output = workspace_.folder() / fmt::format("output-{}.ppm", i);
      require_processed(output, output_size(job_), input_);
    }
    return job_readings(parsed);
  }

 private:
  const Job& job_;
  Workspace& workspace_;
  std::string input_;
  std::unique_ptr<Server> gimp_;
};

class GimpRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const std::uint64_t image_bytes = 2 * job.number("width") * job.number("width");
    return {.tools = {gimp_tool()},
            .disk_bytes = 16 * mebibyte + image_bytes * (job.number("images") + 1),
            .memory_bytes = 256 * mebibyte + 16 * image_bytes,
            .data = "settings",
            .changes_data = true,  // Each trial is the first batch of a new GIMP.
            .relocatable = true,
            .self_contained = true,
            .pausing = Pausing::sound,
            .can_be_pinned = false};
  }

  // GIMP's first start queries every plug-in, and takes several times as long as later ones.
  void prepare(const Job& job, Workspace& workspace) const override {
    const Output version = workspace.run({{installed_program(gimp_tool()), "--version"}});
    const std::string major(before(after(version.out, "version").value_or(""), "."));
    // 2.99 was on the way to 3, and understands the scripts of neither.
    if ((major != "2" && major != "3") || contains(version.out, "version 2.99"))
      throw Failure("this GIMP is neither 2.10 nor 3: " + output_tail(version.text()));
    workspace.write("major-version", major);
    workspace.write("batch.scm",
                    profile_file(job, "gimp-" + major + ".scm") + profile_file(job, "batch.scm"));
    parse_gimp(workspace.run(gimp_command(workspace, "(mitsuite-report 0 1)")).text());
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<GimpWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_gimp_runner() { return std::make_shared<GimpRunner>(); }

}  // namespace mitsuite
