// gpu_tests DEVICE [SUITE]: exits with 0 if all pass, 1 if one fails, and 77 if the device cannot be used.
#include "tests/gpu/harness.h"

#include <cmath>
#include <cstring>
#include <iostream>
#include <optional>
#include <sstream>

namespace burstlens::testing {
namespace {

struct Test {
    std::string suite;
    std::string name;
    TestBody body;
};

std::vector<Test>& tests() {
    static std::vector<Test> all;
    return all;
}

bool passes(const Test& test, const Device& device) {
    try {
        Stream stream(device);
        test.body(stream);
        stream.synchronize();
    } catch (const std::exception& error) {
        std::cout << "FAIL " << test.suite << '.' << test.name << ": " << error.what() << std::endl;
        return false;
    }
    std::cout << "pass " << test.suite << '.' << test.name << std::endl;
    return true;
}

}  // namespace

bool registerTest(const char* suite, const char* name, TestBody body) noexcept {
    tests().push_back({suite, name, body});
    return true;
}

void check(bool passed, const char* expression, const char* file, int line) {
    if (!passed) throw std::logic_error(std::string(file) + ':' + std::to_string(line) + ": " + expression);
}

void checkNear(double actual, double expected, double tolerance, const char* expression, const char* file, int line) {
    if (std::abs(actual - expected) <= tolerance) return;
    std::ostringstream text;
    text.precision(10);
    text << expression << " is " << actual << ", not " << expected << " within " << tolerance;
    check(false, text.str().c_str(), file, line);
}

Tile poisoned(Region region, SampleType type, Stream& stream) {
    const Tile tile = Tile::onHost(region, type);
    std::memset(tile.buffer.data(), 0x77, tile.buffer.bytes());
    return upload(tile.view, stream);
}

}  // namespace burstlens::testing

int main(int argc, char** argv) {
    using namespace burstlens;
    Device device;
    try {
        device = selectDevice(argc > 1 ? argv[1] : "auto");
    } catch (const DeviceError& error) {
        std::cout << "skipped: " << error.what() << '\n';
        return 77;
    }
    int passed = 0;
    int failed = 0;
    for (const auto& test : testing::tests()) {
        if (argc <= 2 || test.suite == argv[2]) ++(testing::passes(test, device) ? passed : failed);
    }
    std::cout << passed << " passed, " << failed << " failed on " << device.name << '\n';
    return passed > 0 && failed == 0 ? 0 : 1;
}
