#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/reading.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/programs.h"
#include "model/errors.h"
#include "phoronix/result_xml.h"
#include "phoronix/system.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "upload/anonymize.h"
#include "upload/protocols.h"

namespace mitsuite {
namespace {

ProtocolOptions protocol_options(const Arguments& arguments, const std::string& protocol) {
  for (const char* option : {"--method", "--gzip"}) {
    if (arguments.has(option) && protocol != "http")
      throw InputError(fmt::format("{} is for --protocol http", option));
  }
  if (arguments.has("--account") && protocol != "phoromatic")
    throw InputError("--account is for --protocol phoromatic");
  const std::string method = arguments.choice("--method", {"PUT", "POST", "put", "post"});
  return {arguments.text("--account"), method == "PUT" || method == "put" ? "PUT" : "POST",
          arguments.has("--gzip"), home_folder() / "identity"};
}

Upload prepare_upload(const Arguments& arguments, const ProtocolOptions& options) {
  Remarks remarks;
  Result result =
      read_inputs(arguments.with("--token-file", ""), remarks);  // The token is the destination's.
  for (const auto& warning : remarks.warnings) tell("Warning: " + warning);
  if (!arguments.has("--keep-names")) {
    result = anonymized(std::move(result), installation_secret(options.identity_folder),
                        {host_name(), environment_value("USER"), environment_value("SUDO_USER"),
                         environment_value("HOME")});
  }
  // Dated by its content, so that a dry run prints the very bytes that are later sent.
  const std::string newest = std::ranges::max(result.visits, {}, &Visit::started).started;
  const Visit& first = result.visits.front();
  return {write_result_xml(result, newest),
          result.title,
          system_identifier(first),
          first.machine,
          hardware_text(first),
          software_text(first)};
}

Exit upload_result(const Arguments& arguments) {
  if (!arguments.has("--to"))
    throw InputError("upload needs --to URL; there is no default destination");
  const bool as_json = wants_json(arguments);
  const std::string name =
      arguments.choice("--protocol", {"http", "phoromatic", "openbenchmarking"});
  Endpoint endpoint = endpoint_for(arguments.text("--to"), arguments);
  if (endpoint.token.empty() && name == "http")
    endpoint.token = environment_value("MITSUITE_UPLOAD_TOKEN");
  endpoint.seconds = arguments.seconds("--timeout").value_or(endpoint.seconds);
  endpoint.check();
  const ProtocolOptions options = protocol_options(arguments, name);
  const auto protocol = make_protocol(name, options);
  const Upload upload = prepare_upload(arguments, options);

  if (name == "openbenchmarking")
    tell("OpenBenchmarking is public: anyone will see which holes these machines have open.");
  if (arguments.has("--dry-run")) {
    const HttpRequest request = protocol->request(endpoint, upload);
    if (options.gzip && ::isatty(STDOUT_FILENO) == 1)
      throw InputError("the payload is gzipped; pipe it through zcat");
    tell(fmt::format("Nothing is sent. This would be the body of a {} to {}:", request.method,
                     Endpoint{request.url}.shown()));
    print_data(request.body.value_or(""));
    return Exit::done;
  }
  if (name == "openbenchmarking" && !arguments.has("--yes") && !confirm("Publish?"))
    throw InputError("nothing was sent");
  protocol->introduce(endpoint, tell);
  const HttpRequest request = protocol->request(endpoint, upload);
  const std::string location = protocol->outcome(request, endpoint.exchange(request, tell));
  print_data(as_json ? json_document([&](JsonWriter& json) {
    json.field("protocol", name).field("location", location);
  })
                     : terminal_safe(location) + "\n");
  return Exit::done;
}

}  // namespace

CommandSpec upload_command() {
  return {"upload", "Send result XML to a server",
          reading_parameters(
              {{"--to", Parameter::value, "URL", "The destination; there is no default"},
               {"--protocol", Parameter::value, "NAME",
                "http (default), phoromatic or openbenchmarking"},
               {"--account", Parameter::value, "ID", "Phoromatic's account id"},
               {"--method", Parameter::value, "PUT|POST", "For http (default: PUT)"},
               {"--gzip", Parameter::flag, "", "For http: pack the XML"},
               {"--keep-names", Parameter::flag, "",
                "Do not remove host and user names, addresses and paths"},
               {"--timeout", Parameter::value, "TIME", "For one exchange (default: 60 s)"},
               {"--dry-run", Parameter::flag, "", "Print the exact payload, and send nothing"},
               {"--yes", Parameter::flag, "", "Publish on OpenBenchmarking without being asked"},
               format_parameter()}),
          upload_result};
}

}  // namespace mitsuite
