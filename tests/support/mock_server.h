#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <QByteArray>
#include <QByteArrayList>
#include <QList>
#include <functional>
#include <mutex>
#include <thread>

#include "app/inspections/settings_table.h"
#include "gpu/runtime/errors.h"

namespace burstlens::testing {

/// An HTTP server on the loopback interface. While it lives, it is the mirror of both services.
class MockServer {
public:
    struct Reply {
        int status = 200;
        QByteArray body;
        QByteArray location;
        bool isCutShort = false;  ///< It hangs up in the middle of the body.
    };

    /// `answer` runs on the server's thread, and gets the path with its query.
    explicit MockServer(std::function<Reply(const QByteArray& path)> answer) : answer_(std::move(answer)) {
        sockaddr_in place{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t length = sizeof(place);
        auto* general = reinterpret_cast<sockaddr*>(&place);
        require(bind(socket_, general, length) == 0 && listen(socket_, 16) == 0 &&
                    getsockname(socket_, general, &length) == 0,
                "there is no loopback interface");
        for (const char* name : {"BURSTLENS_ORBITS_URL", "BURSTLENS_DEM_URL"})
            qputenv(name, "http://127.0.0.1:" + QByteArray::number(ntohs(place.sin_port)));
        for (const char* name : {"no_proxy", "NO_PROXY"}) qputenv(name, "*");
        thread_ = std::jthread([this] {
            for (int caller = 0; (caller = accept(socket_, nullptr, nullptr)) >= 0; close(caller)) serve(caller);
        });
    }

    MockServer(const MockServer&) = delete;
    MockServer& operator=(const MockServer&) = delete;

    ~MockServer() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    QByteArrayList requests() const {
        const std::scoped_lock lock(mutex_);
        return requests_;
    }

private:
    void serve(int caller) {
        QByteArray head;
        for (char byte = 0; !head.endsWith("\r\n\r\n") && recv(caller, &byte, 1, 0) == 1;) head += byte;
        const QByteArray path = head.split(' ').value(1);
        {
            const std::scoped_lock lock(mutex_);
            requests_ << path;
        }
        const Reply reply = answer_(path);
        const QByteArray text =
            "HTTP/1.1 " + QByteArray::number(reply.status) +
            " Mock\r\nConnection: close\r\nContent-Length: " + QByteArray::number(reply.body.size()) +
            (reply.location.isEmpty() ? QByteArray() : "\r\nLocation: " + reply.location) + "\r\n\r\n" +
            (reply.isCutShort ? reply.body.first(reply.body.size() / 2) : reply.body);
        send(caller, text.constData(), text.size(), MSG_NOSIGNAL);
    }

    std::function<Reply(const QByteArray&)> answer_;
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    mutable std::mutex mutex_;
    QByteArrayList requests_;
    std::jthread thread_;
};

}  // namespace burstlens::testing
