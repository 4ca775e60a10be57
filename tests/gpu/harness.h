#pragma once

#include <string>

#include "tests/support/pixels.h"

/// Each test takes a stream, so that the CPU and CUDA are held to the same test.
namespace burstlens::testing {

using TestBody = void (*)(Stream&);

bool registerTest(const char* suite, const char* name, TestBody body) noexcept;
void check(bool passed, const char* expression, const char* file, int line);
void checkNear(double actual, double expected, double tolerance, const char* expression, const char* file, int line);

template <class Exception, class Work>
bool throws(Work work) {
    try {
        work();
    } catch (const Exception&) {
        return true;
    }
    return false;
}

/// False in a build of the CUDA side alone.
inline bool hasCpu() {
    return !throws<DeviceError>([] { selectDevice("cpu"); });
}

/// A device tile full of a value that no operator gives, so that an unwritten pixel fails its test.
Tile poisoned(Region region, SampleType type, Stream& stream);

}  // namespace burstlens::testing

#define TEST(suite, name)                                                                     \
    void suite##_##name(Stream& stream);                                                      \
    const bool suite##_##name##_known = testing::registerTest(#suite, #name, suite##_##name); \
    void suite##_##name([[maybe_unused]] Stream& stream)

#define CHECK(...) testing::check(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define CHECK_NEAR(actual, expected, tolerance) \
    testing::checkNear(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define CHECK_THROWS(Exception, ...) CHECK(testing::throws<Exception>([&] { __VA_ARGS__; }))
