#pragma once

#include <QStringList>

#include "app/io/readers.h"
#include "app/session/open_data.h"

namespace burstlens::testing {

/// Opens files as a command does.
inline session::OpenData openFiles(const QStringList& files, const session::Selection& selection = {}) {
    std::vector<std::string> paths;
    for (const QString& file : files) paths.push_back(file.toStdString());
    return session::openData(io::openProducts(paths, selection.iq), selection);
}

/// The samples of one of a file's images, or of its default one.
inline Field openImage(const QString& file, const std::string& name = {}) {
    return openFiles({file}, {.image = name}).input.first();
}

/// The annotation of a Sentinel-1 product's first swath.
inline SwathPtr openAnnotation(const QString& product) {
    return io::openProduct(product.toStdString()).satelliteDate()->channels.at(0).annotation;
}

}  // namespace burstlens::testing
