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

namespace burstlens {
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

}  // namespace burstlens
