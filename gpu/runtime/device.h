#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace burstlens {

struct Device {
    int cudaIndex = -1;  ///< Negative for the CPU.
    std::string name = "CPU";
    std::string whyNotCuda;  ///< Set where `auto` fell back to the CPU.

    bool isCuda() const { return cudaIndex >= 0; }
    /// "cpu" or "cuda:N".
    std::string id() const;
};

/// Takes "auto", "cpu", "cuda" or "cuda:N". Throws InvalidArgument for other words, and DeviceError for a
/// device that cannot be used.
Device selectDevice(std::string_view request);

/// Whether selectDevice understands the words. It touches no device.
bool isDeviceRequest(std::string_view request);

/// Bytes that could be allocated now.
std::int64_t freeMemory(const Device& device);

}  // namespace burstlens
