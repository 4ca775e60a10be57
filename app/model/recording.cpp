#include "app/model/recording.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "app/engine/source.h"
#include "app/engine/text.h"

namespace burstlens {
namespace {

/// Calls `use` with a value of the stored type, and what is taken off it.
template <class Use>
void withStoredType(const IqFormat& format, Use use) {
    const double middle = format.kind == 'u' ? std::ldexp(1, format.bits - 1) : 0;
    if (format.kind == 'f') return format.bits == 32 ? use(float{}, middle) : use(double{}, middle);
    if (format.kind == 'i')
        return format.bits == 8    ? use(std::int8_t{}, middle)
               : format.bits == 16 ? use(std::int16_t{}, middle)
                                   : use(std::int32_t{}, middle);
    return format.bits == 8    ? use(std::uint8_t{}, middle)
           : format.bits == 16 ? use(std::uint16_t{}, middle)
                               : use(std::uint32_t{}, middle);
}

bool isSwapped(const IqFormat& format) { return format.bigEndian != (std::endian::native == std::endian::big); }

class RecordingLines : public Source {
public:
    RecordingLines(const Recording& recording, int lineSamples)
        : Source({static_cast<int>(divideUp<std::int64_t>(recording.samples, lineSamples)), lineSamples},
                 recording.format.engineType(), fmt::format("{}/{}", recording.key, lineSamples)),
          recording_(recording) {}

    void readOnHost(AnyView out, const CancelToken&) const override {
        const IqFormat& format = recording_.format;
        std::vector<std::byte> stored;
        for (int line = out.region.line; line < out.region.endLine(); ++line) {
            const std::int64_t first = std::int64_t{line} * size().samples + out.region.sample;
            const std::int64_t count = std::clamp<std::int64_t>(recording_.samples - first, 0, out.region.samples);
            std::byte* samples = out.pointer(line, out.region.sample);
            stored.resize(format.isNative() ? 0 : count * format.bytes());
            if (count > 0)
                recording_.readBytes(first, format.isNative() ? std::span(samples, count * format.bytes()) : stored);
            format.decode(stored, samples);
            std::fill(samples + count * bytesOf(type()), samples + out.lineBytes(), std::byte{});
        }
    }

private:
    Recording recording_;
};

}  // namespace

std::optional<IqFormat> IqFormat::named(const std::string& name) {
    std::string plain = lowerCase(trimmed(name));
    const bool big = plain.ends_with("_be");
    if (big || plain.ends_with("_le")) plain.resize(plain.size() - 3);
    for (const std::string_view known : {"cf32", "cf64", "ci8", "ci16", "ci32", "cu8", "cu16", "cu32"}) {
        if (plain == known) return IqFormat{known[1], *parseInteger(known.substr(2)), big && !known.ends_with('8')};
    }
    return std::nullopt;
}

std::string IqFormat::name() const {
    return std::string{'c', kind} + std::to_string(bits) + (bits == 8 ? "" : bigEndian ? "_be" : "_le");
}

bool IqFormat::isNative() const {
    return !isSwapped(*this) && ((kind == 'i' && bits == 16) || (kind == 'f' && bits == 32));
}

void IqFormat::decode(std::span<const std::byte> stored, std::byte* samples) const {
    withStoredType(*this, [&, swapped = isSwapped(*this)]<class T>(T, double middle) {
        using Out = std::conditional_t<sizeof(T) <= 2, std::int16_t, float>;
        for (std::size_t index = 0; index < stored.size() / sizeof(T); ++index) {
            std::array<std::byte, sizeof(T)> raw;
            std::memcpy(raw.data(), &stored[index * sizeof(T)], sizeof(T));
            if (swapped) std::reverse(raw.begin(), raw.end());
            reinterpret_cast<Out*>(samples)[index] = static_cast<Out>(std::bit_cast<T>(raw) - middle);
        }
    });
}

std::int64_t IqFormat::encode(std::span<const Iq> samples, std::byte* stored) const {
    std::int64_t clipped = 0;
    withStoredType(*this, [&, swapped = isSwapped(*this)]<class T>(T, double middle) {
        for (std::size_t index = 0; index < 2 * samples.size(); ++index) {
            double value = index % 2 == 0 ? samples[index / 2].real() : samples[index / 2].imag();
            if constexpr (std::is_integral_v<T>) {
                const double whole = std::rint(value) + middle;
                value = std::fmin(std::fmax(whole, std::numeric_limits<T>::min()), std::numeric_limits<T>::max());
                clipped += value != whole ? 1 : 0;
            }
            auto raw = std::bit_cast<std::array<std::byte, sizeof(T)>>(static_cast<T>(value));
            if (swapped) std::reverse(raw.begin(), raw.end());
            std::memcpy(stored + index * sizeof(T), raw.data(), sizeof(T));
        }
    });
    return clipped;
}

double Recording::fullScale() const {
    if (format.kind == 'f') return 1;
    return std::ldexp(1, (storedBits > 0 ? storedBits : format.bits) - 1);
}

std::span<const SignalAnnotation> Recording::allAnnotations() const {
    if (!annotations) return {};
    return *annotations;
}

std::vector<Iq> Recording::read(std::int64_t first, std::int64_t count) const {
    std::vector<Iq> values(count);
    const std::int64_t from = std::max<std::int64_t>(first, 0);
    const std::int64_t held = std::min(first + count, samples) - from;
    if (held <= 0) return values;
    std::vector<std::byte> stored(held * format.bytes());
    readBytes(from, stored);
    std::vector<CInt16> whole(format.engineType() == SampleType::CInt16 ? held : 0);
    format.decode(stored, whole.empty() ? reinterpret_cast<std::byte*>(&values[from - first])
                                        : reinterpret_cast<std::byte*>(whole.data()));
    std::transform(whole.begin(), whole.end(), &values[from - first], [](CInt16 z) { return Iq(z.re, z.im); });
    std::replace_if(
        values.begin(), values.end(), [](Iq z) { return !(std::norm(z) < powerLimit); }, Iq());
    return values;
}

RasterPtr Recording::lines(int lineSamples) const { return std::make_shared<RecordingLines>(*this, lineSamples); }

Recording sliced(const Recording& recording, std::int64_t first, std::int64_t end) {
    if (first == 0 && end == recording.samples) return recording;
    Recording part = recording;
    part.samples = end - first;
    part.captures.clear();
    part.annotations = nullptr;
    part.key = joined({"slice", std::to_string(first), std::to_string(end), recording.key});
    part.readBytes = [first, readWhole = recording.readBytes](std::int64_t from, std::span<std::byte> stored) {
        readWhole(first + from, stored);
    };
    return part;
}

Recording modulated(const Recording& grid, OfdmFormat format) {
    const std::int64_t bins = std::int64_t{format.symbols()} * format.fftSize;
    const std::int64_t length = format.subframeSamples();
    const auto readBytes = [=](std::int64_t first, std::span<std::byte> stored) {
        const std::int64_t from = first / length;
        const std::int64_t count =
            divideUp<std::int64_t>(first + static_cast<std::int64_t>(stored.size() / sizeof(Iq)), length) - from;
        const std::vector<Iq> values = grid.read(from * bins, count * bins);
        std::vector<Iq> samples(count * length);
        Stream host({});
        modulate({format,
                  static_cast<int>(count),
                  {values.data(), SampleType::CFloat32},
                  {samples.data(), SampleType::CFloat32}},
                 host);
        std::memcpy(stored.data(), &samples[first - from * length], stored.size());
    };
    return {grid.path,
            {'f', 32, std::endian::native == std::endian::big},
            grid.samples / bins * length,
            grid.rateHz,
            grid.centreHz,
            readBytes,
            {},
            grid.simulated,
            joined({"modulated", std::to_string(bins), grid.key})};
}

}  // namespace burstlens
