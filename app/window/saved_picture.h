#pragma once

#include "app/io/output/output_file.h"

class QImage;

namespace burstlens::window {

/// For a PNG or PDF that Qt says it has `saved` under the file's temporary name. Qt misses a disk that fills in the
/// last bytes, and with a PDF in any. Throws FileError unless the file has its closing mark.
void requireWholePicture(const io::OutputFile& file, bool saved);

/// Throws FileError. Unlike QImage::save, it can write into a folder whose name is not UTF-8.
void writePng(const io::OutputFile& file, const QImage& image);

}  // namespace burstlens::window
