#pragma once

#include <complex>
#include <functional>
#include <optional>
#include <span>

#include "app/engine/raster.h"
#include "gpu/fourier/ofdm.h"

namespace burstlens {

using Iq = std::complex<float>;

/// One of SigMF's complex sample types. Unsigned ones are centred on half their range.
struct IqFormat {
    char kind = 'i';  ///< 'f', 'i' or 'u'.
    int bits = 16;    ///< Of I, and of Q.
    bool bigEndian = false;

    /// "ci16_le", or "ci16" for the same.
    static std::optional<IqFormat> named(const std::string& name);
    std::string name() const;
    int bytes() const { return bits / 4; }
    /// CInt16 where that holds every value.
    SampleType engineType() const { return bits <= 16 ? SampleType::CInt16 : SampleType::CFloat32; }
    /// Whether the file's bytes are the engine's.
    bool isNative() const;

    /// Into samples of `engineType`.
    void decode(std::span<const std::byte> stored, std::byte* samples) const;
    /// Rounds and saturates. Returns how many values of I or Q did not fit.
    std::int64_t encode(std::span<const Iq> samples, std::byte* stored) const;

    bool operator==(const IqFormat&) const = default;
};

/// A SigMF capture segment: the samples from `start` up to the next capture.
struct Capture {
    std::int64_t start = 0;  ///< Counted from the file's first sample.
    std::optional<double> centreHz;
    std::optional<std::int64_t> globalIndex;
    std::string datetime;
    /// What parts it from the capture before, such as "a gap of 700 samples". Empty if it follows on.
    std::string discontinuity;
};

/// A SigMF annotation: a named span of samples, and perhaps of frequencies.
struct SignalAnnotation {
    std::int64_t start = 0;  ///< Counted from the file's first sample.
    std::int64_t count = 0;
    /// True frequencies, or offsets if the recording has no centre. Either both are set or neither.
    std::optional<double> lowHz;
    std::optional<double> highHz;
    std::string label;
    std::string comment;
};

/// Radio samples, which are read only as far as they are asked for.
struct Recording {
    std::string path;  ///< For messages.
    IqFormat format;
    std::int64_t samples = 0;
    std::optional<double> rateHz;
    std::optional<double> centreHz;
    /// Fills the bytes from a sample on, from any thread. Throws FileError.
    std::function<void(std::int64_t first, std::span<std::byte> stored)> readBytes;
    /// Set if the file says that it holds a resource grid, and not a waveform.
    std::optional<OfdmFormat> grid;
    bool simulated = false;
    std::string key = uniqueKey();
    std::vector<Capture> captures;  ///< In rising order. Empty if the file lists none.
    std::vector<std::string> warnings;
    /// By their first samples. Null if there are none. Copies share them, since there may be millions.
    std::shared_ptr<const std::vector<SignalAnnotation>> annotations;
    int storedBits = 0;  ///< Of I and of Q, if the file's integers are narrower than the format's.

    /// The magnitude that counts as 0 dBFS.
    double fullScale() const;
    std::span<const SignalAnnotation> allAnnotations() const;

    /// Zeros beyond both ends, and for what is not finite.
    std::vector<Iq> read(std::int64_t first, std::int64_t count) const;
    /// Cut into lines, with zeros after the last sample. Whole lines follow each other in a tile without a gap.
    RasterPtr lines(int lineSamples) const;
};

/// The samples from `first` up to `end`, as a recording of their own. A part has no captures and no annotations.
Recording sliced(const Recording& recording, std::int64_t first, std::int64_t end);

/// The waveform of a grid, made where it is read.
Recording modulated(const Recording& grid, OfdmFormat format);

}  // namespace burstlens
