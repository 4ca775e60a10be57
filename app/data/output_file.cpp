#include "app/data/output_file.h"

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "app/data/temporary_names.h"
#include "app/engine/file_error.h"
#include "app/engine/text.h"
#include "gpu/runtime/system.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throwUnwritable(const std::string& path, int cause) {
    throw FileError(path, "cannot be written: " + lowerCase(std::generic_category().message(cause)));
}

}  // namespace

OutputFile::OutputFile(std::string path, const std::vector<std::string>& inputs)
    : path_(std::move(path)), inputs_(inputs) {
    std::error_code ignored;
    for (const std::string& input : inputs) {
        if (fs::equivalent(path_, input, ignored))
            throw FileError(path_, "this file is an input, and is never replaced");
    }
    if (fs::exists(path_, ignored) && !fs::is_regular_file(path_, ignored)) {
        throw FileError(path_, "cannot be written: it is a folder or a device, not a file");
    }
    temporary_ = temporaryNameBeside(path_);
    write({});
}

OutputFile::~OutputFile() {
    std::error_code ignored;
    fs::remove(temporary_, ignored);
    fs::remove(temporary_ + sidecarSuffix, ignored);
}

std::string OutputFile::extension() const { return lowerCase(fs::path(path_).extension().string()); }

void OutputFile::write(const std::string& content) const {
    std::ofstream file(temporary_, std::ios::binary);
    if (!(file << content).flush()) throwUnwritable(path_, errno);
}

const OutputFile& OutputFile::companion(std::string path) const {
    return companions_.emplace_back(std::move(path), inputs_);
}

void OutputFile::commit() {
    if (!flushToDisk(temporary_)) throwUnwritable(path_, errno);
    for (OutputFile& other : companions_) other.commit();
    std::error_code error;
    fs::rename(temporary_, path_, error);
    if (error) throwUnwritable(path_, error.value());
    // The old file's sidecar would describe this one wrongly.
    fs::remove(path_ + sidecarSuffix, error);
    if (!fs::exists(temporary_ + sidecarSuffix, error)) return;
    fs::rename(temporary_ + sidecarSuffix, path_ + sidecarSuffix, error);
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

}  // namespace burstlens
