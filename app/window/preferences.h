#pragma once

#include <QSettings>
#include <QString>
#include <QVariant>

namespace burstlens::window {

/// What the window remembers between runs. A window that does not remember reads the defaults, and writes nothing.
struct Preferences {
    bool remembers = false;

    QVariant value(const QString& key, const QVariant& otherwise = {}) const {
        return remembers ? QSettings().value(key, otherwise) : otherwise;
    }
    void set(const QString& key, const QVariant& value) const {
        if (remembers) QSettings().setValue(key, value);
    }
};

}  // namespace burstlens::window
