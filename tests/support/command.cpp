#include "tests/support/command.h"

#include <QJsonDocument>
#include <QProcess>

#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens::testing {

namespace {

QString program() { return QCoreApplication::applicationDirPath() + "/burstlens"; }

Outcome runProcess(const QString& executable, const QStringList& arguments) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(executable, arguments);
    process.waitForFinished(-1);
    const QByteArray out = process.readAllStandardOutput();
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, out, process.readAllStandardError(),
            QJsonDocument::fromJson(out).object()};
}

}  // namespace

Outcome runPlain(const QStringList& arguments) { return runProcess(program(), arguments); }

Outcome runLimited(const QString& limit, const QStringList& arguments) {
    return runProcess(
        "bash", QStringList{"-c", "ulimit " + limit + R"( && exec "$0" "$@")", program(), "--device", "cpu"} + arguments
                    << "--json");
}

Outcome run(QStringList arguments) {
    if (!arguments.contains("--device")) arguments << "--device" << QString::fromStdString(device().id());
    return runPlain(arguments << "--json");
}

QJsonObject readJson(const QString& path) { return QJsonDocument::fromJson(readFile(path)).object(); }

void writeJson(const QString& path, const QJsonObject& json) { writeFile(path, QJsonDocument(json).toJson()); }

}  // namespace burstlens::testing
