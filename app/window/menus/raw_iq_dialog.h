#pragma once

#include <QString>

#include "app/io/reader.h"
#include "app/io/sigmf/sigmf.h"

class QWidget;

namespace burstlens::window {

/// Asks for the sample type and the rate of a raw IQ file. None if the user gives up.
std::optional<io::RawIq> askAboutRawIq(const QString& path, QWidget* parent);

}  // namespace burstlens::window
