#include "app/cli/process_setup.h"

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string_view>

#include "app/cli/invocation.h"
#include "app/io/libraries.h"
#include "app/io/memory_shares.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::cli {
namespace {

/// For an exception on a thread that cannot pass it on.
[[noreturn]] void reportUncaught() {
    try {
        if (const std::exception_ptr error = std::current_exception()) std::rethrow_exception(error);
        std::fputs("burstlens: an internal error ended the program\n", stderr);
    } catch (const std::bad_alloc&) {
        std::fputs("burstlens: out of memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "burstlens: %s\n", error.what());
    } catch (...) {
        std::fputs("burstlens: a library failed, and gave no reason\n", stderr);
    }
    std::_Exit(Failed);
}

/// GDAL, FFTW and Qt abort when an allocation fails, and some libraries go on with a null pointer.
void reportCrashUnderLimit(int) {
    constexpr std::string_view message =
        "burstlens: out of memory: a library failed under this process's limit (see ulimit -v and -d)\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message.data(), message.size());
    std::_Exit(Failed);
}

void interrupt(int signal) {
    interruption().cancel();
    std::signal(signal, SIG_DFL);  // A second one ends the process at once.
}

/// The window and a merge of shards watch no cancel token, so a signal must end them as it does any program.
bool watchesInterruption(const Invocation& invocation) {
    if (invocation.command == "qa") return !invocation.merges;
    return !invocation.opensWindow;
}

bool isLimited(int resource) {
    rlimit limit{};
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

}  // namespace

void setUpProcess() {
    std::set_terminate(reportUncaught);
    std::signal(SIGXFSZ, SIG_IGN);
    if (!isLimited(RLIMIT_AS) && !isLimited(RLIMIT_DATA)) return;
    // Each thread's own heap would reserve 64 MiB of the address space.
    mallopt(M_ARENA_MAX, 1);
    std::signal(SIGABRT, reportCrashUnderLimit);
    std::signal(SIGSEGV, reportCrashUnderLimit);
}

void setUpProcessFor(const Invocation& invocation) {
    // Each of a card's eight work queues takes time to set up and to take down, and a command computes on one stream.
    if (!invocation.opensWindow && invocation.command != "bench")
        setenv("CUDA_DEVICE_MAX_CONNECTIONS", "1", /*overwrite=*/0);
    setThreadLimit(invocation.threads);
    io::shareOutInflatedMemory(invocation.request.memoryLimit);
    io::startFileLibraries(invocation.allowsNetwork ? io::NetworkAccess::Allowed : io::NetworkAccess::Refused);
    if (!watchesInterruption(invocation)) return;
    interruption();  // A signal handler must not be the one to create the token.
    std::signal(SIGINT, interrupt);
    std::signal(SIGTERM, interrupt);
}

const CancelToken& interruption() {
    static const CancelToken token;
    return token;
}

}  // namespace burstlens::cli
