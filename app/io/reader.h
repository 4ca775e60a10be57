#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/model/product.h"

namespace burstlens::io {

/// What a raw IQ file cannot say itself.
struct RawIq {
    std::string format;  ///< A SigMF type, such as ci16. Empty if it is not given.
    std::optional<double> rateHz;
    bool expected = false;  ///< Any file that is no other kind of recording is raw IQ, whatever its name.
};

/// A file or a folder that is about to be opened.
struct Candidate {
    std::string path;
    bool isFolder = false;
    std::string extension;  ///< Of a file, in lower case and with its dot.
    std::string start;      ///< A file's first bytes.
    RawIq iq;
};

/// One format. `open` throws FileError.
struct Reader {
    const char* name;  ///< As the Open dialog lists it.
    bool (*recognises)(const Candidate&);
    Product (*open)(const Candidate&);
    std::vector<std::string> extensions;  ///< Of the files that stand for a dataset, with their dots.
    std::vector<std::string> sidecars;    ///< Of files that open too, but lie beside one of those or hold other things.
};

bool isRegularFile(const std::filesystem::path& path);

/// The names in a folder that are not hidden, sorted. None if it cannot be listed. An empty path is the present folder.
std::vector<std::string> namesIn(const std::filesystem::path& folder);

/// The name of an XML file's first element, from its first few kilobytes. Empty for any other file.
std::string rootElementOf(const std::string& path);

/// The image that a header or a parameter file describes. Throws FileError if it is not beside it.
std::string imageDescribedBy(const std::filesystem::path& sidecar);

}  // namespace burstlens::io
