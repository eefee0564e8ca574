#include "app/web/server.h"

#define CPPHTTPLIB_LISTEN_BACKLOG 1024  // past the default of 5, a new connection waits a second to try again
#include <httplib.h>

#include <future>
#include <semaphore>

#include "core/support/json_depth.h"
#include "train/dataset/encoding.h"

namespace starhop {
namespace {

using httplib::Request;
using httplib::Response;
using Json = nlohmann::json;

constexpr int kUsualPort = 8642;
constexpr size_t kLargestRequest = kMebibyte;
constexpr ptrdiff_t kMostAnswersAtOnce = 32;  // each may hold a search's tables

const std::map<std::string_view, std::string_view> kPageFiles = {
#include "page_files.inc"
};

// A kept-alive connection holds its thread while it is idle, so in any pool the idle ones could keep a request waiting.
class ThreadPerConnection final : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> serve_connection) override try {
    std::erase_if(connections_, [](const std::future<void>& connection) {
      return connection.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    connections_.push_back(std::async(std::launch::async, std::move(serve_connection)));
    return true;
  } catch (const std::system_error&) {
    return false;  // there are no more threads, and the library closes the connection
  }
  void shutdown() override { connections_.clear(); }

 private:
  std::vector<std::future<void>> connections_;
};

void send_json(Response& response, const Json& json) {
  response.set_content(json.dump(-1, ' ', false, Json::error_handler_t::replace), "application/json");
}

void refuse(Response& response, int status, std::string_view reason) {
  response.status = status;
  send_json(response, {{"error", reason}});
}

// Another site can point a name of its own at this machine, so only the names that the user chose are answered. An
// address in numbers cannot be another site's.
bool is_own_host(const std::string& header, const std::string& host) {
  const bool is_bracketed = header.starts_with('[');
  const std::string name = is_bracketed ? header.substr(1, header.find(']') - 1) : header.substr(0, header.find(':'));
  if (equal_ignoring_case(name, host) || name == "localhost" || name == "127.0.0.1" || name == "::1") return true;
  in6_addr address{};
  return (host == "0.0.0.0" || host == "::") &&
         inet_pton(is_bracketed ? AF_INET6 : AF_INET, name.c_str(), &address) == 1;
}

bool is_from_own_page(const Request& request, const std::string& host) {
  const std::string header = request.get_header_value("Host");
  return is_own_host(header, host) &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + header);
}

void answer(const Site& site, const Request& request, Response& response) try {
  static std::counting_semaphore<> turns(kMostAnswersAtOnce);
  turns.acquire();
  const std::unique_ptr<std::counting_semaphore<>, decltype([](auto* held) { held->release(); })> turn(&turns);
  const std::string& question = request.path_params.at("question");
  send_json(response, question == "decode" ? Json(decode_text(request.body, "").utf8)
                                           : site.answer(question, Json::parse(shallow_json(request.body))));
} catch (const InputError& error) {
  refuse(response, httplib::BadRequest_400, error.what());
} catch (const Json::exception& error) {
  refuse(response, httplib::BadRequest_400, fmt::format("the request is not as expected: {:.200}", error.what()));
} catch (const Forfeit& forfeit) {
  refuse(response, httplib::BadGateway_502, fmt::format("the engine gave no move: {}", forfeit.what()));
}

void send_page_file(const Request& request, Response& response) {
  const std::string name = request.path == "/" ? "index.html" : request.path.substr(1);
  const auto file = kPageFiles.find(name);
  if (file == kPageFiles.end()) return refuse(response, httplib::NotFound_404, "there is no such page");
  const char* type = name.ends_with(".js") ? "text/javascript" : name.ends_with(".css") ? "text/css" : "text/html";
  response.set_content(std::string(file->second), fmt::format("{}; charset=utf-8", type));
}

}  // namespace

void serve(const Site& site, const std::string& host, std::optional<int> port,
           const std::function<void(const std::string&)>& on_listening) {
  httplib::Server server;
  server.new_task_queue = [] { return new ThreadPerConnection; };
  server.set_payload_max_length(kLargestRequest).set_tcp_nodelay(true);
  // The library's default would let two servers share one port.
  server.set_socket_options([](socket_t socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_default_headers({{"Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Cache-Control", "no-cache"}});
  // The body of a refused request has been read by now, so it cannot pass for the next request.
  const auto guarded = [&](auto handler) {
    return [&host, handler](const Request& request, Response& response) {
      if (!is_from_own_page(request, host))
        return refuse(response, httplib::Forbidden_403, "the Host or Origin is not this server's");
      handler(request, response);
    };
  };
  server.Get(".*", guarded(send_page_file));
  server.Post("/api/:question", httplib::Server::Handler(guarded(std::bind_front(answer, std::cref(site)))));
  server.set_error_handler([](const Request& /*request*/, Response& response) {
    if (!response.body.empty()) return;
    refuse(response, response.status,
           response.status == httplib::PayloadTooLarge_413 ? "a request may be at most 1 MiB"
                                                           : httplib::status_message(response.status));
  });

  int bound = port.value_or(kUsualPort);
  if (bound == 0 || !server.bind_to_port(host, bound)) {
    server.stop();  // a failed attempt leaves it refusing to try again
    bound = port.value_or(0) == 0 ? server.bind_to_any_port(host) : -1;
  }
  if (bound < 0)
    throw InputError("cannot listen on {} port {}; choose another --host or --port", quote(host), port.value_or(0));
  on_listening(fmt::format(fmt::runtime(!host.contains(':') ? "http://{}:{}/" : "http://[{}]:{}/"), host, bound));
  server.listen_after_bind();
}

}  // namespace starhop
