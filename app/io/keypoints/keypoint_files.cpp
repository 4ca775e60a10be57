#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/io/keypoints/fields.h"
#include "app/io/text/csv.h"
#include "app/io/text/json_file.h"

namespace burstlens::io {
namespace {

constexpr const char* keypointFormat = "burstlens-keypoints";
constexpr double largestSize = 1 << 16;

/// The shortest text that reads back as the same float.
void append(std::string& text, float value) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
}

void appendField(std::string& text, const Keypoint& keypoint, std::size_t field) {
    const double value = valuesOf(keypoint).at(field);
    field < 2 ? void(text += exactText(value)) : append(text, static_cast<float>(value));
}

void appendDescriptor(std::string& text, const Features& features, std::size_t index) {
    for (const float value : storedDescriptor(features, index)) {
        append(text, value);
        text += ',';
    }
}

/// By hand, because a document of millions of numbers would take many times their memory.
void writeJson(PieceWriter& out, const Features& features, const std::vector<Fact>& record) {
    out.text() +=
        fmt::format("{}{}\", \"version\": {},\n\"record\": {},\n\"keypoints\": [", std::string("{\"format\": \""),
                    keypointFormat, keypointFormatVersion, jsonText(jsonOf(record), -1));
    for (std::size_t index = 0; index < features.keypoints.size(); ++index) {
        std::string& text = out.text();
        text += index == 0 ? "\n{" : ",\n{";
        for (std::size_t field = 0; field < keypointFields.size(); ++field) {
            text.append(field == 0 ? "\"" : ", \"").append(keypointFields.at(field)).append("\": ");
            appendField(text, features.keypoints[index], field);
        }
        text += '}';
    }
    out.text() += "\n],\n\"descriptors\": [";
    for (std::size_t index = 0; index < features.keypoints.size(); ++index) {
        std::string& text = out.text();
        text += index == 0 ? "\n[" : ",\n[";
        appendDescriptor(text, features, index);
        text.back() = ']';
    }
    out.text() += "\n]}\n";
}

void writeCsv(PieceWriter& out, const Features& features, const std::vector<Fact>& record) {
    std::string tail = std::to_string(keypointFormatVersion);
    for (const char* field : keypointFields) out.text().append(field) += ',';
    for (int value = 0; value < features.length / (features.binary ? 8 : 1); ++value)
        out.text() += fmt::format("d{},", value);
    out.text() += "version";
    for (const Fact& fact : record) {
        out.text() += ',' + fact.label;
        tail += ',' + csvField(fact.text);
    }
    for (std::size_t index = 0; index < features.keypoints.size(); ++index) {
        std::string& text = out.text() += '\n';
        for (std::size_t field = 0; field < keypointFields.size(); ++field) {
            appendField(text, features.keypoints[index], field);
            text += ',';
        }
        appendDescriptor(text, features, index);
        text += tail;
    }
    out.text() += '\n';
}

std::vector<KeypointValues> readJson(const std::string& path) {
    const Json json = readJsonFile(path, {"descriptors"});
    const JsonEntry root(json, {}, path);
    if (root.has("format") && json["format"] == keypointFormat) requireVersion(root, keypointFormatVersion);
    std::vector<KeypointValues> all;
    for (const JsonEntry& entry : (root.isList() ? root : root["keypoints"]).items()) {
        KeypointValues& values = all.emplace_back();
        for (std::size_t field = 0; field < values.size(); ++field) {
            if (field < 3 || entry.has(keypointFields.at(field)))
                values.at(field) = entry[keypointFields.at(field)].number();
        }
    }
    return all;
}

std::vector<KeypointValues> readCsv(const std::string& path) {
    std::vector<KeypointValues> all;
    for (const std::vector<double>& row : readCsvNumbers(path, {keypointFields.begin(), keypointFields.end()}, 3))
        std::copy(row.begin(), row.end(), all.emplace_back().begin());
    return all;
}

}  // namespace

std::vector<float> storedDescriptor(const Features& features, std::size_t index) {
    const float* first = features.descriptors.data() + index * features.length;
    if (!features.binary) return {first, first + features.length};
    std::vector<float> bytes(features.length / 8);
    for (int bit = 0; bit < features.length; ++bit) bytes[bit / 8] += std::ldexp(first[bit], bit % 8);
    return bytes;
}

std::vector<std::string> keypointExtensions() { return {".json", ".csv", ".yml", ".yaml", ".xml", ".gpkg"}; }

void writeKeypoints(const OutputFile& file, const Features& features, const Grid& grid,
                    const std::vector<Fact>& record) {
    if (file.extension() == ".gpkg") return writeGeoPackage(file, features, grid, record);
    if (file.extension() != ".json" && file.extension() != ".csv") return writeFileStorage(file, features, record);
    PieceWriter out(file);
    if (file.extension() == ".json") {
        writeJson(out, features, record);
    } else {
        writeCsv(out, features, record);
    }
    out.finish();
}

std::vector<Keypoint> readKeypoints(const std::string& path, Size image) {
    const std::string extension = lowerCase(std::filesystem::path(path).extension().string());
    const auto read = extension == ".json"                                                 ? readJson
                      : extension == ".gpkg"                                               ? readGeoPackage
                      : extension == ".yml" || extension == ".yaml" || extension == ".xml" ? readFileStorage
                                                                                           : readCsv;
    std::vector<Keypoint> keypoints;
    for (const KeypointValues& values : read(path)) {
        const auto [x, y, size, angle, response, octave, laplacian] = values;
        const auto fail = [&](const std::string& cause) {
            throw FileError(path, fmt::format("keypoint {} {}", keypoints.size() + 1, cause));
        };
        if (!std::all_of(values.begin(), values.end(), [](double value) { return std::abs(value) < 1e30; }))
            fail("has a value that is not finite");
        if (x < -0.5 || x > image.samples - 0.5 || y < -0.5 || y > image.lines - 0.5) {
            fail(fmt::format("at x {}, y {} lies outside the image, which is {} wide and {} high", exactText(x),
                             exactText(y), image.samples, image.lines));
        }
        if (size <= 0 || size > largestSize)
            fail(fmt::format("has a size of {}, which must be above 0 and at most {}", exactText(size),
                             exactText(largestSize)));
        // SIFT packs more than the octave into that field. Its low byte is the octave.
        const auto plainOctave = static_cast<std::int8_t>(static_cast<std::int64_t>(std::fmod(octave, 256)));
        keypoints.push_back({x, y, static_cast<float>(size),
                             static_cast<float>(std::fmod(angle == -1 ? 0 : std::fmod(angle, 360) + 360, 360)),
                             static_cast<float>(response), plainOctave,
                             static_cast<std::int16_t>((laplacian > 0 ? 1 : 0) - (laplacian < 0 ? 1 : 0))});
    }
    return keypoints;
}

}  // namespace burstlens::io
