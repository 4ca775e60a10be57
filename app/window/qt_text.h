#pragma once

#include <QList>
#include <QSize>
#include <QString>

#include "app/engine/text.h"

namespace burstlens {

inline QString toQt(const std::string& text) { return QString::fromStdString(text); }

inline QSize toQt(Size size) { return {size.samples, size.lines}; }

inline QList<std::pair<QString, QString>> toQt(const std::vector<Fact>& facts) {
    QList<std::pair<QString, QString>> list;
    for (const Fact& fact : facts) list.emplace_back(toQt(fact.label), toQt(fact.text));
    return list;
}

inline std::vector<std::string> fromQt(const QStringList& texts) {
    std::vector<std::string> list;
    for (const QString& text : texts) list.push_back(text.toStdString());
    return list;
}

}  // namespace burstlens
