#pragma once

#include <QTemporaryDir>
#include <QTest>

#include "gpu/runtime/device.h"

namespace burstlens::testing {

/// The device that this run tests.
const Device& device();

/// A path under BURSTLENS_TEST_DATA.
QString dataPath(const QString& relative = {});

enum class Needs { Nothing, RealData, Simulator };

/// Has a folder of its own.
class Suite : public QObject {
public:
    QString path(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
};

bool registerSuite(const char* name, Needs needs, QObject* (*make)()) noexcept;

/// The message of the Error that the work throws, or nothing.
QString failureOf(const std::function<void()>& work);

}  // namespace burstlens::testing

#define REGISTER_SUITE(name, Class, needs) \
    const bool registered##Class =         \
        testing::registerSuite(name, testing::Needs::needs, []() -> QObject* { return new Class; })

/// Skips a case for lack of data or of a package. CI counts that as a failure, unlike a plain QSKIP.
#define SKIP_AS_MISSING(what) QSKIP("missing: " what)

#define VERIFY_NEAR(actual, expected, tolerance)                                                              \
    do {                                                                                                      \
        const double got = (actual);                                                                          \
        const double wanted = (expected);                                                                     \
        QVERIFY2(std::abs(got - wanted) <= (tolerance),                                                       \
                 qPrintable(QString(#actual " is %1, not %2").arg(got, 0, 'g', 12).arg(wanted, 0, 'g', 12))); \
    } while (false)

#define VERIFY_CONTAINS(text, part)                                 \
    do {                                                            \
        const QString whole = (text);                               \
        QVERIFY2(whole.contains(part), qPrintable("in: " + whole)); \
    } while (false)
