#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "cli/reading.h"
#include "formats/phoronix/result_xml.h"
#include "formats/phoronix/system.h"
#include "host/identity.h"
#include "host/locations.h"
#include "host/programs.h"
#include "model/errors.h"
#include "report/json_writer.h"
#include "report/terminal_text.h"
#include "text/text.h"
#include "upload/protocols.h"
#include "upload/shared_result.h"

namespace mitsuite {
namespace {

struct UploadArguments {
  InputOptions input;
  std::optional<std::string> destination;
  ProtocolKind protocol = ProtocolKind::http;
  std::optional<std::string> account;
  std::optional<std::string> method;
  bool gzip = false;
  SharingOptions sharing;
  std::optional<double> timeout_seconds;
  bool dry_run = false;
  bool yes = false;
  Format format = Format::table;
};

ProtocolOptions protocol_options(const UploadArguments& arguments) {
  if (arguments.protocol != ProtocolKind::http) {
    if (arguments.method) throw InputError("--method is for --protocol http");
    if (arguments.gzip) throw InputError("--gzip is for --protocol http");
  }
  if (arguments.account && arguments.protocol != ProtocolKind::phoromatic) {
    throw InputError("--account is for --protocol phoromatic");
  }
  return {.account = arguments.account.value_or(""),
          .method = lower(arguments.method.value_or("put")) == "put" ? "PUT" : "POST",
          .gzip = arguments.gzip,
          .identity_folder = home_folder() / "identity"};
}

Endpoint destination_of(const UploadArguments& arguments) {
  if (!arguments.destination)
    throw InputError("upload needs --to URL; there is no default destination");
  Endpoint endpoint = endpoint_for(*arguments.destination, arguments.input);
  if (endpoint.token.empty() && arguments.protocol == ProtocolKind::http) {
    endpoint.token = environment_value("MITSUITE_UPLOAD_TOKEN");
  }
  endpoint.seconds = arguments.timeout_seconds.value_or(endpoint.seconds);
  endpoint.check();
  return endpoint;
}

Upload prepare_upload(const UploadArguments& arguments, const ProtocolOptions& options) {
  InputOptions input = arguments.input;
  input.token_file.clear();  // The token is the destination's, and must not go to an input's URL.
  input.needs_every_input = true;
  Remarks remarks;
  SharingOptions sharing = arguments.sharing;
  sharing.salt = installation_secret(options.identity_folder);
  const Result result = shared_result(read_inputs(input, remarks), Catalog::standard(), sharing);
  for (const auto& warning : remarks.warnings) print_message("Warning: " + warning);
  // Dated by its content, so that a dry run prints the very bytes that are later sent.
  const std::string newest = std::ranges::max(result.visits, {}, &Visit::started).started;
  const Visit& first = result.visits.front();
  return {.xml = write_result_xml(result, newest),
          .title = result.title,
          .system = system_identifier(first),
          .machine = first.machine,
          .hardware = hardware_text(first),
          .software = software_text(first)};
}

void print_request(const HttpRequest& request, bool gzipped) {
  if (gzipped && ::isatty(STDOUT_FILENO) == 1)
    throw InputError("the payload is gzipped; pipe it through zcat");
  print_message(fmt::format("Nothing is sent. This would be the body of a {} to {}:",
                            request.method, Endpoint{request.url}.shown()));
  print_data(request.body.value_or(""));
}

void print_location(const std::string& location, const UploadArguments& arguments) {
  if (arguments.format != Format::json) return print_data(terminal_safe(location) + "\n");
  print_data(json_document([&](JsonWriter& json) {
    json.field("protocol", name_of(arguments.protocol)).field("location", location);
  }));
}

Exit upload_result(const UploadArguments& arguments) {
  const Endpoint endpoint = destination_of(arguments);
  const ProtocolOptions options = protocol_options(arguments);
  const auto protocol = make_protocol(arguments.protocol, options);
  const Upload upload = prepare_upload(arguments, options);

  const bool is_public = arguments.protocol == ProtocolKind::openbenchmarking;
  if (is_public) {
    print_message(
        "OpenBenchmarking is public: anyone will see which holes these machines have open.");
  }
  if (arguments.dry_run) {
    print_request(protocol->request(endpoint, upload), options.gzip);
    return Exit::done;
  }
  if (is_public && !arguments.yes) require_confirmation("Publish?", "nothing was sent");
  protocol->introduce(endpoint, print_message);
  const HttpRequest request = protocol->request(endpoint, upload);
  const std::string location =
      protocol->outcome(request, endpoint.exchange(request, print_message));
  print_location(location, arguments);
  // Only a PUT is known to leave the file at that address.
  if (request.method == "PUT") {
    print_message(
        fmt::format("A colleague who may read it compares it with:\n  mitsuite compare {}{}",
                    shell_quote(location), endpoint.token.empty() ? "" : " --token-file FILE"));
  }
  return Exit::done;
}

Action declare_upload(CLI::App& parser) {
  const auto arguments = std::make_shared<UploadArguments>();
  add_input_options(parser, arguments->input);
  add_text(parser, {"--to", "URL", "The destination; there is no default"}, arguments->destination);
  add_choice<ProtocolKind>(parser,
                           {"--protocol", "NAME", "http (default), phoromatic or openbenchmarking"},
                           arguments->protocol);
  add_text(parser, {"--account", "ID", "Phoromatic's account id"}, arguments->account);
  add_text(parser, {"--method", "PUT|POST", "For http (default: PUT)"}, arguments->method)
      ->check(one_of({"PUT", "POST", "put", "post"}));
  add_flag(parser, {"--gzip", "", "For http: pack the XML"}, arguments->gzip);
  add_flag(parser,
           {"--keep-names", "", "Also send the names of the result, its machines and users"},
           arguments->sharing.keep_names);
  add_flag(parser, {"--keep-text", "", "Also send command lines, notes and errors, as they are"},
           arguments->sharing.keep_text);
  add_seconds(parser, {"--timeout", "TIME", "For one exchange (default: 60 s)"},
              arguments->timeout_seconds);
  add_flag(parser, {"--dry-run", "", "Print the exact payload, and send nothing"},
           arguments->dry_run);
  add_flag(parser, {"--yes", "", "Publish on OpenBenchmarking without being asked"},
           arguments->yes);
  add_format_option(parser, arguments->format);
  return [arguments] { return upload_result(*arguments); };
}

}  // namespace

CommandSpec upload_command() { return {"upload", "Send result XML to a server", declare_upload}; }

}  // namespace mitsuite
