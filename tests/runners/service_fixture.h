#pragma once

#include "store/result_folder.h"
#include "tests/support/testing.h"

namespace mitsuite {

// Answers every request with the status in its first argument, on the port in its second.
inline constexpr const char* status_server = R"(import http.server, sys
class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    def do_GET(self):
        self.send_response(int(sys.argv[1]))
        self.send_header("Content-Length", "0")
        self.end_headers()
class Server(http.server.ThreadingHTTPServer):
    allow_reuse_address = False
Server(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
)";

class OwnService : public Program {
 protected:
  OwnService() { folder.write("app/serve.py", status_server); }

  Words run_of(const std::string& text, const Words& more = {"--trials", "1"}) const {
    Words arguments = {"run", folder.write("app/s.toml", "name = 'api'\n" + text), "--quick"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }
  std::string failure_of(const std::string& text) const {
    fs::remove_all(result_path("s"));
    EXPECT_EQ(mitsuite(run_of(text)).exit_status, 1) << text;
    const Json row = json({"show", "s"})["rows"].at(0);
    EXPECT_TRUE(row["score"].is_null());
    expect_nothing_left();
    return row["error"].dump();
  }
  static Words tests_in(const Json& rows) {
    Words names;
    for (const auto& row : rows) {
      names.push_back(row["test"].get<std::string>() + (row["primary"] == true ? "" : " *"));
    }
    return names;
  }
  // Of the first trial of the result's first test.
  Counters first_counters() const {
    return ResultFolder(result_path("s"))
        .load()
        .tests.at(0)
        .samples.at(0)
        .trials.at(0)
        .counters.to_map();
  }
  static Json row_named(const Json& rows, const std::string& test) {
    for (const auto& row : rows) {
      if (row["test"] == test) return row;
    }
    throw Failure("no row is called " + test + ": " + rows.dump());
  }
  static std::string served_with(const std::string& status) {
    return "[server]\nstart = 'python3 serve.py " + status + " $PORT'\n";
  }

  std::string wrk =
      "[load]\nwarmup = 0\nparser = 'wrk'\n"
      "run = 'wrk --latency -t1 -c2 --timeout 60 -d$DURATION http://127.0.0.1:$PORT/'\n";
};

}  // namespace mitsuite
