#include "gpu/runtime/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <malloc.h>
#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <utility>

#include "gpu/runtime/region.h"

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

constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

/// The names that one version of control groups gives its files.
struct GroupFiles {
    const char* mount;
    const char* limit;
    const char* usedLabel;  ///< In memory.stat: what cannot be given back, as cached files can.
};

/// Containers and batch schedulers set their limit on the process's group or on one above it.
std::int64_t roomInGroup(const std::string& root, const GroupFiles& files, std::string group) {
    std::int64_t room = unlimited;
    while (true) {
        const std::string folder = root + files.mount + group + '/';
        if (const auto limit = numberIn(folder + files.limit))
            room = std::min(room, *limit - numberIn(folder + "memory.stat", files.usedLabel).value_or(0));
        if (group.find('/') == std::string::npos) return room;
        group.erase(group.rfind('/'));
    }
}

std::int64_t roomUnderLimit(int resource, const char* usedLabel) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur >= static_cast<rlim_t>(unlimited)) return unlimited;
    return static_cast<std::int64_t>(limit.rlim_cur) - numberIn("/proc/self/status", usedLabel).value_or(0) * 1024;
}

}  // namespace

std::int64_t controlGroupRoom(const std::string& root) {
    constexpr GroupFiles version1{"/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss"};
    constexpr GroupFiles version2{"/sys/fs/cgroup", "memory.max", "anon"};
    std::int64_t room = unlimited;
    std::ifstream groups(root + "/proc/self/cgroup");
    // Each line is "number:controllers:group". Version 2 names no controllers.
    for (std::string line; std::getline(groups, line);) {
        const std::size_t first = line.find(':') + 1;
        const std::size_t second = line.find(':', first);
        if (second == std::string::npos) continue;
        const std::string controllers = line.substr(first, second - first);
        const std::string group = line.substr(second + 1);
        if (controllers.empty()) room = std::min(room, roomInGroup(root, version2, group));
        if (controllers.find("memory") != std::string::npos) room = std::min(room, roomInGroup(root, version1, group));
    }
    return room;
}

std::int64_t availableHostMemory() {
    constexpr std::int64_t assumedKibibytes = 4 << 20;
    constexpr std::int64_t least = 16 << 20;
    const std::int64_t onMachine = numberIn("/proc/meminfo", "MemAvailable:").value_or(assumedKibibytes) * 1024;
    return std::max(least, std::min({onMachine, controlGroupRoom(), roomUnderLimit(RLIMIT_AS, "VmSize:"),
                                     roomUnderLimit(RLIMIT_DATA, "VmData:")}));
}

std::int64_t peakHostMemory() { return numberIn("/proc/self/status", "VmHWM:").value_or(0) * 1024; }

std::int64_t residentHostMemory() {
    std::int64_t mappedPages = 0;
    std::int64_t residentPages = 0;
    std::ifstream("/proc/self/statm") >> mappedPages >> residentPages;
    return residentPages * sysconf(_SC_PAGESIZE);
}

void trimHeap() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

std::byte* mapPages(std::int64_t bytes, std::int64_t alignment) {
    void* mapped = mmap(nullptr, bytes + alignment, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) return nullptr;
    auto* start = static_cast<std::byte*>(mapped);
    const std::int64_t before =
        roundUp(reinterpret_cast<std::intptr_t>(start), alignment) - reinterpret_cast<std::intptr_t>(start);
    if (before > 0) unmapPages(start, before);
    unmapPages(start + before + bytes, alignment - before);
    return start + before;
}

void unmapPages(std::byte* memory, std::int64_t bytes) { munmap(memory, bytes); }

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
