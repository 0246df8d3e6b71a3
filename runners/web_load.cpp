#include "runners/web_load.h"

#include <fmt/format.h>

#include <cmath>

#include "host/files.h"
#include "host/http.h"
#include "host/identity.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

std::int64_t page_bytes(const Job& job) { return job.number_or("page-size", 4096); }

// Only a done() hook: request() or response() would slow wrk down.
constexpr const char* wrk_script = R"lua(
done = function(summary, latency, requests)
  io.write(string.format("exact bytes: %.0f\nexact mean latency in ms: %.6f\n",
                         summary.bytes, latency.mean / 1000))
  io.write(string.format("exact median latency in ms: %.6f\nexact p99 latency in ms: %.6f\n",
                         latency:percentile(50) / 1000, latency:percentile(99) / 1000))
end
)lua";

class WebLoad : public LoadWorkload {
 public:
  WebLoad(const Job& job, Workspace& workspace, const WebServerStarter& start_server)
      : job_(job),
        workspace_(workspace),
        page_(random_hex(page_bytes(job) / 2 + 1).substr(0, page_bytes(job))) {
    workspace.write("www/page.html", page_);
    workspace.write("report.lua", wrk_script);
    const int port = workspace.free_port();
    url_ = fmt::format("{}://127.0.0.1:{}/page.html", uses_tls(job) ? "https" : "http", port);
    server_ = start_server(port);
    // Until the pid file exists the port may be someone else's, and must not be touched.
    server_->wait_until("take its port",
                        [&] { return std::filesystem::exists(workspace.folder() / "server.pid"); });
  }

 private:
  LoadRun run_load(int sides) override {
    const std::int64_t seconds = sides * job_.number("seconds");
    require_page("before");
    LoadRun run = job_.option("client") == "ab" ? run_ab(seconds) : run_wrk(seconds);
    const Parsed& parsed = run.parsed;
    require_page("after");
    // Neither tool objects to a redirect, or to a short page with status 200.
    if (parsed.operations == 0 || parsed.bytes / parsed.operations < page_bytes(job_)) {
      throw Failure(fmt::format("{} responses brought only {} bytes, so they were not all the page",
                                parsed.operations, parsed.bytes));
    }
    return run;
  }

  bool keeps_alive() const { return job_.option("keep-alive") == "on"; }
  // The slowest response that is not yet an error.
  std::string response_limit() const {
    return fmt::format("{}", std::ceil(workspace_.patience_seconds()));
  }

  // A server that is gone or frozen explains more than the client's empty report would.
  Output run_client(const std::vector<std::string>& argv) {
    Output output = run_generators(workspace_, {{.argv = argv}}).front();
    server_->require_alive();
    return output;
  }

  LoadRun run_wrk(std::int64_t seconds) {
    std::vector<std::string> argv = {"wrk", "--script", "report.lua", "--timeout",
                                     response_limit()};
    const std::int64_t threads = evenly_loaded_threads(job_, job_.number("connections"));
    argv.insert(argv.end(), {"--threads", std::to_string(threads)});
    argv.insert(argv.end(), {"--connections", job_.option("connections"), "--duration",
                             std::to_string(seconds)});
    if (!keeps_alive()) argv.insert(argv.end(), {"--header", "Connection: close"});
    argv.push_back(url_);
    const Output output = run_client(argv);
    return {.parsed = parse_wrk(output.text()),
            .own_seconds = output.seconds,
            .wall_seconds = output.wall_seconds};
  }

  LoadRun run_ab(std::int64_t seconds) {
    // -t resets -n to 50000, so -n follows it. ab reserves memory for each request, and one thread
    // makes fewer.
    std::vector<std::string> argv = {
        "ab", "-q", "-s", response_limit(), "-c", job_.option("connections")};
    argv.insert(argv.end(), {"-t", std::to_string(seconds)});
    argv.insert(argv.end(), {"-n", std::to_string(std::min<std::int64_t>(
                                       500'000 * job_.number("seconds"), 50'000'000))});
    argv.insert(argv.end(), {"-e", "percentiles.csv"});
    if (keeps_alive()) argv.emplace_back("-k");
    argv.push_back(url_);
    const Output output = run_client(argv);
    const std::string percentiles = read_if_present(workspace_.folder() / "percentiles.csv");
    const Parsed parsed = parse_ab(output.text() + "\n" + percentiles + "\n");
    // Our page is static, so a response of another length was not the page.
    if (parsed.other_lengths > 0) {
      throw Failure(fmt::format("ab: the run was broken: {} responses had the wrong length",
                                parsed.other_lengths));
    }
    return {.parsed = parsed, .own_seconds = output.seconds, .wall_seconds = output.wall_seconds};
  }

  void require_page(const char* when) {
    server_->require_alive();
    HttpRequest request{.url = url_, .seconds = workspace_.patience_seconds(), .direct = true};
    request.most_bytes += page_.size();
    if (uses_tls(job_)) request.ca_file = workspace_.folder() / certificate_file;
    const HttpReply reply = http(request);
    if (reply.status == 200 && reply.body == page_) return;
    server_->require_alive();
    const std::string answer = reply.status == 200 ? "another body" : reply.problem();
    throw Failure(
        fmt::format("{} did not serve the page {} the load: {}", job_.title, when, answer));
  }

  const Job& job_;
  Workspace& workspace_;
  std::string page_;
  std::string url_;
  std::unique_ptr<Server> server_;
};

}  // namespace

bool uses_tls(const Job& job) { return job.option_or("tls", "off") == "on"; }

std::int64_t most_open_connections(const Job& job) {
  // A proxy adds both ends of a second connection.
  const int each = job.option_or("proxy", "off") == "on" ? 5 : 2;
  return each * job.number("connections") + 64;
}

Needs web_needs(const Job& job, const Tool& server) {
  const Tool client = job.option("client") == "ab" ? Tool{{"ab"}, "apache2-utils", "-V"}
                                                   : Tool{{"wrk"}, "wrk", "-v"};
  return {.tools = {server, client},
          .memory_bytes = 128 * mebibyte + 4 * page_bytes(job),
          .open_files = static_cast<std::uint64_t>(most_open_connections(job)) + 64,
          .self_contained = true,
          .pausing = Pausing::sound,
          .reports_latency = true,
          .fixed_time = true,
          .starts_warm = true};
}

std::unique_ptr<Workload> start_web_load(const Job& job, Workspace& workspace,
                                         const WebServerStarter& start_server) {
  return std::make_unique<WebLoad>(job, workspace, start_server);
}

}  // namespace mitsuite
