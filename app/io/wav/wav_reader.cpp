
#include <fmt/format.h>
#include <sndfile.h>

#include <bit>
#include <cstring>

#include "app/engine/file_error.h"
#include "app/engine/key.h"
#include "app/engine/text.h"
#include "app/io/files/byte_source.h"
#include "app/io/files/file_stamp.h"
#include "app/io/files/handle_pool.h"
#include "app/io/sigmf/sigmf.h"

namespace burstlens::io {
namespace {

/// Enough for the signature and the declared length in every form of WAV.
constexpr int wavStartBytes = 40;

/// The unsigned little-endian number at a place in the bytes, or 0 if they end before it.
std::uint64_t littleEndianAt(std::string_view bytes, std::size_t place, std::size_t width) {
    if (place + width > bytes.size()) return 0;
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < width; ++index)
        value |= std::uint64_t{static_cast<std::uint8_t>(bytes[place + index])} << 8 * index;
    return value;
}

/// The length of the whole file by its header. None if that holds the placeholder of a program that could not seek.
std::optional<std::uint64_t> declaredFileBytes(std::string start) {
    if (start.starts_with("RF64")) return littleEndianAt(start, 20, 8) + 8;
    if (start.starts_with("riff")) return littleEndianAt(start, 16, 8);
    if (start.starts_with("RIFX") && start.size() >= 8) std::reverse(start.begin() + 4, start.begin() + 8);
    const std::uint64_t length = littleEndianAt(start, 4, 4);
    // SoX and arecord write lengths within a header's size of these two, and other programs all ones.
    for (const std::uint64_t placeholder : {0x7FFFF000U, 0x7FFFFFFFU, 0xFFFFFFFFU}) {
        if (length >= placeholder && length < placeholder + 128) return std::nullopt;
    }
    return length + 8;
}

bool hasWavSignature(const std::string& start) {
    if (start.starts_with("riff")) return start.find("wave") == 24;
    const bool isRiff = start.starts_with("RIFF") || start.starts_with("RIFX") || start.starts_with("RF64");
    return isRiff && start.find("WAVE") == 8;
}

/// Null if libsndfile cannot read the file.
std::shared_ptr<SNDFILE> openSoundFile(const std::string& path, SF_INFO& info) {
    SNDFILE* const file = sf_open(path.c_str(), SFM_READ, &info);
    if (file == nullptr) return nullptr;
    return {file, sf_close};
}

struct WavChunk {
    std::uint32_t declaredBytes = 0;
    std::string start;  ///< Up to 8 KiB of its content.
};

WavChunk findWavChunk(SNDFILE* file, std::string_view id) {
    SF_CHUNK_INFO chunk{};
    chunk.id_size = static_cast<unsigned>(id.copy(chunk.id, id.size()));
    const SF_CHUNK_ITERATOR* const found = sf_get_chunk_iterator(file, &chunk);
    if (found == nullptr || sf_get_chunk_size(found, &chunk) != SF_ERR_NO_ERROR || chunk.datalen == 0) return {};
    WavChunk result{.declaredBytes = chunk.datalen, .start = std::string(std::min(chunk.datalen, 8192U), '\0')};
    chunk.data = result.start.data();
    chunk.datalen = static_cast<unsigned>(result.start.size());
    sf_get_chunk_data(found, &chunk);
    return result;
}

/// SpectraVue, HDSDR and SDRuno write two Windows SYSTEMTIMEs into the auxi chunk, and then the frequency. SDR Console
/// writes XML in UTF-16.
std::optional<double> auxiCentreHz(std::string auxi) {
    constexpr std::size_t twoTimesBytes = 32;
    const std::uint64_t binaryHz = littleEndianAt(auxi, twoTimesBytes, 4);
    std::erase(auxi, '\0');
    if (auxi.find("<?xml") == std::string::npos && !auxi.starts_with("<SDR")) {
        if (binaryHz == 0) return std::nullopt;
        return static_cast<double>(binaryHz);
    }
    const std::string attribute = "RadioCenterFreq=\"";
    const std::size_t place = auxi.find(attribute);
    if (place == std::string::npos) return std::nullopt;
    return parseNumber(splitAt(auxi.substr(place + attribute.size()), '"').front());
}

bool is24Bit(const SF_INFO& info) { return (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_PCM_24; }

IqFormat wavSampleFormat(SNDFILE* file, const SF_INFO& info, const std::string& path) {
    const std::map<int, const char*> names{{SF_FORMAT_PCM_U8, "cu8"},  {SF_FORMAT_PCM_16, "ci16"},
                                           {SF_FORMAT_PCM_24, "ci32"}, {SF_FORMAT_PCM_32, "ci32"},
                                           {SF_FORMAT_FLOAT, "cf32"},  {SF_FORMAT_DOUBLE, "cf64"}};
    const auto name = names.find(info.format & SF_FORMAT_SUBMASK);
    if (name == names.end())
        throw FileError(path,
                        "this WAV file is compressed. A recording of I and Q needs PCM or floating-point samples");
    IqFormat format = IqFormat::named(name->second).value();
    const bool swapped = !is24Bit(info) && sf_command(file, SFC_RAW_DATA_NEEDS_ENDSWAP, nullptr, 0) == SF_TRUE;
    format.bigEndian = format.bits > 8 && swapped != (std::endian::native == std::endian::big);
    return format;
}

/// Throws if samples are missing, which libsndfile passes over. Warns of a header that may not cover them all.
void checkWavLength(const ByteSource& file, SNDFILE* sound, const SF_INFO& info, Recording& recording) {
    const std::string start = readStart(file, wavStartBytes);
    const std::optional<std::uint64_t> declared = declaredFileBytes(start);
    const auto size = static_cast<std::uint64_t>(file.size());
    if (!declared) {
        recording.warnings.emplace_back("The WAV header gives no length, so samples are read to the end of the file.");
        return;
    }
    const std::uint64_t frameBytes = is24Bit(info) ? 6 : recording.format.bytes();
    std::uint64_t dataBytes = findWavChunk(sound, "data").declaredBytes;
    if (start.starts_with("RF64")) dataBytes = littleEndianAt(start, 28, 8);
    const bool lacksSamples = dataBytes / frameBytes > static_cast<std::uint64_t>(info.frames);
    // Wave64's chunks cannot be listed, so there the length of the whole file decides.
    if (lacksSamples || (start.starts_with("riff") && *declared > size))
        throw FileError(recording.path,
                        fmt::format("the file is truncated: it ends after {} samples, and its header declares more",
                                    countText(info.frames)));
    if (info.frames == 0) throw FileError(recording.path, "its WAV header declares no samples");
    const std::int64_t unread = file.size() - info.frames * static_cast<std::int64_t>(frameBytes);
    if (size > *declared + frameBytes && unread > 4096)
        recording.warnings.push_back(
            fmt::format("The file goes on for {} bytes after the end that its WAV header declares. They are left out.",
                        countText(static_cast<std::int64_t>(size - *declared))));
}

/// The samples of a WAV file, for any thread.
class WavSamples {
public:
    WavSamples(const std::string& path, const SF_INFO& info)
        : path_(path), info_(info), stamp_(path), files_([this] { return reopen(); }) {}

    void read(std::int64_t first, std::span<std::byte> stored) const {
        const auto file = files_.borrow();
        const bool complete = sf_seek(file.get(), first, SEEK_SET) == first && readNext(file.get(), stored);
        stamp_.check();
        if (!complete) throw FileError(path_, fmt::format("the samples from {} on cannot be read", countText(first)));
    }

private:
    std::shared_ptr<SNDFILE> reopen() const {
        SF_INFO info{};
        auto file = openSoundFile(path_, info);
        stamp_.check();
        if (!file) throw FileError(path_, "the file can no longer be opened");
        return file;
    }

    bool readNext(SNDFILE* file, std::span<std::byte> stored) const {
        if (!is24Bit(info_)) return sf_read_raw(file, stored.data(), std::ssize(stored)) == std::ssize(stored);
        std::vector<int> values(stored.size() / sizeof(int));
        if (sf_read_int(file, values.data(), std::ssize(values)) != std::ssize(values)) return false;
        // libsndfile puts the 24 bits at the top of the 32.
        for (int& value : values) value /= 256;
        std::memcpy(stored.data(), values.data(), stored.size());
        return true;
    }

    std::string path_;
    SF_INFO info_;
    FileStamp stamp_;
    HandlePool<SNDFILE> files_;
};

bool isWav(const Candidate& file) { return hasWavSignature(file.start) || file.extension == ".wav"; }

/// Reads the left channel as I and the right as Q, in the units in which they are stored. 24-bit samples become ci32.
Product readWav(const Candidate& candidate) {
    const std::string& path = candidate.path;
    const RawIq& given = candidate.iq;
    const ByteSourcePtr bytes = openBytes(path);
    const ByteSource& file = *bytes;
    const std::string start = readStart(file, wavStartBytes);
    if (!hasWavSignature(start))
        throw FileError(path, "it has no WAV header. If it is a raw IQ file, give it another extension, such as .iq");
    SF_INFO info{};
    const std::shared_ptr<SNDFILE> sound = openSoundFile(path, info);
    if (!sound && declaredFileBytes(start) > static_cast<std::uint64_t>(file.size()))
        throw FileError(path, "the file is truncated before its first sample");
    if (!sound) throw FileError(path, std::string("its WAV header cannot be read: ") + sf_strerror(nullptr));
    if (info.channels != 2) {
        const std::string channels = info.channels == 1 ? "one channel (mono)" : countText(info.channels) + " channels";
        throw FileError(path, "this WAV file has " + channels + ". A radio recording has two, for I and Q");
    }
    Recording recording{.path = path,
                        .format = wavSampleFormat(sound.get(), info, path),
                        .samples = info.frames,
                        .rateHz = static_cast<double>(info.samplerate),
                        .centreHz = auxiCentreHz(findWavChunk(sound.get(), "auxi").start)};
    if (is24Bit(info)) recording.storedBits = 24;
    checkWavLength(file, sound.get(), info, recording);
    if (!given.format.empty() && IqFormat::named(given.format) != recording.format)
        throw FileError(path, "its WAV header says that the samples are " +
                                  (is24Bit(info) ? "24-bit integers" : recording.format.name()) +
                                  ", and --sample-format says " + given.format);
    applyGivenRate(given, recording);
    const auto samples = std::make_shared<const WavSamples>(path, info);
    recording.readBytes = [samples](std::int64_t first, std::span<std::byte> stored) { samples->read(first, stored); };
    recording.key = makeKey("wav", file);
    return makeProduct(recording, "WAV");
}

}  // namespace

Reader wavReader() { return {.name = "WAV", .recognises = isWav, .open = readWav, .extensions = {".wav"}}; }

}  // namespace burstlens::io
