#include "upload/protocols.h"

#include <fmt/format.h>

#include "codec/json_codec.h"
#include "formats/text/file.h"
#include "host/files.h"
#include "host/identity.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// The client version whose protocol we speak.
constexpr const char* phoronix_core_version = "10860";

HttpRequest form_post(const Endpoint& endpoint, const std::string& script, const TextMap& fields) {
  HttpRequest request = endpoint.request();
  if (!endpoint.shown().ends_with(".php"))
    request.url = endpoint.shown() + (endpoint.shown().ends_with('/') ? "" : "/") + script;
  request.method = "POST";
  request.headers.insert(request.headers.end(),
                         {"Content-Type: application/x-www-form-urlencoded", "Expect:"});
  std::vector<std::string> pairs;
  for (const auto& [name, value] : fields) pairs.push_back(name + "=" + form_encoded(value));
  request.body = join(pairs, "&");
  return request;
}

TextMap xml_fields(const std::string& xml) {
  constexpr std::size_t packed_from = 10'000;
  const bool packed = xml.size() > packed_from;
  return {{packed ? "composite_xml_gz" : "composite_xml",
           base64(packed ? compress(xml, Packing::raw_deflate) : xml)},
          {"composite_xml_hash", hex_digest("SHA1", xml)}};
}

// PHP may print warnings ahead of the JSON.
Json reply_part(const HttpReply& reply, const std::string& key) {
  const auto name = reply.body.find('"' + key + '"');
  const auto start = name == std::string::npos ? name : reply.body.rfind('{', name);
  try {
    Json json = start == std::string::npos ? Json()
                                           : parse_json(std::string_view(reply.body).substr(start));
    if (json.is_object() && json[key].is_object()) return json[key];
  } catch (const InputError& error) {
    throw Failure(std::string("the server's reply: ") + error.what());
  }
  throw Failure(
      fmt::format("the reply is not that of a {} server: {}", key, output_tail(reply.body)));
}

std::string text_at(const Json& object, const char* key) {
  if (!object.is_object() || !object.contains(key)) return {};
  if (object[key].is_number_integer()) return object[key].dump();
  return object[key].is_string() ? shorten(object[key].get<std::string>(), 500) : "";
}

class PlainHttp : public Protocol {
 public:
  explicit PlainHttp(ProtocolOptions options) : options_(std::move(options)) {}

  HttpRequest request(const Endpoint& endpoint, const Upload& upload) const override {
    HttpRequest request = endpoint.request();
    request.method = options_.method;
    const bool names_folder = endpoint.url.ends_with('/') && endpoint.parsed().query.empty();
    if (request.method == "PUT" && names_folder)
      request.url += id_for(upload.xml) + (options_.gzip ? ".xml.gz" : ".xml");
    request.headers.emplace_back(options_.gzip ? "Content-Type: application/gzip"
                                               : "Content-Type: application/xml");
    request.body = options_.gzip ? compress(upload.xml, Packing::gzip) : upload.xml;
    return request;
  }

  std::string outcome(const HttpRequest& request, const HttpReply& /*reply*/) const override {
    return Endpoint{request.url}.shown();
  }

 private:
  ProtocolOptions options_;
};

class Phoromatic : public Protocol {
 public:
  explicit Phoromatic(ProtocolOptions options) : options_(std::move(options)) {
    if (options_.account.empty())
      throw InputError("Phoromatic needs --account, the six characters that its main page shows");
  }

  HttpRequest request(const Endpoint& endpoint, const Upload& upload) const override {
    const std::string id =
        hex_digest("SHA256", "phoromatic" + installation_secret(options_.identity_folder));
    TextMap fields = xml_fields(upload.xml);
    fields.insert({{"r", "result_upload"},
                   {"pts_core", phoronix_core_version},
                   {"pts", "mitsuite " MITSUITE_VERSION},
                   {"aid", options_.account},
                   {"n", upload.machine},
                   {"h", upload.hardware},
                   {"s", upload.software},
                   {"msi", fmt::format("{}-{}-4{}-a{}-{}", id.substr(0, 8), id.substr(8, 4),
                                       id.substr(12, 3), id.substr(15, 3), id.substr(18, 12))}});
    return form_post(endpoint, "phoromatic.php", fields);
  }

  // Its errors come with status 200.
  std::string outcome(const HttpRequest& request, const HttpReply& reply) const override {
    const Json answer = reply_part(reply, "phoromatic");
    if (const std::string error = text_at(answer, "error"); !error.empty()) {
      // That is also its answer to a body that PHP has dropped for its size.
      const bool too_large =
          contains(error, "must update") && request.body.value_or("").size() > 2'000'000;
      throw Failure("Phoromatic refused the result: " +
                    (too_large ? "it is larger than the server's post_max_size" : error));
    }
    if (const std::string id = text_at(answer, "upload_id"); !id.empty())
      return "Phoromatic upload " + id;
    throw Failure(
        fmt::format("nothing was stored; Phoromatic says: {} A first contact only registers this "
                    "machine. Approve it on "
                    "the server's Systems page if need be, then upload again.",
                    text_at(answer, "response")));
  }

 private:
  ProtocolOptions options_;
};

class OpenBenchmarking : public Protocol {
 public:
  explicit OpenBenchmarking(ProtocolOptions options) : options_(std::move(options)) {}

  void introduce(const Endpoint& endpoint, const Notify& notify) override {
    if (fs::exists(id_file(endpoint))) return;
    const TextMap fields = {
        {"r", "request_gsid"}, {"client_version", "10.8.6"}, {"client_os", "Linux"}};
    Json answer = reply_part(endpoint.exchange(form_post(endpoint, "f/client.php", fields), notify),
                             "openbenchmarking");
    if (text_at(answer["gsid"], "gsid").empty())
      throw Failure("OpenBenchmarking gave this machine no id");
    fs::create_directories(options_.identity_folder);
    replace_file(id_file(endpoint), dump_json(answer["gsid"]), 0600);
  }

  HttpRequest request(const Endpoint& endpoint, const Upload& upload) const override {
    const Json id = parse_json(read_if_present(id_file(endpoint)));
    TextMap fields = xml_fields(upload.xml);
    fields.insert({{"r", "upload_test_result"},
                   {"client_version", phoronix_core_version},
                   {"gsid", text_at(id, "gsid")},
                   {"gsid_e", text_at(id, "gsid_e")},
                   {"local_file_name", upload.title},
                   {"this_results_identifier", upload.system}});
    return form_post(endpoint, "f/client.php", fields);
  }

  std::string outcome(const HttpRequest& /*request*/, const HttpReply& reply) const override {
    const Json answer = reply_part(reply, "openbenchmarking")["upload"];
    const std::string error = text_at(answer, "error");
    if (error.empty() && !text_at(answer, "url").empty()) return text_at(answer, "url");
    throw Failure("OpenBenchmarking refused the result: " +
                  (error.empty() ? output_tail(reply.body) : error));
  }

 private:
  fs::path id_file(const Endpoint& endpoint) const {
    // Named after the URL as it was typed, as are the files that earlier uploads left.
    return options_.identity_folder / ("openbenchmarking-" + id_for(before(endpoint.url, "?")));
  }

  ProtocolOptions options_;
};

}  // namespace

std::unique_ptr<Protocol> make_protocol(ProtocolKind kind, const ProtocolOptions& options) {
  if (kind == ProtocolKind::phoromatic) return std::make_unique<Phoromatic>(options);
  if (kind == ProtocolKind::openbenchmarking) return std::make_unique<OpenBenchmarking>(options);
  return std::make_unique<PlainHttp>(options);
}

std::string installation_secret(const fs::path& identity_folder) {
  const fs::path file = identity_folder / "secret";
  if (read_if_present(file).empty()) {
    fs::create_directories(identity_folder);
    replace_file(file, random_hex(16), 0600);
  }
  return read_if_present(file);
}

}  // namespace mitsuite
