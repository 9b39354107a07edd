#include "grader/tools/review/server.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/random.h>

#include <array>
#include <atomic>
#include <nlohmann/json.hpp>

#include "grader/feedback/catalogue.hpp"
#include "grader/output/pages/view.hpp"
#include "grader/store/kept_files.hpp"
#include "grader/tools/review/file_choice.hpp"
#include "grader/tools/review/requests.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"

namespace grader::review {
namespace {

using httplib::Request;
using httplib::Response;
using Json = nlohmann::json;

constexpr const char* loopback = "127.0.0.1";
constexpr std::size_t max_request_bytes = std::size_t{32} << 20;

constexpr const char* page_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// The published pages carry a policy of their own, which names their inline style and script.
constexpr const char* published_policy =
    "connect-src 'none'; form-action 'none'; frame-ancestors 'none'";

std::string random_token() {
  std::array<char, 32> bytes{};
  if (::getrandom(bytes.data(), bytes.size(), 0) != std::ssize(bytes)) {
    throw Fault("the system gives no random numbers");
  }
  return sha256({bytes.data(), bytes.size()}).substr(0, 32);
}

/// Compares hashes, so that the time taken says nothing about the secret.
bool starts_with_secret(std::string_view path, const std::string& secret) {
  return sha256(path.substr(0, secret.size())) == sha256(secret);
}

/// A content provider is used because the library would compress a plain body, and slowly.
void send(Response& response, std::string body, const std::string& type,
          const char* policy = page_policy) {
  response.set_header("Content-Security-Policy", policy);
  const auto bytes = std::make_shared<std::string>(std::move(body));
  response.set_content_provider(
      bytes->size(), type + "; charset=utf-8",
      [bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        const auto piece = std::string_view(*bytes).substr(std::min(offset, bytes->size()), length);
        return !piece.empty() && sink.write(piece.data(), piece.size());
      });
}

void send_json(Response& response, const Json& json) {
  send(response, json_line(json), "application/json");
}

void send_error(Response& response, int status, const std::string& cause) {
  response.status = status;
  send_json(response, {{"error", cause}});
}

void send_exception(const Request& /*request*/, Response& response,
                    const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Conflict& error) {
    send_error(response, 409, error.what());
  } catch (const InputError& error) {
    send_error(response, 400, error.what());
  } catch (const Json::exception&) {
    send_error(response, 400, "this is no request that the marking page makes");
  } catch (const std::exception& error) {
    send_error(response, 500, error.what());
  }
}

std::string type_of(const fs::path& file) {
  const std::string extension = file.extension().string().substr(1);
  return "text/" + (extension == "js" ? "javascript" : extension);
}

class HttpServer : public MarkingServer {
 public:
  HttpServer(MarkingSession& session, int port, std::vector<std::string> grade_options)
      : session_(session), grade_options_(std::move(grade_options)) {
    // The library's default, SO_REUSEPORT, would let another process share the port.
    http_.set_socket_options([](int socket) {
      const int yes = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    http_.set_tcp_nodelay(true).set_keep_alive_max_count(1).set_keep_alive_timeout(1);
    http_.set_payload_max_length(max_request_bytes);
    http_.set_default_headers({{"Cache-Control", "no-store"},
                               {"Referrer-Policy", "same-origin"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cross-Origin-Resource-Policy", "same-origin"}});
    http_.set_exception_handler(send_exception);
    http_.set_pre_routing_handler([this](const Request& request, Response& response) {
      using HandlerResponse = httplib::Server::HandlerResponse;
      return admits(request, response) ? HandlerResponse::Unhandled : HandlerResponse::Handled;
    });
    add_files();
    add_queries();
    port_ = port == 0                            ? http_.bind_to_any_port(loopback)
            : http_.bind_to_port(loopback, port) ? port
                                                 : -1;
    if (port_ < 0) {
      throw InputError(
          fmt::format("cannot listen on port {} of {}; choose another --port", port, loopback));
    }
    const std::string origin = fmt::format("http://{}:{}", loopback, port_);
    address = origin + root_;
    invitation = origin + invitation_path_;
    thread_ = std::jthread([this] {
      http_.listen_after_bind();
      has_ended_ = true;
    });
    while (!http_.is_running() && !has_ended_) {  // stop() does nothing before that.
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  ~HttpServer() override { http_.stop(); }

 private:
  bool admits(const Request& request, Response& response) {
    const std::string host = request.get_header_value("Host");
    const std::string port = ":" + std::to_string(port_);
    const bool needs_origin = request.method != "GET" || request.has_header("Origin");
    if ((host != loopback + port && host != "localhost" + port) ||
        (needs_origin && request.get_header_value("Origin") != "http://" + host)) {
      send_error(response, 403, "this request does not come from the marking page");
    } else if (starts_with_secret(request.path, root_)) {
      return true;
    } else if (starts_with_secret(request.path, invitation_path_) && !is_invited_.exchange(true)) {
      response.set_redirect(root_);
    } else {
      send_error(response, 403, say({"review.wrong_address"}));
    }
    return false;
  }

  void add_files() {
    http_.Get(root_ + R"(([a-z]+\.(?:css|js))?)", [](const Request& request, Response& response) {
      const std::string name = request.matches[1].matched ? request.matches.str(1) : "index.html";
      const fs::path file = resource("review/page") / name;
      if (name == "work.css") {
        send(response, pages::style_of("teacher_part"), type_of(file));
      } else if (is_there(file)) {
        send(response, read_file(file), type_of(file));
      } else {
        send_error(response, 404, "there is no such file");
      }
    });
    http_.Get(root_ + "sentences", [](const Request&, Response& response) {
      Json sentences =
          parse_json<Json>(read_file(resource("messages") / language() / "review.json"));
      sentences["language"] = language();
      send_json(response, sentences);
    });
    http_.Get(
        root_ + R"(results/((?:report|similar|(?:pages|teacher)/[^/\x00]+)\.html|grades\.csv))",
        [this](const Request& request, Response& response) {
          session_.publish();
          const fs::path file = session_.folder().path() / request.matches.str(1);
          send(response, read_file(file, max_kept_bytes), type_of(file), published_policy);
        });
  }

  void add_queries() {
    const auto get = [&](const char* name, std::function<Json(const Request&)> answer) {
      http_.Get(root_ + name,
                [answer = std::move(answer)](const Request& request, Response& response) {
                  send_json(response, answer(request));
                });
    };
    const auto post = [&](const char* name, std::function<Json(const Json&)> answer) {
      http_.Post(root_ + name,
                 [answer = std::move(answer)](const Request& request, Response& response) {
                   send_json(response, answer(parse_json<Json>(request.body)));
                 });
    };
    get("news", [this](const Request&) { return session_.news(); });
    get("screen", [this](const Request& it) {
      return session_.screen(it.has_param("part") ? std::optional(it.get_param_value("part"))
                                                  : std::nullopt);
    });
    get("work", [this](const Request& it) {
      return session_.work(it.get_param_value("student"), it.get_param_value("part"));
    });
    get("files",
        [this](const Request& it) { return files_view(session_, it.get_param_value("student")); });
    post("decide", [this](const Json& it) { return session_.decide(it); });
    post("choose", [this](const Json& it) { return choose_file(session_, it, grade_options_); });
  }

  const std::string root_ = "/" + random_token() + "/";
  const std::string invitation_path_ = "/" + random_token();
  MarkingSession& session_;
  std::vector<std::string> grade_options_;
  httplib::Server http_;
  int port_ = 0;
  std::atomic<bool> is_invited_ = false;
  std::atomic<bool> has_ended_ = false;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<MarkingServer> serve(MarkingSession& session, int port,
                                     std::vector<std::string> grade_options) {
  return std::make_unique<HttpServer>(session, port, std::move(grade_options));
}

}  // namespace grader::review
