#include "tests/support/specimens.h"

#include <QDir>

#include "app/demos/demos.h"
#include "app/demos/synthetic_product.h"
#include "app/engine/context.h"
#include "app/engine/md5.h"
#include "app/engine/source.h"
#include "app/inspections/blur/blur_inspection.h"
#include "app/inspections/json.h"
#include "app/io/files/byte_source.h"
#include "app/io/keypoints/keypoint_files.h"
#include "app/io/output/picture_file.h"
#include "app/io/readers.h"
#include "app/io/sentinel1/checksums.h"
#include "app/qa/check.h"
#include "app/session/info.h"
#include "app/session/lesson.h"
#include "app/session/preset.h"
#include "gpu/bench/speckle.h"
#include "tests/support/formats.h"
#include "tests/support/hdf5_file.h"
#include "tests/support/processors.h"
#include "tests/support/wav_file.h"

namespace burstlens::testing {
namespace {

using Specimens = std::vector<Specimen>;
using Read = std::function<std::string()>;

Context& context() {
    static Context one(Device(), 64 << 20);
    return one;
}

/// The first and the last lines, which for the small specimens are all.
std::string digestOf(const RasterPtr& raster) {
    const int lines = raster->size().lines;
    std::string bytes = sizeText(raster->size());
    for (const int top : {0, std::max(0, lines - 16)}) {
        const Region region = Region{top, 0, 16, 4096}.intersected(raster->bounds());
        const Tile tile = raster->read(region, context());
        for (int line = region.line; line < region.endLine(); ++line)
            bytes.append(reinterpret_cast<const char*>(tile.view.pointer(line, 0)), tile.view.lineBytes());
    }
    context().forget();
    return md5Of(bytes);
}

Read sceneOf(const QStringList& files, const session::Selection& selection = {}) {
    std::vector<std::string> paths;
    for (const QString& file : files) paths.push_back(file.toStdString());
    return [=] {
        session::describeProducts(io::openProducts(paths), selection);
        const inspections::Input input = session::openData(io::openProducts(paths), selection).input;
        const Field first = input.first();
        std::string text = digestOf(first.raster);
        if (const auto pair = input.pair()) text += digestOf(pair->secondary(pair->layout().segments.size() - 1));
        if (first.grid.spacing) text += exactText(first.grid.spacing->sample);
        if (input.stack() != nullptr) text += exactText(input.stack()->layout.segments.at(0).sampling.rangeRateHz);
        if (input.recording() != nullptr) text += exactText(input.recording()->rateHz.value_or(0));
        return text;
    };
}

void addRasters(const QString& in, Specimens& all) {
    writeComplexFormats(in, makeSpeckle({.size = {13, 21}}).secondary);
    for (const char* name : {"plain.tif", "packed.tif", "envi.slc", "isce.slc", "gamma.slc", "nisar.h5"})
        all.push_back({in + name, in + name, sceneOf({in + name})});
    for (const auto& [part, whole] : {std::pair("envi.hdr", "envi.slc"),
                                      {"isce.slc.xml", "isce.slc"},
                                      {"gamma.slc.par", "gamma.slc"},
                                      {"raw.vrt", "raw.vrt"},
                                      {"snap.dim", "snap.dim"},
                                      {"snap.data/q_VV_mst.hdr", "snap.dim"}}) {
        const bool lines = QString(part).endsWith(".hdr") || QString(part).endsWith(".par");
        all.push_back({in + part, {}, sceneOf({in + whole}), lines ? Leeway::AnyEnd : Leeway::None});
    }
    all.push_back({in + "raw.bin", in + "raw.vrt", sceneOf({in + "raw.vrt"})});
    all.push_back({in + "snap.data/q_VV_mst.img", in + "snap.dim", sceneOf({in + "snap.dim"})});

    std::vector<float> greys(std::size_t{16} * 400);
    for (std::size_t at = 0; at < greys.size(); ++at) greys[at] = static_cast<float>(at * at % 251);
    Picture picture = Picture::of("grey", {.raster = hostRaster(greys, {16, 400})});
    picture.type = StoredType::UInt8;
    Picture colour = picture;
    colour.bands.resize(3, picture.bands[0]);
    colour.shown = {0, 1, 2};
    for (const QString& name :
         {in + "grey.png", in + "grey.jpg", in + "grey.jp2", in + "grey.webp", in + "grey.bmp", in + "grey.pgm"}) {
        io::OutputFile file(name.toStdString());
        io::writePicture(file, name.endsWith("webp") ? colour : picture, {}, context());
        file.commit();
        QFile::remove(name + io::sidecarSuffix);
        all.push_back({name, name, sceneOf({name})});
    }
    writeFile(in + "list.json", R"({"format": "burstlens-burst-list", "version": 1, "line_interval_s": 0.002,
  "pixel_spacing_m": {"line": 14.0, "sample": 3.7}, "bursts": [
  {"reference": "plain.tif", "secondary": "gamma.slc", "first_line": 0, "valid_lines": [1, 12], "spectral_separation_hz": [4920, 4675]},
  {"reference": "gamma.slc", "secondary": "plain.tif", "first_line": 8}]})");
    all.push_back({in + "list.json", {}, sceneOf({in + "list.json"})});
}

void addRecordings(const QString& in, Specimens& all) {
    writeFile(in + "lte.sigmf-data", bigEndian<qint16>(makeSpeckle({.size = {2, 1920}}).reference, "iq"));
    writeFile(in + "lte.sigmf-meta",
              R"({"global": {"core:datatype": "ci16_be", "core:sample_rate": 1920000, "core:trailing_bytes": 0,
  "burstlens:grid": null}, "captures": [{"core:sample_start": 0, "core:frequency": 8e8, "core:header_bytes": 0}],
  "annotations": [{"core:sample_start": 1, "core:sample_count": 9, "core:freq_lower_edge": 8e8, "core:freq_upper_edge": 8.001e8, "core:label": "a"}]})");
    QFile::copy(in + "lte.sigmf-data", in + "bare.ci16");
    // Not through QProcess, whose way of forking misleads ThreadSanitizer.
    qputenv("FOLDER", in.toUtf8());
    require(std::system(R"(cd "$FOLDER" && tar --blocking-factor=1 -cf lte.sigmf lte.sigmf-meta lte.sigmf-data)") == 0,
            "tar failed");
    all.push_back({in + "lte.sigmf-meta", {}, sceneOf({in + "lte.sigmf-meta"})});
    all.push_back({in + "lte.sigmf-data", in + "lte.sigmf-meta", sceneOf({in + "lte.sigmf-meta"}), Leeway::AnyEnd});
    all.push_back({in + "bare.ci16", in + "bare.ci16", sceneOf({in + "bare.ci16"}), Leeway::AnyEnd});
    all.push_back({in + "lte.sigmf", in + "lte.sigmf", sceneOf({in + "lte.sigmf"})});
    writeFile(in + "stereo.wav", wavFile(readFile(in + "bare.ci16")));
    all.push_back({in + "stereo.wav", in + "stereo.wav", sceneOf({in + "stereo.wav"})});
}

void addProducts(const QString& in, Specimens& all) {
    const QString a = in + "a.SAFE";
    const QString b = in + "b.SAFE";
    const QString annotation = "/annotation/s1a-iw1-slc-vv-synthetic.xml";
    demos::writeSyntheticAnnotation(a.toStdString(), {.bursts = 2, .samples = 48});
    demos::writeSyntheticAnnotation(b.toStdString(), {.day = 13, .bursts = 2, .samples = 48, .sidewaysMetres = 5});
    demos::fillWithSpeckle(a.toStdString(), b.toStdString(), 0, context());
    demos::zipFolder(a.toStdString(), (in + "a.zip").toStdString());
    writeFile(in + "S1A_POEORB.EOF", orbitFileOf(readFile(a + annotation), 0));
    writeRaster(in + "dem.tif",
                makeTile<float>({0, 0, 18, 36}, [](int line, int) { return 300.0F + static_cast<float>(line); }).view,
                {.transform = {{-180, 10, 0, 90, 0, -10}}, .crs = "EPSG:4979"});
    all.push_back({a + annotation, {}, sceneOf({a, b})});
    all.push_back({a + "/manifest.safe", {}, sceneOf({a}), Leeway::Optional});
    all.push_back({a + "/measurement/s1a-iw1-slc-vv-synthetic.tiff", a, sceneOf({a})});
    all.push_back({in + "a.zip", in + "a.zip", sceneOf({in + "a.zip"})});
    all.push_back({in + "S1A_POEORB.EOF", {}, sceneOf({a, b}, {.orbits = (in + "S1A_POEORB.EOF").toStdString()})});
    all.push_back({in + "dem.tif", {}, sceneOf({a, b}, {.dem = (in + "dem.tif").toStdString()})});
}

/// They are made from the first of `addProducts`.
void addOtherProcessors(const QString& in, Specimens& all) {
    const QString burst = splitIntoAsfBursts(in + "a.SAFE", in, AsfNaming::Granule, "A001").at(1);
    all.push_back({burst, burst, sceneOf({burst})});
    all.push_back({burst.chopped(4) + "xml", {}, sceneOf({burst}), Leeway::Optional});

    writeSnapStack(in + "bursts.dim", in + "a.SAFE", {0.001}, false);
    all.push_back({in + "bursts.dim", {}, sceneOf({in + "bursts.dim"})});

    writeTopsAppRun(in + "tops.run", in + "a.SAFE");
    for (const char* part : {"fine_coreg/IW1.xml", "reference/IW1.xml", "secondary/IW1.xml",
                             "fine_coreg/IW1/burst_01.slc", "fine_offsets/IW1/range_01.off"})
        all.push_back({in + "tops.run/" + part, {}, sceneOf({in + "tops.run"})});

    writeSicd(in + "sicd.nitf", makeSpeckle({.size = {13, 21}}).secondary);
    const std::vector<double> values{1, 2, 3, 4, 5, 6};
    Hdf5File(in + "iceye.h5")
        .addArray("/s_i", {2, 3}, H5T_STD_I16LE, values)
        .addArray("/s_q", {2, 3}, H5T_STD_I16LE, values);
    const Tile phase =
        makeTile<float>({0, 0, 9, 14}, [](int line, int sample) { return 0.1F * static_cast<float>(line + sample); });
    for (const char* name : {"hyp3.20240101_20240113_unw_phase.tif", "hyp3.20240101_20240113_corr.tif"})
        writeRaster(in + name, phase.view);
    for (const char* name : {"sicd.nitf", "iceye.h5", "hyp3.20240101_20240113_unw_phase.tif"})
        all.push_back({in + name, in + name, sceneOf({in + name})});
    all.push_back({in + "hyp3.20240101_20240113_corr.tif",
                   {},
                   sceneOf({in + "hyp3.20240101_20240113_unw_phase.tif"}),
                   Leeway::Optional});
}

void addKeypoints(const QString& in, Specimens& all) {
    io::Features features{.length = 2, .descriptors = {0, 1, 0.5, 0.25, 1, 0}};
    for (int index = 1; index <= 3; ++index) features.keypoints.push_back({.x = 10.5 * index, .y = 7.25, .size = 9});
    for (const char* extension : {"json", "csv", "yml", "xml", "gpkg"}) {
        const QString name = in + "points." + extension;
        io::OutputFile file(name.toStdString());
        io::writeKeypoints(file, features, {}, {});
        file.commit();
        const auto read = [path = file.path()] {
            std::string text;
            for (const Keypoint& k : io::readKeypoints(path, {100, 100}))
                text += joined({exactText(k.x), exactText(k.y), exactText(k.size), ""});
            return text;
        };
        all.push_back({name, {}, read, name.endsWith("csv") || name.endsWith("yml") ? Leeway::AnyEnd : Leeway::None});
    }
}

void addStored(const QString& in, Specimens& all) {
    const auto add = [&](const char* name, const std::function<std::string(const std::string&)>& read,
                         Leeway leeway = Leeway::None) {
        all.push_back({in + name, {}, [read, path = (in + name).toStdString()] { return read(path); }, leeway});
    };
    writeFile(in + "preset.json", R"({"format": "burstlens-preset", "version": 1,
  "parameters": {"esd": {"window": "7x21", "threshold": 0.45}}, "limits": {"coherence": {"min": 0.25}}})");
    add("preset.json", [](const std::string& path) { return session::Preset::read(path).json().dump(); });

    session::Workspace workspace{.files = {(in + "plain.tif").toStdString()}, .view = {.visible = {{1, 2, 30, 40}}}};
    workspace.current.edits.parameters.at(&inspections::blurInspection())
        .parse("source", "coherence:coherence,window=9x9");
    workspace.current.edits.measure.parse("measure", "1,1 8,2 4,9");
    workspace.current.selection.bursts = {{2, 3}};
    workspace.write((in + "saved.burstlens").toStdString());
    add("saved.burstlens", [](const std::string& path) {
        const session::Edits edits = session::Workspace::read(path, demos::allDemos()).current.edits;
        return edits.measure.text("measure") + edits.parameters.at(&inspections::blurInspection()).text("source");
    });

    writeFile(in + "holes.lesson",
              "# Holes\nversion: 1\n\n## A mean\nDrag the line.\nformula: a = b\n"
              "demo: image --holes painted\nshow: blur --sigma 4 --layer difference\n");
    add(
        "holes.lesson",
        [](const std::string& path) {
            const session::LessonStep step =
                session::Lesson::parse(io::readPlainText(path, io::largestText), path, demos::allDemos()).steps.at(0);
            return std::string(trimmed(step.text)) +
                   step.shown.current.edits.parameters.at(&inspections::blurInspection()).text("sigma");
        },
        Leeway::AnyEnd);

    const std::string results = (in + "results").toStdString();
    qa::runCheck({.paths = {(in + "grey.png").toStdString(), (in + "list.json").toStdString()}, .results = results},
                 context());
    add("results/summary.json",
        [results](const std::string&) { return std::to_string(qa::Results(results).read().items.size()); });
}

}  // namespace

std::vector<QString> writeComplexFormats(const QString& folder, const Tile& pixels) {
    const QString in = folder + '/';
    const Region size = pixels.view.region;
    QDir().mkpath(folder);
    writeRaster(in + "plain.tif", pixels.view);
    writeRaster(in + "packed.tif", pixels.view, {.creation = {"TILED=YES", "COMPRESS=DEFLATE"}});
    writeRaster(in + "envi.slc", pixels.view, {"ENVI"});
    writeRaster(in + "isce.slc", pixels.view, {"ISCE"});
    for (const char* name : {"gamma.slc", "raw.bin"}) writeFile(in + name, bigEndian<float>(pixels, "iq"));
    writeFile(
        in + "gamma.slc.par",
        QString("range_samples: %1\nazimuth_lines: %2\nimage_format: FCOMPLEX\nrange_pixel_spacing: 2.5 m\n"
                "azimuth_pixel_spacing: 14.0 m\nincidence_angle: 30.0 degrees\ndoppler_polynomial: 1.5 0.0 Hz Hz/m\n")
            .arg(size.samples)
            .arg(size.lines)
            .toUtf8());
    writeFile(in + "raw.vrt",
              QString("<VRTDataset rasterXSize='%1' rasterYSize='%2'>\n<VRTRasterBand band='1' dataType='CFloat32' "
                      "subClass='VRTRawRasterBand'>\n<SourceFilename relativeToVRT='1'>raw.bin</SourceFilename>\n"
                      "<ByteOrder>MSB</ByteOrder></VRTRasterBand></VRTDataset>")
                  .arg(size.samples)
                  .arg(size.lines)
                  .toUtf8());
    writeDimap(in + "snap.dim", pixels, pixels);
    writeHdf5(in + "nisar.h5", pixels, {"/science/LSAR/RSLC/swaths/frequencyA/HH"});
    return {in + "plain.tif", in + "packed.tif", in + "envi.slc", in + "isce.slc",
            in + "gamma.slc", in + "raw.vrt",    in + "snap.dim", in + "nisar.h5"};
}

std::vector<Specimen> writeSpecimens(const QString& folder) {
    Specimens all;
    for (const auto add : {addRasters, addRecordings, addProducts, addOtherProcessors, addKeypoints, addStored})
        add(folder + '/', all);
    return all;
}

}  // namespace burstlens::testing
