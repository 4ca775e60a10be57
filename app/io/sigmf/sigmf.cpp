#include "app/io/sigmf/sigmf.h"

#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/io/files/byte_source.h"
#include "app/io/files/tar_archive.h"
#include "app/io/sigmf/sigmf_annotations.h"
#include "app/io/sigmf/sigmf_captures.h"
#include "app/io/text/json_file.h"

namespace burstlens::io {
namespace {

namespace fs = std::filesystem;

/// Keeps the count of symbols within an int at the smallest FFT size.
constexpr std::int64_t mostSamples = std::int64_t{1} << 38;
/// A recording may have millions of annotations.
constexpr std::int64_t largestMetadata = 16 * largestText;
constexpr const char* knownTypes = "cf32, cf64, ci8, ci16, ci32, cu8, cu16 or cu32";

std::string extensionOf(const std::string& path) { return lowerCase(fs::path(path).extension().string()); }

/// The other file of the pair, in the same letter case.
std::string sibling(const std::string& path, const std::string& kind) {
    return fs::path(path)
        .replace_extension(fs::path(path).extension().string().starts_with(".SIGMF") ? upperCase(".sigmf-" + kind)
                                                                                     : ".sigmf-" + kind)
        .string();
}

std::int64_t countSamples(const Recording& recording, const ByteSource& file, std::int64_t bytes) {
    const int each = recording.format.bytes();
    if (bytes <= 0)
        throw FileError(recording.path, file.size() == 0 ? "the file is empty" : "the file holds no samples");
    if (bytes % each != 0) {
        throw FileError(recording.path, fmt::format("its {} bytes are {}not a whole number of {} samples of {} bytes. "
                                                    "It is truncated, or has another sample type",
                                                    countText(bytes), bytes % 2 == 1 ? "an odd count, and " : "",
                                                    recording.format.name(), each));
    }
    if (bytes / each > mostSamples)
        throw FileError(recording.path, fmt::format("it is over the limit of {} samples", countText(mostSamples)));
    return bytes / each;
}

/// Makes a recording read its samples from a range of a file, around the headers that lie among them.
void attachSamples(Recording& recording, const ByteSourcePtr& file, ByteRange range,
                   const std::vector<CaptureHeader>& headers = {}) {
    const int each = recording.format.bytes();
    // For the first sample of each run between headers, the bytes of all the headers before it.
    const auto skipped = std::make_shared<std::map<std::int64_t, std::int64_t>>();
    skipped->emplace(0, 0);
    std::int64_t headerBytes = 0;
    for (const CaptureHeader& header : headers) {
        if (header.beforeSample > 0 && header.beforeSample >= (range.bytes - headerBytes) / each) break;
        headerBytes += header.bytes;
        (*skipped)[header.beforeSample] = headerBytes;
    }
    recording.samples = countSamples(recording, *file, range.bytes - headerBytes);
    recording.key = makeKey("iq", file, range, headers, recording.format);
    // By position and not through a mapping, which would end the process if the file shrank.
    recording.readBytes = [=](std::int64_t first, std::span<std::byte> stored) {
        while (!stored.empty()) {
            const auto nextRun = skipped->upper_bound(first);
            std::int64_t bytes = std::ssize(stored);
            if (nextRun != skipped->end()) bytes = std::min(bytes, (nextRun->first - first) * each);
            file->read(range.start + std::prev(nextRun)->second + first * each, stored.first(bytes), {});
            stored = stored.subspan(bytes);
            first += bytes / each;
        }
    };
}

/// A dataset that the metadata names lies beside it, and nowhere else.
std::string dataPathFor(const std::string& metaPath, const JsonEntry& global) {
    if (!global.has("core:dataset")) return sibling(metaPath, "data");
    return fs::path(metaPath).replace_filename(fs::path(global["core:dataset"].text()).filename()).string();
}

bool isPositiveNumber(const JsonEntry& entry) { return entry.json().is_number() && entry.number() > 0; }

Recording describedBy(const JsonEntry& global, const RawIq& given) {
    const std::string type = global["core:datatype"].text();
    const auto format = IqFormat::named(type);
    if (!format)
        global["core:datatype"].fail("is \"" + type.substr(0, 40) + "\", and must be a complex type: " + knownTypes);
    if (!given.format.empty() && IqFormat::named(given.format)->name().substr(0, 4) != format->name().substr(0, 4))
        global["core:datatype"].fail("is " + type + ", and --sample-format says " + given.format);
    if (global.has("core:num_channels") && global["core:num_channels"].count() != 1)
        global["core:num_channels"].fail("must be 1");
    Recording recording{.format = *format};
    if (lowerCase(given.format).ends_with(format->bigEndian ? "_le" : "_be") && format->bits > 8)
        recording.warnings.push_back("The byte order of --sample-format is ignored: the metadata says " + type + '.');
    // --sample-rate also stands in for a rate that makes no sense.
    if (global.has("core:sample_rate") && (!given.rateHz || isPositiveNumber(global["core:sample_rate"])))
        recording.rateHz = global["core:sample_rate"].positive();
    applyGivenRate(given, recording);
    if (global.has("burstlens:grid")) {
        const JsonEntry grid = global["burstlens:grid"];
        recording.grid = {grid["fft_size"].count(), grid["cyclic_prefix"].text() == "extended"};
        if (std::count(lteFftSizes.begin(), lteFftSizes.end(), recording.grid->fftSize) == 0)
            grid["fft_size"].fail("is not one of LTE's");
    }
    recording.simulated = global.has("burstlens:simulated");
    return recording;
}

Recording readRecording(const JsonEntry& metadata, const ByteSourcePtr& file, ByteRange range, const RawIq& given) {
    const JsonEntry global = metadata["global"];
    Recording recording = describedBy(global, given);
    recording.path = file->name();
    if (global.has("core:trailing_bytes")) range.bytes -= global["core:trailing_bytes"].count();
    attachSamples(recording, file, range, readCaptureHeaders(metadata));
    readCaptures(metadata, recording);
    readAnnotations(metadata, recording);
    return recording;
}

/// The metadata files of an archive's recordings. Those that have their data beside them come first.
std::vector<std::string> listRecordings(const std::map<std::string, ByteRange>& members) {
    std::vector<std::string> names;
    for (const auto& [name, range] : members) {
        // macOS adds a "._" file with the attributes of each real one.
        const bool isAppleDouble = fs::path(name).filename().string().starts_with("._");
        if (extensionOf(name) == ".sigmf-meta" && !isAppleDouble && range.bytes <= largestText) names.push_back(name);
    }
    std::stable_partition(names.begin(), names.end(),
                          [&](const std::string& name) { return members.contains(sibling(name, "data")); });
    return names;
}

Product readSigmfArchive(const std::string& path, const RawIq& given) {
    const ByteSourcePtr archive = openBytes(path);
    const std::map<std::string, ByteRange> members = listTarMembers(*archive);
    const std::vector<std::string> names = listRecordings(members);
    if (names.empty()) throw FileError(path, "this is not a tar archive with a .sigmf-meta and a .sigmf-data file");
    const std::string& metaName = names.front();
    std::string text(members.at(metaName).bytes, '\0');
    archive->read(members.at(metaName).start, std::as_writable_bytes(std::span(text)), {});
    const Json json = parseJson(text, path);
    const JsonEntry metadata(json, {}, path);
    auto data = members.find(sibling(metaName, "data"));
    if (data == members.end()) data = members.find(dataPathFor(metaName, metadata["global"]));
    if (data == members.end()) throw FileError(path, "the archive lacks the data file of " + metaName);
    Recording recording = readRecording(metadata, archive, data->second, given);
    if (names.size() > 1)
        recording.warnings.push_back(
            fmt::format("The archive holds {} recordings, and {} is used. Unpack it to open another, such as {}.",
                        countText(std::ssize(names)), metaName, names[1]));
    return makeProduct(recording, "SigMF");
}

/// Throws for the SigMF files that are not read, so that they are never taken for raw samples.
void refuseOtherSigmfFiles(const std::string& path) {
    if (extensionOf(path) == ".sigmf-collection")
        throw FileError(path, "this is a SigMF collection. Open the .sigmf-meta file of one of its recordings");
    for (const char* ending : {".sigmf.gz", ".sigmf.xz", ".sigmf.zip"}) {
        if (lowerCase(path).ends_with(ending))
            throw FileError(path, "this SigMF archive is compressed. Unpack it first");
    }
}

/// Throws FileError, also if the user's sample type contradicts the file.
Product readSigmf(const Candidate& candidate) {
    if (candidate.extension == ".sigmf") return readSigmfArchive(candidate.path, candidate.iq);
    const std::string metaPath = sibling(candidate.path, "meta");
    const Json json = parseJson(readPlainText(metaPath, largestMetadata), metaPath);
    const JsonEntry metadata(json, {}, metaPath);
    const ByteSourcePtr file = openBytes(dataPathFor(metaPath, metadata["global"]));
    return makeProduct(readRecording(metadata, file, {.bytes = file->size()}, candidate.iq), "SigMF");
}

/// The SigMF types that extensions stand for.
std::map<std::string, std::string> rawIqFormats() {
    return {{".iq", "ci16"},   {".sigmf-data", "ci16"}, {".ci16", "ci16"},  {".cs16", "ci16"}, {".sc16", "ci16"},
            {".cf32", "cf32"}, {".fc32", "cf32"},       {".cfile", "cf32"}, {".cs8", "ci8"},   {".cu8", "cu8"}};
}

bool isRawIq(const Candidate& file) {
    return !file.isFolder && (file.iq.expected || !file.iq.format.empty() || rawIqFormatOf(file.path));
}

/// Without a given sample type, it takes the extension's, or ci16.
Product readRawIq(const Candidate& candidate) {
    const std::string& path = candidate.path;
    const RawIq& given = candidate.iq;
    const auto format = IqFormat::named(given.format.empty() ? rawIqFormatOf(path).value_or("ci16") : given.format);
    if (!format) throw InvalidArgument(std::string("--sample-format takes ") + knownTypes);
    refuseOtherSigmfFiles(path);
    const ByteSourcePtr file = openBytes(path);
    Recording recording{.path = path, .format = *format, .rateHz = given.rateHz};
    attachSamples(recording, file, {.bytes = file->size()});
    Product product = makeProduct(recording, "raw IQ");
    product.isRawIq = true;
    return product;
}

}  // namespace

bool isSigmf(const std::string& path) {
    const std::string extension = extensionOf(path);
    std::error_code ignored;
    return extension == ".sigmf" || extension == ".sigmf-meta" ||
           (extension == ".sigmf-data" && fs::exists(sibling(path, "meta"), ignored));
}

Reader sigmfReader() {
    return {.name = "SigMF",
            .recognises = [](const Candidate& file) { return !file.isFolder && isSigmf(file.path); },
            .open = readSigmf,
            .extensions = {".sigmf", ".sigmf-meta"},
            .sidecars = {".sigmf-data"}};
}

Reader rawIqReader() {
    Reader reader{.name = "Raw IQ", .recognises = isRawIq, .open = readRawIq};
    // None of them opens by its path alone, so a folder's list leaves them out.
    for (const auto& [extension, format] : rawIqFormats()) reader.sidecars.push_back(extension);
    return reader;
}

void applyGivenRate(const RawIq& given, Recording& recording) {
    if (!given.rateHz) return;
    if (recording.rateHz && *recording.rateHz != *given.rateHz)
        recording.warnings.push_back(
            fmt::format("The file declares {} MS/s, and the {} MS/s of --sample-rate is used in its place.",
                        exactText(*recording.rateHz / 1e6), exactText(*given.rateHz / 1e6)));
    recording.rateHz = given.rateHz;
}

std::optional<std::string> rawIqFormatOf(const std::string& path) {
    const std::map<std::string, std::string> formats = rawIqFormats();
    const auto found = formats.find(extensionOf(path));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

void writeSigmfMeta(const OutputFile& data, const Recording& recording, const std::vector<Fact>& record) {
    Json global{{"core:datatype", recording.format.name()},
                {"core:version", "1.0.0"},
                {"core:recorder", "Burstlens " BURSTLENS_VERSION},
                {"core:extensions", Json::array({{{"name", "burstlens"}, {"version", "1.0.0"}, {"optional", true}}})},
                {"burstlens:record", jsonOf(record)}};
    if (recording.rateHz) global["core:sample_rate"] = *recording.rateHz;
    if (recording.simulated) global["burstlens:simulated"] = true;
    if (const auto& grid = recording.grid)
        global["burstlens:grid"] = {{"fft_size", grid->fftSize},
                                    {"cyclic_prefix", grid->extendedPrefix ? "extended" : "normal"}};
    const Json metadata{
        {"global", global}, {"captures", capturesJson(recording)}, {"annotations", annotationsJson(recording)}};
    data.companion(sibling(data.path(), "meta")).write(jsonText(metadata) + '\n');
}

}  // namespace burstlens::io
