#include "app/io/output/temporary_names.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <random>
#include <vector>

// An unfinished file is ".burstlens-HOST-RANDOM.part", and its writer holds a lock on ".burstlens-HOST-RANDOM.lock",
// which the system releases when the process dies. The lock has a file of its own because GDAL's drivers delete the
// file that they are given and create it anew.
namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view unfinishedPrefix = ".burstlens-";
/// A check writes thousands of records into one folder, which must not be listed for each of them.
constexpr std::chrono::minutes timeBetweenSweeps{1};
/// Some mounts of NFS and Lustre keep each host's locks to itself, so a free lock proves nothing about another host.
constexpr std::chrono::hours idleTimeOnOtherHosts{24};

/// Gives the start that this host's temporary names share.
std::string hostPrefix() {
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    return fmt::format("{}{:016x}-", unfinishedPrefix, std::hash<std::string_view>()(host.data()));
}

bool isSweepDue(const fs::path& folder) {
    static std::mutex mutex;
    static std::map<fs::path, std::chrono::steady_clock::time_point> nextSweeps;
    const auto now = std::chrono::steady_clock::now();
    const std::scoped_lock lock(mutex);
    auto& next = nextSweeps[folder];
    if (now < next) return false;
    next = now + timeBetweenSweeps;
    return true;
}

/// Lists a folder's unfinished files, with their locks and sidecars, by their name without its extensions.
std::map<std::string, std::vector<fs::path>> listUnfinished(const fs::path& folder) {
    std::map<std::string, std::vector<fs::path>> groups;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        if (name.starts_with(unfinishedPrefix)) groups[name.substr(0, name.find('.', 1))].push_back(entry->path());
    }
    return groups;
}

bool isLongIdle(const fs::path& file) {
    std::error_code error;
    const fs::file_time_type written = fs::last_write_time(file, error);
    return !error && written < fs::file_time_type::clock::now() - idleTimeOnOtherHosts;
}

/// Removes the files if their lock is there and nobody holds it.
void removeIfUnlocked(const fs::path& lockFile, const std::vector<fs::path>& files) {
    // NFS grants an exclusive lock only on a file that is open for writing.
    const int descriptor = open(lockFile.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
        std::error_code ignored;
        for (const fs::path& file : files) {
            if (file != lockFile) fs::remove(file, ignored);
        }
        fs::remove(lockFile, ignored);
    }
    close(descriptor);
}

/// The list is complete before any lock is tried, and a writer creates its file only once it holds its lock. So a
/// writer that is just starting can lose its lock file to this sweep, but never its data.
void sweepAbandoned(const fs::path& folder) {
    for (const auto& [stem, files] : listUnfinished(folder)) {
        if (stem.starts_with(hostPrefix()) || std::ranges::all_of(files, isLongIdle))
            removeIfUnlocked(folder / (stem + ".lock"), files);
    }
}

/// Gives the descriptor of a new, locked file, or −1. No sweep touches an unfinished file that has no lock file, so
/// writing is safe even then.
int createLock(const std::string& path) {
    const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    unlink(path.c_str());
    close(descriptor);
    return -1;
}

}  // namespace

TemporaryName::TemporaryName(const std::string& destination) {
    std::error_code ignored;
    const fs::path folder = fs::absolute(destination, ignored).parent_path();
    if (isSweepDue(folder)) sweepAbandoned(folder);

    std::random_device random;
    const std::string stem = (folder / fmt::format("{}{:08x}{:08x}", hostPrefix(), random(), random())).string();
    path_ = stem + ".part";
    lockPath_ = stem + ".lock";
    lockDescriptor_ = createLock(lockPath_);
}

TemporaryName::~TemporaryName() {
    std::error_code ignored;
    for (const char* suffix : {"", ".aux.xml", "-journal", "-wal", "-shm"}) fs::remove(path_ + suffix, ignored);
    if (lockDescriptor_ < 0) return;
    fs::remove(lockPath_, ignored);
    close(lockDescriptor_);
}

}  // namespace burstlens::io
