#include "app/io/output/temporary_names.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <random>

namespace burstlens {
namespace {

namespace fs = std::filesystem;

/// A shell for each folder waits on a pipe that only this process can write to, and tidies up when that closes.
class Janitors {
public:
    Janitors() {
        if (pipe2(pipe_.data(), O_CLOEXEC) != 0) pipe_ = {-1, -1};
    }
    Janitors(const Janitors&) = delete;
    Janitors& operator=(const Janitors&) = delete;
    ~Janitors() {
        for (const int end : pipe_) close(end);
        for (const auto& [prefix, shell] : shells_) {
            if (shell > 0) waitpid(shell, nullptr, 0);
        }
    }

    std::string nextName(const fs::path& path) {
        std::error_code ignored;
        const std::string prefix = fs::absolute(path, ignored).replace_filename(name_).string();
        const std::scoped_lock lock(mutex_);
        if (!shells_.contains(prefix)) shells_[prefix] = start(prefix);
        return prefix + std::to_string(++count_) + ".part";
    }

private:
    /// 0 if it fails. Only a kill then leaves files behind.
    pid_t start(const std::string& prefix) const {
        if (pipe_[0] < 0) return 0;
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_adddup2(&files, pipe_[0], STDIN_FILENO);
        for (const int output : {STDOUT_FILENO, STDERR_FILENO})
            posix_spawn_file_actions_addopen(&files, output, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);
        // In a session of its own, it outlives a signal to this process's group.
        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
        std::array<const char*, 6> words{
            "sh", "-c", R"(trap '' HUP INT TERM; read -r _; rm -f -- "$1"*)", "janitor", prefix.c_str(), nullptr};
        std::array<const char*, 2> environment{"PATH=/usr/bin:/bin", nullptr};
        pid_t shell = 0;
        const int error = posix_spawn(&shell, "/bin/sh", &files, &attributes, const_cast<char**>(words.data()),
                                      const_cast<char**>(environment.data()));
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&files);
        return error == 0 ? shell : 0;
    }

    const std::string name_ =
        ".burstlens-" + std::to_string(getpid()) + '-' + std::to_string(std::random_device()()) + '-';
    std::array<int, 2> pipe_{};
    std::mutex mutex_;
    std::map<std::string, pid_t> shells_;
    std::uint64_t count_ = 0;
};

}  // namespace

std::string temporaryNameBeside(const std::string& path) {
    static Janitors janitors;
    return janitors.nextName(path);
}

}  // namespace burstlens
