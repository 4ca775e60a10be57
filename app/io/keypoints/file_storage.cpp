#include <opencv2/core.hpp>

#include "app/engine/file_error.h"
#include "app/io/files/byte_source.h"
#include "app/io/keypoints/fields.h"

namespace burstlens::io {
namespace {

/// An upper bound, by brackets, tags, and YAML's indents and marks. OpenCV's parsers recurse without a limit.
int deepestNesting(std::string_view text) {
    int deepest = 0;
    int open = 0;
    int onLine = 0;
    bool indent = true;
    bool quoted = false;
    for (std::size_t at = 0; at + 1 < text.size(); ++at) {
        const char mark = text[at];
        const char next = text[at + 1];
        if (mark == '\n') std::tie(onLine, indent, quoted) = std::tuple(0, true, false);
        indent = indent && (mark == '\n' || mark == ' ');
        quoted = quoted != (mark == '"');
        if (mark == '[' || mark == '{' || (mark == '<' && next != '/')) ++open;
        if (!quoted && open > 0 && (mark == ']' || mark == '}' || (mark == '<' && next == '/'))) --open;
        const bool startsNumber = next == '.' || (next >= '0' && next <= '9');
        if (indent || (open == 0 && (mark == ':' || (mark == '-' && !startsNumber)))) ++onLine;
        deepest = std::max(deepest, open + onLine);
    }
    return deepest;
}

}  // namespace

void writeFileStorage(const OutputFile& file, const Features& features, const std::vector<Fact>& record) {
    cv::FileStorage storage(file.extension(), cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
    storage << "version" << keypointFormatVersion << "record"
            << "{";
    for (const Fact& fact : record) {
        cv::write(storage, fact.label, fact.text);  // The stream operator would take a text in brackets for structure.
    }
    storage << "}";
    std::vector<cv::KeyPoint> keypoints;
    cv::Mat descriptors;
    for (const Keypoint& k : features.keypoints) {
        descriptors.push_back(cv::Mat(storedDescriptor(features, keypoints.size()), true).reshape(1, 1));
        keypoints.emplace_back(static_cast<float>(k.x), static_cast<float>(k.y), k.size, k.angle, k.response, k.octave,
                               k.laplacian);
    }
    if (features.binary) descriptors.convertTo(descriptors, CV_8U);
    storage << "keypoints" << keypoints << "descriptors" << descriptors;
    file.write(storage.releaseAndGetString());
}

std::vector<KeypointValues> readFileStorage(const std::string& path) {
    const std::string text = readPlainText(path, largestKeypointText);
    if (deepestNesting(text) > 1000) throw FileError(path, "it is nested deeper than the limit of 1,000");
    try {
        const cv::FileStorage storage(text, cv::FileStorage::READ | cv::FileStorage::MEMORY);
        const cv::FileNode list = storage["keypoints"];
        if (!list.isSeq() && !(list.isNone() && list.isNamed()))
            throw FileError(path, "the file has no list called keypoints");
        // OpenCV 3 and later nest each keypoint, and older ones write all numbers in one row.
        std::vector<double> numbers;
        const auto take = [&](const cv::FileNode& node) {
            if (!node.isInt() && !node.isReal()) throw FileError(path, "keypoints holds something other than numbers");
            numbers.push_back(node.real());
        };
        for (const cv::FileNode& item : list) {
            if (!item.isSeq()) take(item);
            if (item.isSeq() && item.size() != keypointFields.size())
                throw FileError(path, "each keypoint must have 7 numbers");
            for (int index = 0; item.isSeq() && index < static_cast<int>(item.size()); ++index) take(item[index]);
        }
        if (numbers.size() % keypointFields.size() != 0) throw FileError(path, "each keypoint must have 7 numbers");
        std::vector<KeypointValues> all(numbers.size() / keypointFields.size());
        for (std::size_t at = 0; at < numbers.size(); ++at)
            all[at / keypointFields.size()].at(at % keypointFields.size()) = numbers[at];
        return all;
    } catch (const cv::Exception& error) {
        throw FileError(path, "this is not a valid OpenCV FileStorage file: " +
                                  (error.code == cv::Error::StsParseError ? error.func : error.err).substr(0, 120));
    }
}

}  // namespace burstlens::io
