#include "app/window/saved_picture.h"

#include <QBuffer>
#include <QImage>

#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"

namespace burstlens::window {

void requireWholePicture(const io::OutputFile& file, bool saved) {
    const std::string bytes = saved ? io::readStart(*io::openBytes(file.temporaryPath()), io::largestText) : "";
    if (!bytes.ends_with("%%EOF\n") && !bytes.ends_with("IEND\xAE\x42\x60\x82"))
        throw FileError(file.path(), "cannot be written to its end. The disk may be full");
}

void writePng(const io::OutputFile& file, const QImage& image) {
    QBuffer png;
    constexpr int lightCompression = 75;  // Speckle hardly packs, and trying harder only takes longer.
    if (!image.save(&png, "PNG", lightCompression))
        throw FileError(file.path(), "the picture cannot be encoded as PNG");
    file.write(png.data().toStdString());
}

}  // namespace burstlens::window
