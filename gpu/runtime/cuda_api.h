#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

/// The few CUDA runtime calls that host code needs, free of CUDA's headers. Defined only in a CUDA build.
/// Each throws DeviceError or OutOfMemory.
namespace burstlens::cuda_api {

/// The card's name, once it is known to run this build's kernels.
std::string open(int index);
void makeCurrent(int index);
std::int64_t freeMemory(int index);

std::shared_ptr<void> createStream(int index);
void synchronize(void* stream);
std::shared_ptr<void> recordEvent(void* stream);
void waitOnStream(void* stream, void* event);
void waitOnHost(void* event);

/// From the device's pool, and back to it in the order of `stream`.
std::shared_ptr<std::byte> allocate(std::int64_t bytes, int index, const std::shared_ptr<void>& stream);
std::shared_ptr<std::byte> allocatePinned(std::int64_t bytes);

void copyLines(void* to, std::int64_t toPitch, const void* from, std::int64_t fromPitch, std::int64_t lineBytes,
               int lines, void* stream);
void fillLines(void* to, std::int64_t pitch, int byte, std::int64_t lineBytes, int lines, void* stream);

/// Throws if the last launch on this thread failed.
void checkLaunch(const char* kernel);

}  // namespace burstlens::cuda_api
