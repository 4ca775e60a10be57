#include "app/io/output/output_file.h"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "gpu/runtime/system.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// What GDAL and a GIS keep beside a file. They would describe its successor wrongly.
constexpr std::array describingSuffixes{".aux.xml",     ".aux",     ".ovr", ".ovr.aux.xml", ".msk",
                                        ".msk.aux.xml", ".msk.ovr", ".OVR", ".MSK"};

bool isAmong(const std::string& file, const std::vector<std::string>& inputs) {
    std::error_code ignored;
    return fs::exists(file, ignored) &&
           std::ranges::any_of(inputs, [&](const std::string& input) { return fs::equivalent(file, input, ignored); });
}

/// The world files and ERDAS overviews of an existing picture. They take its stem, so they are left alone where another
/// picture has that stem too.
std::vector<std::string> sidecarsByStem(const fs::path& path) {
    const std::string extension = path.extension().string();
    std::error_code ignored;
    if (extension.size() < 4 || !fs::exists(path, ignored)) return {};
    const auto beside = [&](const std::string& other) { return fs::path(path).replace_extension(other).string(); };
    std::vector sidecars{beside(extension + 'w'), beside(std::string{'.', extension[1], extension.back(), 'w'})};
    for (const char* other :
         {".tif", ".tiff", ".png", ".jpg", ".jpeg", ".jp2", ".bmp", ".pgm", ".ppm", ".webp", ".img"}) {
        if (other != extension && fs::exists(beside(other), ignored)) return sidecars;
    }
    sidecars.insert(sidecars.end(), {beside(".wld"), beside(".aux")});
    return sidecars;
}

void refuseInputs(const std::string& path, const std::vector<std::string>& inputs) {
    if (isAmong(path, inputs)) throw FileError(path, "this file is an input, and is never replaced");
    for (const char* suffix : describingSuffixes) {
        if (isAmong(path + suffix, inputs))
            throw FileError(path, "writing it would remove " + path + suffix + ", which is an input");
    }
}

}  // namespace

void throwUnwritable(const std::string& path, int cause) {
    throw FileError(path, "cannot be written: " + lowerCase(std::generic_category().message(cause)));
}

OutputFile::OutputFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)), temporary_(path_), inputs_(inputs) {
    std::error_code ignored;
    refuseInputs(path_, inputs);
    if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
        throw FileError(path_, "cannot be written: it is a folder or a device, not a file");
    }
    write({});
}

std::string OutputFile::extension() const { return lowerCase(fs::path(path_).extension().string()); }

void OutputFile::write(const std::string& content) const {
    std::ofstream file(temporaryPath(), std::ios::binary);
    if (!(file << content).flush()) throwUnwritable(path_, errno);
}

const OutputFile& OutputFile::companion(std::string path) const {
    return companions_.emplace_back(std::move(path), inputs_);
}

void OutputFile::commit() {
    if (!flushToDisk(temporaryPath())) throwUnwritable(path_, errno);
    std::error_code error;
    const bool hasSidecar = fs::exists(temporaryPath() + sidecarSuffix, error);
    if (hasSidecar && !flushToDisk(temporaryPath() + sidecarSuffix)) throwUnwritable(path_ + sidecarSuffix, errno);
    std::vector<std::string> stale = sidecarsByStem(path_);
    for (OutputFile& other : companions_) {
        other.commit();
        std::erase(stale, other.path());
    }
    fs::rename(temporaryPath(), path_, error);
    if (error) throwUnwritable(path_, error.value());
    for (const char* suffix : describingSuffixes) fs::remove(path_ + suffix, error);
    for (const std::string& file : stale) {
        if (!isAmong(file, inputs_)) fs::remove(file, error);
    }
    if (!hasSidecar) return;
    fs::rename(temporaryPath() + sidecarSuffix, path_ + sidecarSuffix, error);
    if (error) throwUnwritable(path_ + sidecarSuffix, error.value());
}

std::string& PieceWriter::text() {
    if (pending_.size() > (1 << 20)) finish();
    return pending_;
}

void PieceWriter::write(std::string_view bytes) {
    if (!(stream_ << pending_ << bytes).flush()) throwUnwritable(path_, errno);
    pending_.clear();
}

}  // namespace burstlens::io
