#include "app/io/sentinel1/checksums.h"

#include <md5.h>

#include <filesystem>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "app/io/files/container.h"
#include "app/io/text/xml.h"

namespace burstlens::io {
namespace {

std::string md5Of(const ByteSource& bytes, const CancelToken& cancel) {
    MD5_CTX state;
    MD5Init(&state);
    std::vector<std::uint8_t> piece(1 << 22);
    for (std::int64_t at = 0; at < bytes.size(); at += std::ssize(piece)) {
        cancel.throwIfCancelled();
        piece.resize(std::min(std::ssize(piece), bytes.size() - at));
        bytes.read(at, std::as_writable_bytes(std::span(piece)), cancel);
        MD5Update(&state, piece.data(), piece.size());
    }
    std::array<char, MD5_DIGEST_STRING_LENGTH> digits{};
    return MD5End(&state, digits.data());
}

}  // namespace

ChecksumReport verifyChecksums(const std::string& product, const CancelToken& cancel) {
    namespace fs = std::filesystem;
    const auto container = openContainer(product);
    const std::vector<std::string> names = container->names();
    const auto manifest = std::find_if(names.begin(), names.end(),
                                       [](const fs::path name) { return name.filename() == "manifest.safe"; });
    if (manifest == names.end()) throw FileError(product, "there is no manifest.safe with checksums");
    const XmlFile xml(*container->open(*manifest));
    const std::vector<XmlNode> streams = xml.root().descendants("byteStream");
    if (streams.empty()) throw FileError(product, "its manifest has no checksums");
    ChecksumReport report;
    for (const XmlNode& stream : streams) {
        const fs::path inside =
            fs::path(stream.child("fileLocation").raw().attribute("href").value()).lexically_normal();
        if (inside.empty() || inside.is_absolute() || *inside.begin() == "..")
            stream.fail("it names a file outside the product");
        const std::string name = (fs::path(*manifest).parent_path() / inside).generic_string();
        if (std::error_code ignored; !std::binary_search(names.begin(), names.end(), name) &&
                                     !fs::is_regular_file(fs::path(product) / name, ignored)) {
            report.faults.push_back(inside.generic_string() + " is missing");
        } else if (!stream.has("checksum")) {
            ++report.unchecked;
        } else if (md5Of(*container->open(name), cancel) != lowerCase(stream.text("checksum"))) {
            report.faults.push_back(inside.generic_string() + " has another checksum");
        }
    }
    return report;
}

}  // namespace burstlens::io
