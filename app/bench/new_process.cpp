#include "app/bench/new_process.h"

#include <QFile>
#include <QProcess>

#include "app/window/qt_text.h"
#include "gpu/runtime/elapsed.h"
#include "gpu/runtime/errors.h"

namespace burstlens::bench {

FinishedProcess runProgram(const std::vector<std::string>& arguments) {
    QStringList words;
    for (const std::string& argument : arguments) words << window::toQt(argument);
    QProcess process;
    const auto start = std::chrono::steady_clock::now();
    process.start(QFile::symLinkTarget("/proc/self/exe"), words);
    if (!process.waitForFinished(-1) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw Error(arguments.at(0) + " failed: " + process.readAllStandardError().toStdString());
    const double milliseconds = millisecondsSince(start);
    return {process.readAllStandardOutput().toStdString(), milliseconds};
}

}  // namespace burstlens::bench
