#include "gpu/runtime/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <optional>
#include <utility>

namespace burstlens {
namespace {

thread_local bool lowPriority = false;

/// The number after the word `label`, or the file's first number if there is no label.
std::optional<std::int64_t> numberIn(const std::string& path, const std::string& label = {}) {
    std::ifstream file(path);
    for (std::string word; word != label && file >> word;) {
    }
    std::int64_t number = 0;
    return file >> number ? std::optional(number) : std::nullopt;
}

}  // namespace

std::int64_t availableHostMemory() {
    constexpr std::int64_t assumedKibibytes = 4 << 20;
    std::int64_t bytes = numberIn("/proc/meminfo", "MemAvailable:").value_or(assumedKibibytes) * 1024;
    // Containers and batch schedulers set their limit on this group or on one above it.
    std::string group;
    for (std::ifstream groups("/proc/self/cgroup"); std::getline(groups, group) && !group.starts_with("0::");) {
    }
    for (group = group.starts_with("0::") ? group.substr(3) : ""; true; group.erase(group.rfind('/'))) {
        const std::string folder = "/sys/fs/cgroup" + group;
        if (const auto limit = numberIn(folder + "/memory.max")) {
            bytes = std::min(bytes, *limit - numberIn(folder + "/memory.stat", "anon").value_or(0));
        }
        if (group.find('/') == std::string::npos) return bytes;
    }
}

std::int64_t peakHostMemory() { return numberIn("/proc/self/status", "VmHWM:").value_or(0) * 1024; }

void preferLargePages([[maybe_unused]] std::byte* memory, [[maybe_unused]] std::int64_t bytes) {
#ifdef MADV_HUGEPAGE
    madvise(memory, static_cast<std::size_t>(bytes), MADV_HUGEPAGE);
#endif
}

void* openLibrary(const std::string& path) { return dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL); }

void* findSymbol(void* library, const char* name) { return library != nullptr ? dlsym(library, name) : nullptr; }

bool hasLowPriority() { return lowPriority; }

void lowerThreadPriority() {
    if (std::exchange(lowPriority, true)) return;
#ifdef __linux__
    // Linux alone keeps it for each thread.
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, getpid()) + 8);
#endif
}

bool isTerminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool flushToDisk(const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (file < 0) return false;
    const bool flushed = fsync(file) == 0;
    close(file);
    return flushed;
}

}  // namespace burstlens
