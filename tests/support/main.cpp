// app_tests DEVICE SUITE [Qt Test's arguments]: exits with 77 if the device or the suite's data is missing.
#include <QApplication>
#include <QProcess>
#include <QTemporaryDir>
#include <iostream>

#include "app/io/libraries.h"
#include "gpu/runtime/errors.h"
#include "tests/support/suite.h"

namespace burstlens::testing {
namespace {

Device chosenDevice;

std::map<std::string, std::pair<Needs, QObject* (*)()>>& suites() {
    static std::map<std::string, std::pair<Needs, QObject* (*)()>> all;
    return all;
}

std::string whatIsMissing(Needs needs) {
    if (needs == Needs::Nothing ||
        (needs == Needs::Simulator && qEnvironmentVariableIsSet("BURSTLENS_SIMULATED_PAIRS")))
        return {};
    if (qEnvironmentVariableIsEmpty("BURSTLENS_TEST_DATA")) return "the data that BURSTLENS_TEST_DATA names";
    if (needs == Needs::Simulator && QProcess::execute("/usr/bin/python3", {"-c", "import scipy, osgeo"}) != 0) {
        return "python3-scipy or python3-gdal";
    }
    return {};
}

int skip(const std::string& why) {
    std::cout << "skipped: " << why << '\n';
    return 77;
}

}  // namespace

const Device& device() { return chosenDevice; }

QString dataPath(const QString& relative) { return qEnvironmentVariable("BURSTLENS_TEST_DATA") + '/' + relative; }

bool registerSuite(const char* name, Needs needs, QObject* (*make)()) noexcept {
    return suites().try_emplace(name, needs, make).second;
}

QString failureOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

}  // namespace burstlens::testing

#ifdef __SANITIZE_THREAD__
/// GDAL takes two of its own locks in either order while one thread registers its drivers, and Qt Test's watchdog waits
/// in a way that cannot be seen.
extern "C" const char* __tsan_default_suppressions() {
    return "deadlock:libgdal\nrace:QWaitCondition\nrace:libQt6Test\n";
}
#endif

int main(int argc, char** argv) {
    using namespace burstlens::testing;
    burstlens::io::startFileLibraries(burstlens::io::NetworkAccess::Refused);
    const QTemporaryDir cache;
    qputenv("XDG_CACHE_HOME", cache.path().toUtf8());
    // No test may reach the real services. Those that download start a mock, and name it in these.
    for (const char* name : {"BURSTLENS_ORBITS_URL", "BURSTLENS_DEM_URL"}) qputenv(name, "no-service:");
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    if (argc < 3 || !suites().contains(argv[2])) {
        std::cerr << "usage: app_tests DEVICE SUITE\n";
        return 2;
    }
    try {
        chosenDevice = burstlens::selectDevice(argv[1]);
    } catch (const burstlens::DeviceError& error) {
        return skip(error.what());
    }
    const auto [needs, make] = suites().at(argv[2]);
    if (const std::string missing = whatIsMissing(needs); !missing.empty()) return skip("missing: " + missing);
    const std::unique_ptr<QObject> suite(make());
    return QTest::qExec(suite.get(), argc - 2, argv + 2) == 0 ? 0 : 1;
}
