#pragma once

#include "app/io/output/output_file.h"
#include "app/model/product.h"

namespace burstlens {

/// Whether the path is an archive, a metadata file, or a data file with its metadata beside it.
bool isSigmf(const std::string& path);
/// Throws FileError, also if `given` contradicts the file.
Dataset readSigmf(const std::string& path, const RawIq& given);

/// Lets --sample-rate overrule the rate that a file declares, with a warning if they differ.
void applyGivenRate(const RawIq& given, Recording& recording);

/// The type that a file's extension suggests, if it is one of those used for bare samples.
std::optional<std::string> rawIqFormatOf(const std::string& path);
/// Without a format, it is the extension's, or ci16.
Dataset readRawIq(const std::string& path, const RawIq& given);

/// Gives a .sigmf-data file its metadata. Of the recording, only the description is used.
void writeSigmfMeta(const OutputFile& data, const Recording& recording, const std::vector<Fact>& record);

}  // namespace burstlens
