#include "app/io/fetch/download.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <array>
#include <filesystem>
#include <thread>

#include "app/engine/file_error.h"
#include "app/engine/opening_watch.h"
#include "app/engine/text.h"
#include "app/io/files/user_cache.h"

namespace burstlens::io {
namespace {

using namespace std::chrono_literals;

/// The waits before the second attempt and the later ones.
constexpr std::array retryWaits{250ms, 1000ms, 3000ms};

/// Five times the largest tile.
constexpr std::size_t largestReply = 256 << 20;

struct Reply {
    std::string activity;
    std::string body;
    std::string source;
    long status = 0;
    CURLcode failure = CURLE_OK;
    std::exception_ptr interruption;

    bool saysMissing() const { return failure == CURLE_OK && (status == 400 || status == 404); }

    bool mayPass() const {
        constexpr std::array passing{CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_CONNECT, CURLE_OPERATION_TIMEDOUT,
                                     CURLE_PARTIAL_FILE,         CURLE_GOT_NOTHING,     CURLE_SEND_ERROR,
                                     CURLE_RECV_ERROR,           CURLE_HTTP2_STREAM};
        if (failure != CURLE_OK) return std::ranges::count(passing, failure) > 0;
        return status == 408 || status == 429 || status >= 500;
    }

    std::string cause() const {
        return failure != CURLE_OK ? curl_easy_strerror(failure)
                                   : fmt::format("the server answers with HTTP status {}", status);
    }
};

std::size_t receive(char* bytes, std::size_t, std::size_t count, void* given) {
    std::string& body = static_cast<Reply*>(given)->body;
    if (body.size() + count > largestReply) return 0;
    body.append(bytes, count);
    return count;
}

int reportTransfer(void* given, curl_off_t total, curl_off_t done, curl_off_t, curl_off_t) {
    Reply& reply = *static_cast<Reply*>(given);
    try {
        OpeningWatch::checkpoint(
            {reply.activity, total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 0});
    } catch (...) {
        reply.interruption = std::current_exception();
    }
    return reply.interruption ? 1 : 0;
}

/// Certificates are checked, as libcurl does unless it is told otherwise.
Reply request(const Download& wanted) {
    const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
    if (!handle) throw std::bad_alloc();
    CURL* curl = handle.get();
    Reply reply{.activity = wanted.activity};
    curl_easy_setopt(curl, CURLOPT_URL, wanted.address.c_str());
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, wanted.address.starts_with("https:") ? "https" : "http,https");
    curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Burstlens/" BURSTLENS_VERSION);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 20L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 20L);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &reply);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, reportTransfer);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &reply);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    reply.failure = curl_easy_perform(curl);
    if (reply.interruption) std::rethrow_exception(reply.interruption);

    const char* source = nullptr;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply.status);
    curl_easy_getinfo(curl, CURLINFO_EFFECTIVE_URL, &source);
    reply.source = source != nullptr ? source : wanted.address;
    return reply;
}

void waitBeforeRetry(std::chrono::milliseconds time, const std::string& activity) {
    constexpr auto step = 50ms;
    for (auto waited = 0ms; waited < time; waited += step) {
        OpeningWatch::checkpoint({activity, 0});
        std::this_thread::sleep_for(step);
    }
}

}  // namespace

std::string serviceAddress(const char* variable, const std::string& usual) {
    const std::string mirror = environmentText(variable);
    return mirror.empty() ? usual : mirror.substr(0, mirror.find_last_not_of('/') + 1);
}

bool download(const Download& wanted) {
    for (std::size_t attempt = 0;; ++attempt) {
        const Reply reply = request(wanted);
        if (reply.saysMissing()) return false;
        std::string cause = reply.cause();
        if (reply.failure == CURLE_OK && reply.status == 200) {
            try {
                wanted.take(reply.body, reply.source);
                return true;
            } catch (const Error& error) {
                cause = error.what();
            }
        } else if (!reply.mayPass()) {
            throw FileError(wanted.address, "it cannot be fetched: " + cause);
        }
        if (attempt == retryWaits.size())
            throw FileError(wanted.address, fmt::format("it cannot be fetched in {} attempts: {}", attempt + 1, cause));
        waitBeforeRetry(retryWaits.at(attempt), wanted.activity);
    }
}

std::string percentEncoded(const std::string& text) {
    return std::unique_ptr<char, decltype(&curl_free)>(curl_easy_escape(nullptr, text.c_str(), 0), curl_free).get();
}

}  // namespace burstlens::io
