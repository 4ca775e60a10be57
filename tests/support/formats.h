#pragma once

#include <QtEndian>
#include <map>

#include "tests/support/files.h"
#include "tests/support/pixels.h"

/// Files of other processors, written as their documents describe them.
namespace burstlens::testing {

/// The parts of each sample that `parts` names, as big-endian numbers of type T.
template <class T>
QByteArray bigEndian(const Tile& tile, std::string_view parts) {
    QByteArray bytes;
    forPixels(tile.view.region, [&](int line, int sample) {
        CFloat32 z;
        withComplex(ConstView(tile.view), [&](auto typed) { z = toFloat(typed.at(line, sample)); });
        for (const char part : parts) {
            bytes.resize(bytes.size() + qsizetype{sizeof(T)});
            qToBigEndian(static_cast<T>(part == 'i' ? z.re : z.im), bytes.end() - sizeof(T));
        }
    });
    return bytes;
}

/// A stack with both dates in VH and VV. Its bands lie in a folder of the same name, with .data for .dim.
void writeDimap(const QString& path, const Tile& reference, const Tile& secondary);
/// The same of any images. A complex one gets the bands i_ and q_ before its name. `metadata` is XML.
void writeDimap(const QString& path, const std::vector<std::pair<QString, Tile>>& images, const QString& metadata = {});

/// A list whose name has "validSamples" gets two columns, and one whose name ends in "mask" or "Phase" the image's
/// shape.
void writeHdf5(const QString& path, const Tile& pixels, std::initializer_list<const char*> images,
               const std::map<const char*, std::vector<double>>& lists = {});

/// An .EOF file with the vectors of a Sentinel-1 annotation, moved along y.
QByteArray orbitFileOf(const QString& annotation, double metres);

}  // namespace burstlens::testing
