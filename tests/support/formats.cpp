#include "tests/support/formats.h"

#include <hdf5.h>

#include <QStringList>

namespace burstlens::testing {

void writeDimap(const QString& path, const Tile& reference, const Tile& secondary) {
    writeDimap(path, {{"VH_mst", reference}, {"VV_mst", reference}, {"VH_slv1", secondary}, {"VV_slv1", secondary}});
}

void writeDimap(const QString& path, const std::vector<std::pair<QString, Tile>>& images, const QString& metadata) {
    std::vector<std::pair<QString, Tile>> parts;
    for (const auto& [name, tile] : images) {
        if (isComplex(tile.view.type)) {
            parts.insert(parts.end(), {{"i_" + name, tile}, {"q_" + name, tile}});
        } else {
            const View<float> values = tile.as<float>();
            parts.emplace_back(name, makeTile<CFloat32>(values.region, [&](int line, int sample) {
                                   return CFloat32{values.at(line, sample), 0};
                               }));
        }
    }
    const QString folder = path.chopped(3) + "data/";
    QString files;
    QString bands =
        "<Spectral_Band_Info><BAND_INDEX>0</BAND_INDEX><BAND_NAME>Intensity</BAND_NAME></Spectral_Band_Info>";
    int index = 0;
    for (const auto& [name, tile] : parts) {
        const bool whole = tile.view.type == SampleType::CInt16;
        const std::string part = name.startsWith("q_") ? "q" : "i";
        writeFile(folder + name + ".img", whole ? bigEndian<qint16>(tile, part) : bigEndian<float>(tile, part));
        writeFile(folder + name + ".hdr",
                  QString("ENVI\nsamples = %1\nlines = %2\nbands = 1\ndata type = %3\ninterleave = bsq\n"
                          "byte order = 1\ndata ignore value = 0\n")
                      .arg(tile.view.region.samples)
                      .arg(tile.view.region.lines)
                      .arg(whole ? 2 : 4)
                      .toUtf8());
        files += QString("<Data_File><DATA_FILE_PATH href='%1.hdr'/><BAND_INDEX>%2</BAND_INDEX></Data_File>")
                     .arg(folder.section('/', -2) + name)
                     .arg(++index);
        bands +=
            QString("<Spectral_Band_Info><BAND_INDEX>%2</BAND_INDEX><BAND_NAME>%1</BAND_NAME></Spectral_Band_Info>")
                .arg(name)
                .arg(index);
    }
    writeFile(path, ("<Dimap_Document><Data_Access>" + files + "</Data_Access><Image_Interpretation>" + bands +
                     "</Image_Interpretation>" + metadata + "</Dimap_Document>")
                        .toUtf8());
}

void writeHdf5(const QString& path, const Tile& pixels, std::initializer_list<const char*> images,
               const std::map<const char*, std::vector<double>>& lists) {
    const hid_t file = H5Fcreate(qUtf8Printable(path), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    H5Pset_create_intermediate_group(links, 1);
    const hid_t complex = H5Tcreate(H5T_COMPOUND, 8);
    H5Tinsert(complex, "r", 0, H5T_IEEE_F32BE);
    H5Tinsert(complex, "i", 4, H5T_IEEE_F32BE);
    const auto put = [&](const char* place, hid_t type, const std::vector<hsize_t>& extent, const void* values) {
        const hid_t space = H5Screate_simple(static_cast<int>(extent.size()), extent.data(), nullptr);
        const hid_t dataset = H5Dcreate2(file, place, type, space, links, H5P_DEFAULT, H5P_DEFAULT);
        H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
        for (const hid_t id : {dataset, space}) H5Idec_ref(id);
    };
    const Region size = pixels.view.region;
    for (const char* place : images)
        put(place, complex, {static_cast<hsize_t>(size.lines), static_cast<hsize_t>(size.samples)},
            bigEndian<float>(pixels, "iq").constData());
    for (const auto& [place, values] : lists) {
        const QString name = place;
        std::vector<hsize_t> extent{values.size()};
        if (name.contains("validSamples")) extent = {values.size() / 2, 2};
        if (name.endsWith("mask") || name.endsWith("Phase"))
            extent = {values.size() / size.samples, static_cast<hsize_t>(size.samples)};
        put(place, H5T_NATIVE_DOUBLE, extent, values.data());
    }
    for (const hid_t id : {complex, links, file}) H5Idec_ref(id);
}

QByteArray orbitFileOf(const QString& annotation, double metres) {
    QString vectors;
    for (const QString& orbit : annotation.split("<orbit>").mid(1)) {
        const auto value = [&](const QString& tag, int which) {
            return orbit.section('<' + tag + '>', which, which).section('<', 0, 0);
        };
        vectors += "<OSV><TAI>TAI=2000-01-01T00:00:00</TAI><UTC>UTC=" + value("time", 1) + "</UTC>";
        for (const QString axis : {"x", "y", "z"}) {
            vectors += QString("<%1>%2</%1><V%1>%3</V%1>")
                           .arg(axis.toUpper(),
                                QString::number(value(axis, 1).toDouble() + (axis == "y" ? metres : 0), 'f', 6),
                                value(axis, 2));
        }
        vectors += "</OSV>";
    }
    return ("<File><Data_Block><List_of_OSVs>" + vectors + "</List_of_OSVs></Data_Block></File>").toUtf8();
}

}  // namespace burstlens::testing
