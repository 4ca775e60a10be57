// The coherence of two images, on a card if there is one.
#include <cstdio>
#include <random>

#include "gpu/coherence/coherence.h"
#include "gpu/runtime/buffer.h"

int main(int argc, char** argv) {
    using namespace burstlens;
    constexpr Region image{0, 0, 200, 300};

    // They share 0.8 of their amplitude.
    std::mt19937 random;
    std::normal_distribution<float> noise;
    std::vector<CFloat32> first(image.pixels());
    std::vector<CFloat32> second(image.pixels());
    for (std::size_t at = 0; at < first.size(); ++at) {
        first[at] = {noise(random), noise(random)};
        second[at] = {0.8F * first[at].re + 0.6F * noise(random), 0.8F * first[at].im + 0.6F * noise(random)};
    }

    Stream stream(selectDevice(argc > 1 ? argv[1] : "auto"));
    const Tile reference = upload(View<const CFloat32>{first.data(), image, image.samples}, stream);
    const Tile secondary = upload(View<const CFloat32>{second.data(), image, image.samples}, stream);
    const Tile map = Tile::allocate(image, SampleType::Float32, stream);
    coherence({reference.view, secondary.view}, {65, 65}, {.magnitude = map.as<float>()}, stream);

    const float middle = download(map.view, stream).as<float>().at(100, 150);
    std::printf("coherence %.1f on the %s\n", middle, stream.device().name.c_str());
}
