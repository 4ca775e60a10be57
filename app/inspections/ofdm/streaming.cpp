#include "app/inspections/ofdm/streaming.h"

#include "app/engine/context.h"
#include "app/engine/stage.h"
#include "app/engine/text.h"

namespace burstlens::inspections {
namespace {

/// Enough for a card's copies to run at full speed, and few enough to overlap with the rest.
constexpr std::int64_t largestBatch = 4 << 20;

std::string keyOf(const Tuning& tuning) {
    return makeKey("tuning", tuning.format, tuning.offset, tuning.turnsPerSample(), tuning.waveform.key);
}

std::string writtenKey(const Tuning& tuning) { return makeKey("clipped in a file", keyOf(tuning)); }

/// The lines that hold some subframes, if each line is as long as one.
Region linesOf(std::int64_t start, int count, int length) {
    return {static_cast<int>(start / length), 0, count + (start % length > 0 ? 1 : 0), length};
}

OfdmJob jobOf(const Tuning& tuning, const Tile& lines, std::int64_t start, int count, Run<void> out) {
    const int length = lines.view.region.samples;
    return {tuning.format,
            count,
            {lines.view.pointer(static_cast<int>(start / length), static_cast<int>(start % length)), lines.view.type},
            out,
            nullptr,
            tuning.turnsPerSample() * static_cast<double>(start),
            tuning.turnsPerSample()};
}

/// A batch on its way to the host.
struct Batch {
    Buffer values;
    std::int64_t count = 0;
    Event arrived;
};

/// Takes batches as they arrive on the host, converts them to the file's sample type, and writes them if there is a
/// file.
class BatchWriter {
public:
    BatchWriter(const IqFormat& format, const io::OutputFile* output) : format_(format) {
        if (output != nullptr) writer_.emplace(*output);
    }

    void take(Batch& batch) {
        batch.arrived.wait();
        std::string_view bytes(batch.values.data<char>(), batch.count * format_.bytes());
        if (!format_.isNative()) {
            stored_.resize(bytes.size());
            clipped_ += format_.encode({batch.values.data<Iq>(), static_cast<std::size_t>(batch.count)},
                                       reinterpret_cast<std::byte*>(stored_.data()));
            bytes = stored_;
        }
        if (writer_) writer_->write(bytes);
        batch.count = 0;
    }

    /// Returns how many values the conversion has saturated.
    std::int64_t finish() {
        if (writer_) writer_->finish();
        return clipped_;
    }

private:
    IqFormat format_;
    std::optional<io::PieceWriter> writer_;
    std::string stored_;
    std::int64_t clipped_ = 0;
};

std::int64_t transformOnce(const Recording& recording, const Tuning& tuning, const io::OutputFile* output,
                           Context& context) {
    Stream& stream = context.stream();
    Stream downloads(context.device());
    const IqFormat& format = recording.format;
    const std::array lengths{tuning.format.subframeSamples(), tuning.format.symbols() * tuning.format.fftSize};
    const int inLength = lengths.at(tuning.modulates ? 1 : 0);
    const std::int64_t outLength = lengths.at(tuning.modulates ? 0 : 1);
    const RasterPtr lines = tuning.input.lines(inLength);
    const SampleType type = format.isNative() ? format.engineType() : SampleType::CFloat32;
    const auto atOnce = static_cast<int>(
        std::clamp<std::int64_t>(std::min(largestBatch, context.stripPixels()) / inLength, 1, tuning.subframes));
    const auto regionOf = [&](int first) {
        return linesOf(tuning.offset + std::int64_t{first} * inLength, std::min(atOnce, tuning.subframes - first),
                       inLength);
    };
    const bool reachesHost = output != nullptr || !format.isNative();
    const Buffer counter = upload(std::vector<std::int64_t>{0}, stream);
    BatchWriter writer(format, output);
    // While one batch is transformed, the next is read and uploaded, and the one before is downloaded and written.
    std::array<Batch, 2> batches;
    std::array<Buffer, 2> results;

    for (int first = 0, turn = 0; first < tuning.subframes; first += atOnce, turn = 1 - turn) {
        context.checkpoint({tuning.modulates ? "Modulating" : "Demodulating", 1.0 * first / tuning.subframes});
        for (int ahead = first; ahead < std::min(tuning.subframes, first + 2 * atOnce); ahead += atOnce)
            lines->prefetch(regionOf(ahead), context);
        const int count = std::min(atOnce, tuning.subframes - first);
        Buffer& result = results.at(turn);
        if (result.bytes() == 0) result = Buffer(atOnce * outLength * bytesOf(type), stream);
        const Tile in = lines->read(regionOf(first), context);
        OfdmJob job = jobOf(tuning, in, tuning.offset + std::int64_t{first} * inLength, count, {result.data(), type});
        job.clipped = counter.data<std::int64_t>();
        if (tuning.modulates) {
            modulate(job, stream);
        } else {
            demodulate(job, stream);
        }
        if (!reachesHost) continue;
        Batch& batch = batches.at(turn);
        batch.count = count * outLength;
        if (batch.values.bytes() == 0)
            batch.values = context.device().isCuda() ? Buffer::forTransfers(result.bytes(), context.device()) : result;
        downloads.waitFor(stream.record());
        if (context.device().isCuda())
            copyBytes(result.data(), batch.values.data(), batch.count * bytesOf(type), downloads);
        batch.arrived = downloads.record();
        writer.take(batches.at(1 - turn));
    }
    for (Batch& batch : batches) writer.take(batch);  // At most one has anything left.
    return writer.finish() + download<std::int64_t>(counter, stream)[0];
}

}  // namespace

RasterPtr gridRaster(const Tuning& tuning, int first, int count) {
    const int size = tuning.format.fftSize;
    const int symbols = tuning.format.symbols();
    const int length = tuning.format.subframeSamples();
    const auto needs = [=](Region region) {
        const Region subframes = region.inBlocks({symbols, size});
        return linesOf(tuning.startOf(first + subframes.line), subframes.lines, length);
    };
    const auto compute = [=](std::span<const Tile> in, AnyView out, Stream& stream) {
        const Region subframes = out.region.inBlocks({symbols, size});
        const Tile bins = Tile::allocate(subframes.inPixels({symbols, size}), SampleType::CFloat32, stream);
        demodulate(jobOf(tuning, in[0], tuning.startOf(first + subframes.line), subframes.lines,
                         {bins.view.data, SampleType::CFloat32}),
                   stream);
        for (const int shift : {-size / 2, size / 2}) copyPixels(bins.view.moved(0, shift), out, stream);
    };
    return makeStage({.name = makeKey("grid", first, keyOf(tuning)),
                      .size = {count * symbols, size},
                      .type = SampleType::CFloat32,
                      .inputs = {{tuning.waveform.lines(length), needs}},
                      .compute = compute,
                      .seams = std::vector<int>()});
}

std::int64_t transformAll(const Recording& recording, const Tuning& tuning, const io::OutputFile* output,
                          Context& context) {
    const std::optional<std::int64_t> written =
        output != nullptr ? std::optional(transformOnce(recording, tuning, output, context)) : std::nullopt;
    if (written) context.remember(writtenKey(tuning), [&] { return *written; });
    return *context.remember(makeKey("clipped", keyOf(tuning)), [&]() -> std::int64_t {
        if (written) return *written;
        if (recording.format.kind == 'f') return 0;  // Floats never saturate.
        return transformOnce(recording, tuning, nullptr, context);
    });
}

std::int64_t countClippedInFile(const Tuning& tuning, Context& context) {
    if (!context.remembers(writtenKey(tuning))) return 0;
    return *context.remember(writtenKey(tuning), [] { return std::int64_t{0}; });
}

}  // namespace burstlens::inspections
