#pragma once

#include <string>
#include <vector>

namespace burstlens::io {

/// Collects what GDAL reports on this thread while it lives. GDAL itself keeps only the last message, and the first
/// names the cause.
class GdalMessages {
public:
    GdalMessages();
    GdalMessages(const GdalMessages&) = delete;
    GdalMessages& operator=(const GdalMessages&) = delete;
    ~GdalMessages();

    bool any() const { return !failures_.empty(); }

    /// These throw FileError if the call did not succeed, or if GDAL reported a failure on the way.
    void checkRead(bool succeeded, const std::string& path) const;
    void checkWritten(bool succeeded, const std::string& path) const;

private:
    std::vector<std::string> failures_;
};

/// Prints the message with which GDAL is about to end the process, and drops the others.
void reportOnlyFatalGdalErrors();

}  // namespace burstlens::io
