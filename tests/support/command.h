#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace burstlens::testing {

/// A finished run of the real program.
struct Outcome {
    int code = -1;
    QString out;
    QString messages;
    QJsonObject json;

    QJsonValue operator[](const QString& key) const { return json[key]; }
    /// NaN for null or a missing key, which no comparison passes.
    double number(const QString& key) const { return json[key].toDouble(qQNaN()); }
};

/// With these arguments alone.
Outcome runPlain(const QStringList& arguments);
/// With --json, and on the device under test unless the arguments name one.
Outcome run(QStringList arguments);

/// The same under a limit of the shell's, such as "-n 256".
Outcome runLimited(const QString& limit, const QStringList& arguments);

QJsonObject readJson(const QString& path);
void writeJson(const QString& path, const QJsonObject& json);

}  // namespace burstlens::testing
