#pragma once

#include <QByteArray>
#include <QList>
#include <QString>
#include <QStringList>
#include <QUrl>
#include <string>
#include <vector>

#include "app/engine/raw_bytes.h"
#include "app/engine/text.h"

namespace burstlens::window {

/// A file name that is not UTF-8 comes back whole from `fromQt`. Qt's own file classes cannot open such a name.
inline QString toQt(const std::string& text) { return QString::fromStdString(escapeRawBytes(text)); }

inline std::string fromQt(const QString& text) { return restoreRawBytes(text.toStdString()); }

/// These two keep the bytes of a path, which QUrl's own conversions do not.
inline QUrl fileUrl(const std::string& absolutePath) {
    return QUrl::fromEncoded("file://" + QByteArray::fromStdString(absolutePath).toPercentEncoding("/"));
}

inline std::string localPath(const QUrl& url) {
    return QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString();
}

inline QSize toQt(Size size) { return {size.samples, size.lines}; }

inline QList<QStringList> toQt(const std::vector<Fact>& facts) {
    QList<QStringList> rows;
    for (const Fact& fact : facts) rows.push_back({toQt(fact.label), toQt(fact.text)});
    return rows;
}

inline std::vector<std::string> fromQt(const QStringList& texts) {
    std::vector<std::string> list;
    for (const QString& text : texts) list.push_back(fromQt(text));
    return list;
}

}  // namespace burstlens::window
