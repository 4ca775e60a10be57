#include "app/data/sigmf.h"

#include <charconv>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "app/data/byte_source.h"
#include "app/data/json_file.h"
#include "app/engine/file_error.h"

namespace burstlens {
namespace {

namespace fs = std::filesystem;

/// Keeps the count of symbols within an int at the smallest FFT size.
constexpr std::int64_t mostSamples = std::int64_t{1} << 38;
constexpr const char* knownTypes = "cf32, cf64, ci8, ci16, ci32, cu8, cu16 or cu32";

/// Part of a file.
struct Extent {
    std::int64_t start = 0;
    std::int64_t bytes = 0;
};

std::string extensionOf(const std::string& path) { return lowerCase(fs::path(path).extension().string()); }

/// The other file of the pair, in the same letter case.
std::string sibling(const std::string& path, const std::string& kind) {
    return fs::path(path)
        .replace_extension(fs::path(path).extension().string().starts_with(".SIGMF") ? upperCase(".sigmf-" + kind)
                                                                                     : ".sigmf-" + kind)
        .string();
}

Dataset datasetOf(Recording recording, const ByteSourcePtr& bytes, Extent extent, const std::string& format) {
    const int each = recording.format.bytes();
    if (extent.bytes <= 0)
        throw FileError(recording.path, bytes->size() == 0 ? "the file is empty" : "the file holds no samples");
    if (extent.bytes % each != 0) {
        throw FileError(recording.path, "its " + countText(extent.bytes) + " bytes are " +
                                            (extent.bytes % 2 == 1 ? "an odd count, and " : "") +
                                            "not a whole number of " + recording.format.name() + " samples of " +
                                            std::to_string(each) +
                                            " bytes. It is truncated, or has another sample type");
    }
    recording.samples = extent.bytes / each;
    if (recording.samples > mostSamples)
        throw FileError(recording.path, "it is over the limit of " + countText(mostSamples) + " samples");
    // By position and not through a mapping, which would end the process if the file shrank.
    recording.readBytes = [=](std::int64_t first, std::span<std::byte> stored) {
        bytes->read(extent.start + first * each, stored, {});
    };
    return recordingDataset(recording, format);
}

/// The first recording's metadata and samples in a tar archive.
std::pair<Extent, Extent> membersOf(const ByteSource& archive) {
    constexpr std::int64_t block = 512;
    std::map<std::string, Extent> members;
    std::string header(block, '\0');
    for (std::int64_t at = 0; at + block <= archive.size() && members.size() < 10000;) {
        archive.read(at, std::as_writable_bytes(std::span(header)), {});
        std::uint64_t size = 0;
        if (header[124] == '\x80') {  // Above 8 GiB, the size is in bytes, and else in octal digits.
            for (const char digit : header.substr(129, 7)) size = size << 8 | static_cast<unsigned char>(digit);
        } else if (std::from_chars(&header[header.find_first_not_of(' ', 124) % block], &header[136], size, 8).ec !=
                   std::errc()) {
            break;
        }
        if (size > static_cast<std::uint64_t>(archive.size() - at - block))
            throw FileError(archive.name(), "the archive is truncated");
        members.emplace(header.substr(0, std::min<std::size_t>(100, header.find('\0'))),
                        Extent{at + block, static_cast<std::int64_t>(size)});
        at += block + roundUp(static_cast<std::int64_t>(size), block);
    }
    for (const auto& [name, extent] : members) {
        if (extensionOf(name) == ".sigmf-meta" && members.contains(sibling(name, "data")) &&
            extent.bytes <= largestText)
            return {extent, members.at(sibling(name, "data"))};
    }
    throw FileError(archive.name(), "this is not a tar archive with a .sigmf-meta and a .sigmf-data file");
}

Recording describedBy(const JsonEntry& global, const RawIq& given) {
    const std::string type = global["core:datatype"].text();
    const auto format = IqFormat::named(type);
    if (!format)
        global["core:datatype"].fail("is \"" + type.substr(0, 40) + "\", and must be a complex type: " + knownTypes);
    if (!given.format.empty() && IqFormat::named(given.format)->name().substr(0, 4) != format->name().substr(0, 4))
        global["core:datatype"].fail("is " + type + ", and --sample-format says " + given.format);
    if (global.has("core:num_channels") && global["core:num_channels"].count() != 1)
        global["core:num_channels"].fail("must be 1");
    Recording recording{.format = *format, .rateHz = given.rateHz};
    if (global.has("core:sample_rate") && !given.rateHz) recording.rateHz = global["core:sample_rate"].positive();
    if (global.has("burstlens:grid")) {
        const JsonEntry grid = global["burstlens:grid"];
        recording.grid = {grid["fft_size"].count(), grid["cyclic_prefix"].text() == "extended"};
        if (std::count(lteFftSizes.begin(), lteFftSizes.end(), recording.grid->fftSize) == 0)
            grid["fft_size"].fail("is not one of LTE's");
    }
    recording.simulated = global.has("burstlens:simulated");
    return recording;
}

}  // namespace

bool isSigmf(const std::string& path) {
    const std::string extension = extensionOf(path);
    std::error_code ignored;
    return extension == ".sigmf" || extension == ".sigmf-meta" ||
           (extension == ".sigmf-data" && fs::exists(sibling(path, "meta"), ignored));
}

Dataset readSigmf(const std::string& path, const RawIq& given) {
    const bool archived = extensionOf(path) == ".sigmf";
    const std::string meta = archived ? path : sibling(path, "meta");
    ByteSourcePtr bytes = archived ? openBytes(path) : nullptr;
    auto [text, extent] = archived ? membersOf(*bytes) : std::pair<Extent, Extent>();
    std::string content(text.bytes, '\0');
    if (archived) bytes->read(text.start, std::as_writable_bytes(std::span(content)), {});
    const Json json = archived ? parseJson(content, meta, {"annotations"}) : readJsonFile(meta, {"annotations"});
    const JsonEntry root(json, {}, meta);
    const JsonEntry global = root["global"];
    Recording recording = describedBy(global, given);
    // A dataset that is named lies beside its metadata, and nowhere else.
    recording.path = archived ? path
                     : global.has("core:dataset")
                         ? fs::path(meta).replace_filename(fs::path(global["core:dataset"].text()).filename()).string()
                         : sibling(path, "data");
    if (!archived) extent.bytes = (bytes = openBytes(recording.path))->size();
    if (global.has("core:trailing_bytes")) extent.bytes -= global["core:trailing_bytes"].count();
    const std::vector<JsonEntry> captures = root.has("captures") ? root["captures"].items() : std::vector<JsonEntry>();
    for (const JsonEntry& capture : captures) {
        const int header = capture.has("core:header_bytes") ? capture["core:header_bytes"].count() : 0;
        if (&capture != captures.data() && header > 0)
            capture["core:header_bytes"].fail("must be 0: only the first capture may have a header");
        extent = {extent.start + header, extent.bytes - header};
    }
    if (!captures.empty() && captures[0].has("core:frequency"))
        recording.centreHz = captures[0]["core:frequency"].number();
    Dataset dataset = datasetOf(recording, bytes, extent, "SigMF");
    dataset.files = {meta, recording.path};
    return dataset;
}

std::optional<std::string> rawIqFormatOf(const std::string& path) {
    const std::map<std::string, std::string> formats{
        {".iq", "ci16"},   {".sigmf-data", "ci16"}, {".ci16", "ci16"},  {".cs16", "ci16"}, {".sc16", "ci16"},
        {".cf32", "cf32"}, {".fc32", "cf32"},       {".cfile", "cf32"}, {".cs8", "ci8"},   {".cu8", "cu8"}};
    const auto found = formats.find(extensionOf(path));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

Dataset readRawIq(const std::string& path, const RawIq& given) {
    const auto format = IqFormat::named(given.format.empty() ? rawIqFormatOf(path).value_or("ci16") : given.format);
    if (!format) throw InvalidArgument(std::string("--sample-format takes ") + knownTypes);
    const ByteSourcePtr bytes = openBytes(path);
    return datasetOf({.path = path, .format = *format, .rateHz = given.rateHz}, bytes, {0, bytes->size()}, "raw IQ");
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
    Json capture{{"core:sample_start", 0}};
    if (recording.centreHz) capture["core:frequency"] = *recording.centreHz;
    data.companion(sibling(data.path(), "meta"))
        .write(jsonText({{"global", global}, {"captures", Json::array({capture})}, {"annotations", Json::array()}}) +
               '\n');
}

}  // namespace burstlens
