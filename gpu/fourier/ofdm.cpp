#include "gpu/fourier/ofdm_formulas.h"
#include "gpu/runtime/dispatch.h"

namespace burstlens {
namespace {

void run(const OfdmJob& job, bool modulates, Stream& stream) {
    require(std::count(lteFftSizes.begin(), lteFftSizes.end(), job.format.fftSize) == 1,
            "the FFT size must be 128, 256, 512, 1024, 1536 or 2048");
    require(isComplex(job.in.type) && isComplex(job.out.type), "OFDM needs complex samples");
    require(job.subframes >= 0 && job.subframes <= (1 << 26), "OFDM takes up to 2^26 subframes at a time");
    if (job.subframes > 0) BURSTLENS_DISPATCH(stream, ofdm, job, modulates);
}

}  // namespace

void demodulate(const OfdmJob& job, Stream& stream) { run(job, false, stream); }
void modulate(const OfdmJob& job, Stream& stream) { run(job, true, stream); }

}  // namespace burstlens
