#include "app/io/libraries.h"

#include <tiffio.h>

#include <exiv2/error.hpp>
#include <exiv2/xmp_exiv2.hpp>

#include "app/io/gdal/gdal_setup.h"

namespace burstlens::io {

void startFileLibraries(NetworkAccess network) {
    TIFFSetErrorHandler(nullptr);
    TIFFSetWarningHandler(nullptr);

    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
    // Exiv2 would otherwise start its XMP parser on first use, which is not safe on several threads.
    Exiv2::XmpParser::initialize();

    startGdal(network);
}

}  // namespace burstlens::io
