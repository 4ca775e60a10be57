#pragma once

#include "app/io/output/output_file.h"
#include "app/io/reader.h"

namespace burstlens::io {

/// Whether the path is an archive, a metadata file, or a data file with its metadata beside it.
bool isSigmf(const std::string& path);

/// Lets --sample-rate overrule the rate that a file declares, with a warning if they differ.
void applyGivenRate(const RawIq& given, Recording& recording);

/// The sample type that a file's extension suggests, if it is one of those used for raw IQ.
std::optional<std::string> rawIqFormatOf(const std::string& path);

/// Gives a .sigmf-data file its metadata. Of the recording, only the description, the captures and the annotations are
/// used.
void writeSigmfMeta(const OutputFile& data, const Recording& recording, const std::vector<Fact>& record);

}  // namespace burstlens::io
