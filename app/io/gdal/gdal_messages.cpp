#include "app/io/gdal/gdal_messages.h"

#include <cpl_error.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "app/engine/file_error.h"
#include "app/engine/text.h"

namespace burstlens::io {
namespace {

/// How libjpeg, libpng, libtiff, OpenJPEG and GDAL's raw drivers say that a file ends early.
bool tellsOfEarlyEnd(const std::string& message) {
    constexpr std::array phrases{
        "premature end",          "read error",  "stream too short", "failed to read scanline",
        "can't read from offset", "end of file", "truncated",        "inconsistent with stream length"};
    return std::ranges::any_of(
        phrases, [lower = lowerCase(message)](const char* phrase) { return lower.find(phrase) != std::string::npos; });
}

void printIfFatal(CPLErr kind, CPLErrorNum, const char* message) {
    if (kind == CE_Fatal) std::fprintf(stderr, "burstlens: %s\n", message);
}

}  // namespace

GdalMessages::GdalMessages() {
    CPLPushErrorHandlerEx(
        [](CPLErr kind, CPLErrorNum number, const char* message) {
            printIfFatal(kind, number, message);
            // libjpeg only warns of data that ends early, and paints the rest grey.
            if (kind == CE_Failure || lowerCase(message).find("premature end") != std::string::npos)
                static_cast<GdalMessages*>(CPLGetErrorHandlerUserData())->failures_.emplace_back(trimmed(message));
        },
        this);
}

GdalMessages::~GdalMessages() { CPLPopErrorHandler(); }

void GdalMessages::checkRead(bool succeeded, const std::string& path) const {
    if (succeeded && failures_.empty()) return;
    const auto early = std::ranges::find_if(failures_, tellsOfEarlyEnd);
    // GDAL's advice on its own options is of no use to the user.
    if (early != failures_.end())
        throw FileError(path, "the file is truncated: " + early->substr(0, early->find(" (this warning")));
    throw FileError(path, "its pixels cannot be read" + (failures_.empty() ? "" : ": " + failures_.front()));
}

void GdalMessages::checkWritten(bool succeeded, const std::string& path) const {
    if (succeeded && failures_.empty()) return;
    throw FileError(path, "cannot be written: " + (failures_.empty() ? "a write failed" : failures_.front()));
}

void reportOnlyFatalGdalErrors() { CPLSetErrorHandler(printIfFatal); }

}  // namespace burstlens::io
