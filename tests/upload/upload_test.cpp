#include <fcntl.h>

#include "formats/phoronix/result_xml.h"
#include "formats/text/file.h"
#include "host/programs.h"
#include "host/sockets.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class Uploading : public Program {
 protected:
  Uploading() { environment.erase("http_proxy"), environment.erase("https_proxy"); }

  void serve(const Words& argv) {
    const Descriptor out = open_file(folder / "server.out", O_WRONLY | O_CREAT);
    server = std::make_unique<Process>(Command{argv, {}, folder.path()},
                                       Launch{.stop_signal = SIGTERM}, out.get(), out.get());
  }
  std::string start_stand_in() {
    serve({"python3", SOURCE_DIR "/tests/upload/stand_in.py"});
    EXPECT_TRUE(eventually([&] { return !read_if_present(folder / "server.out").empty(); }));
    return "http://127.0.0.1:" + read_if_present(folder / "server.out");
  }
  std::vector<Json> requests() const {
    std::vector<Json> all;
    for (const auto& line : split_list(read_if_present(folder / "requests.jsonl"), "\n"))
      all.push_back(Json::parse(line));
    return all;
  }
  Output upload(const std::string& url, const Words& more = {}) const {
    Words arguments = {"upload", input, "--to", url};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return mitsuite(arguments);
  }

  std::string input = SOURCE_DIR "/examples/percona-2018.csv";
  std::unique_ptr<Process> server;
};

TEST_F(Uploading, ToNginxOverTlsWithATokenAndBack) {
  ASSERT_TRUE(
      run_program({{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                    "ec_paramgen_curve:P-256", "-nodes", "-keyout", "key.pem", "-out", "cert.pem",
                    "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"},
                   {},
                   folder.path()})
          .succeeded());
  const ReservedPort plain;
  const ReservedPort secure;
  folder.write(
      "nginx.conf",
      "daemon off; master_process off; pid nginx.pid; error_log stderr; events {} http { "
      "access_log off;"
      "client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; "
      "scgi_temp_path t;"
      "server { listen 127.0.0.1:" +
          std::to_string(plain.number()) + "; listen 127.0.0.1:" + std::to_string(secure.number()) +
          " ssl;"
          "ssl_certificate cert.pem; ssl_certificate_key key.pem; root scratch; dav_methods PUT; "
          "autoindex on;"
          "if ($http_authorization != 'Bearer s3cret') { return 401; } } }");
  serve({"nginx", "-p", "./", "-e", "stderr", "-c", "nginx.conf"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "nginx.pid"); }));
  const std::string http = "http://127.0.0.1:" + std::to_string(plain.number());
  const std::string https = "https://127.0.0.1:" + std::to_string(secure.number());

  const Output refused = upload(http + "/a.xml?signature=hidden");
  EXPECT_EQ(refused.exit_status, 1);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("status 401"), Not(HasSubstr("hidden"))));
  environment["MITSUITE_UPLOAD_TOKEN"] = "s3cret";
  EXPECT_THAT(upload(https + "/a.xml").err, HasSubstr("certificate"));
  const std::string payload = upload(http + "/a.xml", {"--dry-run"}).out;
  EXPECT_THAT(folder_entries(scratch), IsEmpty());

  const Output sent = upload(http + "/a.xml");
  EXPECT_EQ(sent.exit_status, 0);
  EXPECT_THAT(sent.err, HasSubstr("mitsuite compare " + http + "/a.xml --token-file FILE"));
  EXPECT_THAT(
      mitsuite({"compare", http + "/", "--token-file", folder.write("token", "s3cret\n")}).err,
      HasSubstr("is a web page or a listing of files"));
  EXPECT_EQ(read_bytes(scratch / "a.xml"), payload);
  EXPECT_THAT(payload, Not(HasSubstr("xeon-e5")));
  expect_valid_result_xml(scratch / "a.xml");
  const std::string location(
      trim(upload(https + "/", {"--gzip", "--keep-names", "--ca-file", "cert.pem"}).out));
  EXPECT_EQ(json({"compare", location, "--ca-file", "cert.pem", "--token-file", "token"})["rows"],
            json({"compare", input})["rows"]);
}

TEST_F(Uploading, ToPhoromaticOnlyAnUploadIdProvesSuccess) {
  const std::string url = start_stand_in();
  EXPECT_THAT(upload(url, {"--protocol", "phoromatic", "--account", "WRONG1"}).err,
              HasSubstr("Invalid User"));
  const Output first = upload(url, {"--protocol", "phoromatic", "--account", "GOOD01"});
  EXPECT_EQ(first.exit_status, 1);
  EXPECT_THAT(first.err, HasSubstr("Approve it"));
  EXPECT_EQ(upload(url, {"--protocol", "phoromatic", "--account", "GOOD01"}).out,
            "Phoromatic upload 7\n");
  EXPECT_EQ(upload(url, {"--protocol", "phoromatic", "--account", "GOOD01", "--dry-run"}).out,
            requests().back()["body"].get<std::string>());
}

TEST_F(Uploading, ToOpenBenchmarkingNeedsConsent) {
  const std::string url = start_stand_in();
  const Output unasked = upload(url, {"--protocol", "openbenchmarking"});
  EXPECT_EQ(unasked.exit_status, 2);
  EXPECT_THAT(unasked.err, HasSubstr("is public"));
  EXPECT_THAT(requests(), IsEmpty());
  for (int i = 0; i < 2; ++i)
    EXPECT_EQ(upload(url, {"--protocol", "openbenchmarking", "--yes"}).out, "/result/1\n");
  EXPECT_EQ(requests().size(), 3U) << "the id is asked for once";
}

TEST_F(Uploading, OnlyASafeRequestIsRepeatedAndRepliesAreBounded) {
  const std::string url = start_stand_in();
  environment["MITSUITE_UPLOAD_TOKEN"] = "s3cret";
  EXPECT_THAT(upload(url + "/busy", {"--method", "POST"}).err,
              AllOf(HasSubstr("status 503"), Not(HasSubstr("s3cret"))));
  EXPECT_EQ(requests().size(), 1U);
  EXPECT_EQ(upload(url + "/busy").exit_status, 1);
  EXPECT_EQ(requests().size(), 4U);
  EXPECT_THAT(upload(url + "/endless").err, HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(upload(url + "/silent", {"--timeout", "0.5"}).err, HasSubstr("timed out"));
}

TEST_F(Uploading, ARepeatWaitsAsLongAsTheServerAsks) {
  const std::string url = start_stand_in();
  for (const std::string form : {"seconds", "date", "past", "nonsense"}) {
    const Output output = upload(url + "/pause/" + form);
    EXPECT_EQ(output.exit_status, 0) << output.err;
  }
  EXPECT_EQ(requests().size(), 8U);
}

TEST_F(Uploading, NothingIsRepeatedAfterALastingFaultOrTooLongAPause) {
  const std::string url = start_stand_in();
  const Output impatient = upload(url + "/pause/hours");
  EXPECT_EQ(impatient.exit_status, 1);
  EXPECT_THAT(impatient.err, HasSubstr("asks for a pause of 2"));
  EXPECT_THAT(upload(url + "/pause/seconds", {"--method", "POST"}).err, HasSubstr("status 429"));
  EXPECT_THAT(upload(url + "/broken").err, HasSubstr("status 500"));
  EXPECT_EQ(requests().size(), 3U);
}

// The stand-in is the proxy as well. A request that came through a proxy has a whole URL as its
// path.
TEST_F(Uploading, ARequestForLoopbackGoesPastEveryProxy) {
  const std::string url = start_stand_in();
  const std::string port = url.substr(url.rfind(':'));
  const std::string token = folder.write("token", "s3cret\n");
  for (const char* variable : {"http_proxy", "all_proxy", "ALL_PROXY"}) {
    environment[variable] = url;
    for (const std::string host : {"127.0.0.1", "LocalHost", "127.1"}) {
      const std::string target = "http://" + host + port + "/broken";
      EXPECT_EQ(upload(target, {"--token-file", token}).exit_status, 1);
      EXPECT_EQ(mitsuite({"show", target, "--token-file", token}).exit_status, 2);
    }
    environment.erase(variable);
  }
  EXPECT_EQ(requests().size(), 18U);
  for (const auto& request : requests()) EXPECT_EQ(request["path"], "/broken");
}

TEST_F(Uploading, BadDestinationsAreRefusedBeforeAnythingIsSent) {
  environment["MITSUITE_UPLOAD_TOKEN"] = "s3cret";
  for (const char* url : {"file:///tmp/x", "http://me:pw@127.0.0.1/", "http://results.invalid/x",
                          "http://127.0.0.1.invalid/", "http://127.0.0.1:80@results.invalid/",
                          "http://[::1].invalid/", "http://127.0.0.256/", "https:///x", "https://",
                          "https://results.invalid:port/"}) {
    EXPECT_EQ(upload(url, {"--dry-run"}).exit_status, 2) << url;
  }
  for (const char* url : {"http://[::1]:1/", "http://127.8.9.1/", "HTTPS://results.invalid/?a@b"}) {
    EXPECT_EQ(upload(url, {"--dry-run"}).exit_status, 0) << url;
  }
  EXPECT_THAT(mitsuite({"upload", input}).err, HasSubstr("no default destination"));
}

TEST_F(Uploading, ToARealPhoromaticServer) {
  REQUIRE_ROOT();
  REQUIRE_REFERENCE();
  if (environment_value("PTS_DIR").empty())
    GTEST_SKIP() << "PTS_DIR names no checkout of the Phoronix Test Suite";
  environment["PTS_DIR"] = environment_value("PTS_DIR");
  const Output output =
      run_program({{"unshare", "--net", "--pid", "--fork", "--mount-proc",
                    SOURCE_DIR "/tests/upload/real-phoromatic",
                    reference_folder() / "tools/phoronix-offline", program, input},
                   environment,
                   folder.path()},
                  280);
  EXPECT_THAT(output.text(), AllOf(HasSubstr("Invalid User"), HasSubstr("Waiting For Approval"),
                                   HasSubstr("Phoromatic upload 1")));
  EXPECT_THAT(read_if_present(folder / "viewer.html"),
              AllOf(HasSubstr("oltp_read_only pool=100G"), HasSubstr("810.76")));
}

}  // namespace
}  // namespace mitsuite
