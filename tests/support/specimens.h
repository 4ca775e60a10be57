#pragma once

#include <QString>
#include <functional>
#include <vector>

#include "gpu/runtime/buffer.h"

/// A small, sound input for every reader, which the tests of bad input and the fuzzer damage.
namespace burstlens::testing {

/// How a file may be damaged and still be one of its kind.
enum class Leeway {
    None,
    AnyEnd,    ///< It can end early and mean something else, as a list of lines does.
    Optional,  ///< It can be missing or unreadable, with a warning at most.
};

/// One file of an input.
struct Specimen {
    QString file;
    /// What to open, if it is part of a dataset's samples.
    QString dataset;
    /// Reads the whole input, and describes what it holds.
    std::function<std::string()> read;
    Leeway leeway = Leeway::None;
};

/// The same complex samples in each format that has them. Returns what to open.
std::vector<QString> writeComplexFormats(const QString& folder, const Tile& pixels);

std::vector<Specimen> writeSpecimens(const QString& folder);

}  // namespace burstlens::testing
