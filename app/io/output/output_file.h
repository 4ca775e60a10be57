#pragma once

#include <fstream>
#include <list>
#include <string>
#include <vector>

#include "app/io/output/temporary_names.h"

namespace burstlens::io {

/// GDAL keeps there what a format has no place for.
inline constexpr const char* sidecarSuffix = ".aux.xml";

/// A file that appears whole or not at all. It is written under a temporary name beside its place, which is
/// removed unless `commit` is reached. Its sidecar goes with it. The sidecar, overviews and mask of a file that it
/// replaces are removed.
class OutputFile {
public:
    /// Throws FileError if the place is one of `inputs`, or cannot be written.
    explicit OutputFile(std::string path, const std::vector<std::string>& inputs = {});
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    const std::string& path() const { return path_; }
    /// In lower case, with its dot.
    std::string extension() const;
    const std::string& temporaryPath() const { return temporary_.path(); }

    void write(const std::string& content) const;
    /// A second file that is committed just before this one, or not at all.
    const OutputFile& companion(std::string path) const;
    void commit();

private:
    std::string path_;
    TemporaryName temporary_;
    std::vector<std::string> inputs_;
    mutable std::list<OutputFile> companions_;
};

/// Throws a FileError that names the file and the cause, which is an `errno`.
[[noreturn]] void throwUnwritable(const std::string& path, int cause);

/// Writes a long file piece by piece.
class PieceWriter {
public:
    explicit PieceWriter(const OutputFile& file)
        : path_(file.path()), stream_(file.temporaryPath(), std::ios::binary) {}

    /// To append to. What it holds may be written first.
    std::string& text();
    /// After what is pending.
    void write(std::string_view bytes);
    void finish() { write({}); }

private:
    std::string path_;
    std::ofstream stream_;
    std::string pending_;
};

}  // namespace burstlens::io
