#pragma once

#include <functional>
#include <string>

namespace burstlens::io {

/// What --orbits and --dem take in place of a path, for files from the public services.
inline constexpr const char* fetchedChoice = "auto";

/// Whether files that the cache lacks may be downloaded.
enum class Fetching { Refused, Allowed };

/// The cache lacks a file, and nobody has asked to download it.
class NotFetched : public Error {
public:
    using Error::Error;
};

/// The mirror that an environment variable names, or else the usual address. It ends without a slash.
std::string serviceAddress(const char* variable, const std::string& usual);

struct Download {
    std::string address;
    std::string activity;  ///< For the progress.
    /// Gets the whole reply, and the address that it came from in the end. It throws Error if that is not what was
    /// asked for.
    std::function<void(const std::string& body, const std::string& source)> take;
};

/// False if the server says that it has no such file. A failure that may pass is tried again, and so is a reply that is
/// not taken. Any other throws a FileError that names the address. The thread's OpeningWatch gets the progress, and can
/// cancel.
bool download(const Download& wanted);

/// For a part of an address.
std::string percentEncoded(const std::string& text);

}  // namespace burstlens::io
