#include <numeric>

#include "gpu/bench/benchmark.h"
#include "gpu/bench/device_array.h"
#include "gpu/bench/plain_surf.h"

namespace burstlens {

Measurement measureSurf(const Stopwatch& stopwatch) {
    constexpr int length = 128;
    Stream& stream = stopwatch.stream();
    const plain::GreyImage image = plain::GreyImage::blobs(surfBenchmarkSize, 1);
    const DeviceArray pixels(image.values, Region::of(image.size), stream);
    const DeviceArray descriptors(std::vector<float>(std::size_t{surfBenchmarkKeypoints} * length),
                                  {0, 0, surfBenchmarkKeypoints, length}, stream);
    const SurfOptions options;
    KeypointArray found;
    const double time = stopwatch.milliseconds([&] {
        const IntegralImage integral(pixels.view, image.size, {}, options.largestBox(image.size), stream);
        found = findSurfKeypoints(integral, options, {Region::of(image.size), 0.1F, surfBenchmarkKeypoints}, stream);
        checkAnswer("number of keypoints", found.count, surfBenchmarkKeypoints, 0);
        describeSurfKeypoints(integral, found, true, descriptors.view, stream);
    });

    const std::vector<Keypoint> keypoints = found.values(stream);
    const std::vector<float> values = descriptors.values(stream);
    std::vector<double> likeness;
    for (std::size_t index = 0; index < keypoints.size(); index += 499) {
        const Keypoint& k = keypoints[index];
        // Its sample is one of those around it, and the largest of them.
        const int step = options.step(k.octave);
        double largest = 0;
        for (int at = 0; at < 8; ++at) {
            const double response = image.response((static_cast<int>(k.x / step) + at % 2) * step,
                                                   (static_cast<int>(k.y / step) + at / 2 % 2) * step,
                                                   options.scale(k.octave, 1 + (at >> 2)), options);
            largest = std::max(largest, response);
        }
        checkAnswer("response", k.response, largest, 1e-4 * (1 + largest));
        const std::vector<double> truth = image.descriptor(k, true);
        likeness.push_back(std::inner_product(truth.begin(), truth.end(), &values[index * length], 0.0));
    }
    std::sort(likeness.begin(), likeness.end());
    checkAnswer("descriptors' median likeness", likeness[likeness.size() / 2], 1, 0.02);
    return {"3840x2160 to 20,000 oriented keypoints of 128 values", time,
            stopwatch.floorMilliseconds(4.0 * static_cast<double>(image.size.pixels()) +
                                        surfBenchmarkKeypoints * (4.0 * length + sizeof(Keypoint)))};
}

}  // namespace burstlens
