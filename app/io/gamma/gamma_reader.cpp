#include <cmath>
#include <map>
#include <numbers>
#include <sstream>

#include "app/engine/file_error.h"
#include "app/geometry/swath.h"
#include "app/io/raw_source.h"
#include "app/io/reader.h"

namespace burstlens::io {
namespace {

/// The lines "key: value unit" of a .par file.
class ParFile {
public:
    explicit ParFile(std::string path) : path_(std::move(path)) {
        std::string text = readPlainText(path_, largestText);
        std::replace(text.begin(), text.end(), '\r', '\n');
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const std::size_t colon = line.find(':');
            if (colon != std::string::npos)
                values_.emplace(lowerCase(trimmed(line.substr(0, colon))), line.substr(colon + 1));
        }
    }

    bool has(const std::string& key) const { return values_.contains(key) && !splitWords(values_.at(key)).empty(); }

    std::string word(const std::string& key) const {
        if (!has(key)) throw FileError(path_, "this is not a GAMMA image parameter file: it has no " + key);
        return std::string(splitWords(values_.at(key))[0]);
    }

    int count(const std::string& key) const {
        const auto value = parseInteger(word(key));
        if (!value || *value < 0) throw FileError(path_, key + " is \"" + word(key) + "\", and must be a whole number");
        return *value;
    }

    double numberOr(const std::string& key, double otherwise) const {
        return has(key) ? number(key, word(key)).value_or(otherwise) : otherwise;
    }

    /// As far as they are numbers: their units follow them.
    std::vector<double> numbers(const std::string& key) const {
        std::vector<double> all;
        if (!has(key)) return all;
        for (const std::string_view text : splitWords(values_.at(key))) {
            const auto value = number(key, text);
            if (!value) break;
            all.push_back(*value);
        }
        return all;
    }

private:
    /// Nothing for a word, such as a unit or "nan".
    std::optional<double> number(const std::string& key, std::string_view text) const {
        const auto value = parseNumber(text);
        if (!value && text.find_first_of("0123456789") < 2)
            throw FileError(
                path_, key + " has \"" + std::string(text.substr(0, 40)) + "\", which is not a number such as 2.5e-3");
        return value;
    }

    std::string path_;
    std::map<std::string, std::string> values_;
};

std::optional<PixelSpacing> spacingOf(const ParFile& par) {
    const bool slant = !par.has("image_geometry") || upperCase(par.word("image_geometry")) == "SLANT_RANGE";
    const double incidence = slant ? par.numberOr("incidence_angle", 0) : 90;
    const PixelSpacing spacing{par.numberOr("azimuth_pixel_spacing", 0),
                               par.numberOr("range_pixel_spacing", 0) / std::sin(incidence * std::numbers::pi / 180)};
    return spacing.line > 0 && spacing.sample > 0 && incidence > 0 ? std::optional(spacing) : std::nullopt;
}

Sampling samplingOf(const ParFile& par, Size size) {
    constexpr int steps = 16;
    const double spacing = par.numberOr("range_pixel_spacing", 0);
    Sampling sampling{std::max(0.0, par.numberOr("azimuth_line_time", 0)),
                      spacing > 0 ? lightSpeed / (2 * spacing) : 0};
    // In metres from the centre range.
    const RangePolynomial centroid{0, par.numberOr("center_range_slc", 0), par.numbers("doppler_polynomial")};
    for (int step = 0; step <= steps && !centroid.coefficients.empty(); ++step)
        sampling.centroidHz.values.push_back(
            centroid.at(par.numberOr("near_range_slc", 0) + spacing * (size.samples - 1) * step / steps));
    return sampling;
}

/// The parameter file that a path is, or that lies beside it.
std::optional<std::string> findParFile(const Candidate& file) {
    if (file.extension == ".par") return file.path;
    if (file.isFolder || file.extension == ".hdr" || file.extension == ".xml") return std::nullopt;
    for (const std::string& par : {file.path + ".par", file.path + ".PAR"}) {
        if (isRegularFile(par)) return par;
    }
    return std::nullopt;
}

Product readGamma(const Candidate& file) {
    const std::string parPath = findParFile(file).value();
    const std::string path = file.path == parPath ? imageDescribedBy(parPath) : file.path;
    const ParFile par(parPath);
    const std::map<std::string, std::pair<SampleType, const char*>> formats{
        {"SCOMPLEX", {SampleType::CInt16, "CInt16"}},
        {"FCOMPLEX", {SampleType::CFloat32, "CFloat32"}},
        {"FLOAT", {SampleType::Float32, "Float32"}}};
    const auto format = formats.find(upperCase(par.word("image_format")));
    if (format == formats.end()) {
        throw FileError(parPath,
                        "image_format is " + par.word("image_format") + "; SCOMPLEX, FCOMPLEX and FLOAT are read");
    }
    const auto [type, typeName] = format->second;
    const Size size = checkedSize(par.count("azimuth_lines"), par.count("range_samples"), parPath);
    const int header = par.has("line_header_size") ? par.count("line_header_size") : 0;
    const RawLayout layout{size, type, header, header + size.samples * bytesOf(type), std::endian::big};
    // With no header in the image, its length is the only check that the two files belong together.
    const ByteSourcePtr bytes = openBytes(path);
    if (bytes->size() != layout.end()) throwWrongLength(path, bytes->size(), layout.end(), size);

    const Field samples{.raster = makeRawSource(bytes, layout), .grid = {.spacing = spacingOf(par)}};
    if (!samples.isComplex()) {
        const Band band{.name = "band 1", .aliases = {"1"}, .field = samples, .storedType = typeName};
        return makeProduct(path, "GAMMA", {}, {.bands = {band}});
    }
    RadarChannel channel = RadarChannel::of("band 1", samples, typeName, samplingOf(par, size));
    channel.aliases = {"1"};
    return makeProduct(path, "GAMMA", {channel}, {});
}

}  // namespace

Reader gammaReader() {
    return {.name = "GAMMA",
            .recognises = [](const Candidate& file) { return findParFile(file).has_value(); },
            .open = readGamma,
            .extensions = {".slc", ".rslc"},
            .sidecars = {".par"}};
}

}  // namespace burstlens::io
