#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

/// Everything that needs more of the operating system than the standard library gives.
namespace burstlens {

/// What the machine, the process's control groups and its own limits (ulimit -v and -d) can still give.
std::int64_t availableHostMemory();
/// What the control groups of either version still allow, or the largest number. Their files lie under `root`.
std::int64_t controlGroupRoom(const std::string& root = {});
/// The most that this process has held; 0 where the system does not tell.
std::int64_t peakHostMemory();
/// What this process holds now; 0 where the system does not tell.
std::int64_t residentHostMemory();
/// Gives the free pages within the C library's heap back to the system.
void trimHeap();
/// Memory straight from the system, which goes back to it when it is unmapped. The C library's heap would keep large
/// blocks of changing sizes, and grow to twice a memory limit. `bytes` is a multiple of `alignment`. Null on failure.
std::byte* mapPages(std::int64_t bytes, std::int64_t alignment);
void unmapPages(std::byte* memory, std::int64_t bytes);
/// Asks for large pages, which makes the first touch of a big tile several times cheaper.
void preferLargePages(std::byte* memory, std::int64_t bytes);

/// Null if it cannot be loaded. It stays loaded.
void* openLibrary(const std::string& path);
/// Null if either is missing.
void* findSymbol(void* library, const char* name);

/// Lets the process's main thread go first. Threads that the calling one starts, or shares a loop with, do the same.
void lowerThreadPriority();
bool hasLowPriority();

bool isTerminal(std::FILE* stream);
/// Waits until the file's content is on the disk. False on failure.
bool flushToDisk(const std::string& path);

}  // namespace burstlens
