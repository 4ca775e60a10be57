#include "app/bench/peers.h"

#include <opencv2/imgproc.hpp>
#include <span>

#include "gpu/bench/plain_images.h"
#include "gpu/bench/speckle.h"
#include "gpu/runtime/parallel.h"

namespace burstlens::bench {
namespace {

/// OpenCV's filters use one thread, so the image is shared out in bands. `work` gets a band with its halo, and the
/// band's own lines within that.
void inBands(int lines, int halo, const std::function<void(cv::Range, cv::Range)>& work) {
    parallelBlocks({0, 0, lines, 1}, {128, 1}, [&](Region band) {
        const cv::Range wide(std::max(0, band.line - halo), std::min(lines, band.endLine() + halo));
        work(wide, cv::Range(band.line, band.endLine()) - wide.start);
    });
}

double boxFilterCoherence(const Stopwatch& stopwatch) {
    const PairTiles pair = makeSpeckle({.size = burstBenchmarkSize, .coherence = 0.8});
    const auto matOf = [](const Tile& tile, int type) {
        return cv::Mat(tile.view.region.lines, tile.view.region.samples, type, tile.view.data, tile.view.pitchBytes());
    };
    cv::Mat out(burstBenchmarkSize.lines, burstBenchmarkSize.samples, CV_32F);
    const double time = stopwatch.milliseconds([&] {
        inBands(out.rows, 2, [&](cv::Range wide, cv::Range own) {
            thread_local std::array<cv::Mat, 4> terms;
            thread_local std::array<cv::Mat, 4> sums;
            thread_local std::array<cv::Mat, 2> m;
            thread_local std::array<cv::Mat, 2> s;
            thread_local cv::Mat reference;
            thread_local cv::Mat product;
            const cv::Mat secondary = matOf(pair.secondary, CV_32FC2).rowRange(wide);
            matOf(pair.reference, CV_16SC2).rowRange(wide).convertTo(reference, CV_32F);
            cv::mulSpectrums(reference, secondary, product, cv::DFT_ROWS, true);
            cv::split(product, terms.data());
            for (const auto& [image, parts, power] :
                 {std::tuple(reference, &m, &terms[2]), std::tuple(secondary, &s, &terms[3])}) {
                cv::split(image, parts->data());
                cv::multiply((*parts)[0], (*parts)[0], *power);
                cv::accumulateSquare((*parts)[1], *power);
            }
            for (std::size_t term = 0; term < terms.size(); ++term)
                cv::boxFilter(terms.at(term), sums.at(term), -1, {19, 5}, {-1, -1}, false, cv::BORDER_CONSTANT);
            cv::magnitude(sums[0], sums[1], sums[0]);
            cv::multiply(sums[2], sums[3], sums[2]);
            cv::sqrt(sums[2], sums[2]);
            cv::divide(sums[0].rowRange(own), sums[2].rowRange(own), out.rowRange(own + wide.start));
        });
    });
    checkAnswer("peer's coherence", cv::mean(out)[0], 0.8, 0.01);
    return time;
}

double separableBlur(const Stopwatch& stopwatch) {
    constexpr int side = 8192;
    cv::Mat image(side, side, CV_8UC4);
    cv::RNG(1).fill(image, cv::RNG::UNIFORM, 0, 256);
    image.forEach<cv::Vec4b>([](cv::Vec4b& pixel, const int*) { pixel[3] = pixel[3] < 26 ? 0 : 255; });
    cv::Mat weights;
    cv::Mat(plain::binomialWeights(6), true).convertTo(weights, CV_32F);
    cv::Mat out(side, side, CV_8UC4);
    const double time = stopwatch.milliseconds([&] {
        inBands(side, 6, [&](cv::Range wide, cv::Range own) {
            thread_local std::array<cv::Mat, 4> planes;
            thread_local cv::Mat solid;
            thread_local cv::Mat weight;
            thread_local cv::Mat sum;
            cv::split(image.rowRange(wide), planes.data());
            cv::sepFilter2D(planes[3], weight, CV_32F, weights, weights, {-1, -1}, 0, cv::BORDER_CONSTANT);
            for (cv::Mat& colour : std::span(planes).first(3)) {
                cv::bitwise_and(colour, planes[3], solid);
                cv::sepFilter2D(solid, sum, CV_32F, weights, weights, {-1, -1}, 0, cv::BORDER_CONSTANT);
                cv::divide(sum, weight, sum, 255);
                sum.convertTo(colour, CV_8U);
            }
            cv::merge(std::vector{planes[0].rowRange(own), planes[1].rowRange(own), planes[2].rowRange(own),
                                  planes[3].rowRange(own)},
                      out.rowRange(own + wide.start));
        });
    });
    checkAnswer("peer's blurred mean", cv::mean(out)[1], 127.5, 0.5);
    return time;
}

}  // namespace

void addOpenCvPeer(const std::string& name, const Stopwatch& stopwatch, Measurement& measurement) {
    cv::setNumThreads(threadLimit());
    const bool cpu = !stopwatch.stream().device().isCuda();
    const auto take = [&](const char* peer, double milliseconds) {
        measurement.peer = peer;
        measurement.peerMilliseconds = milliseconds;
    };
    if (!cpu) return;
    if (name == "coherence" || name == "job_coherence") take("OpenCV's boxFilter", boxFilterCoherence(stopwatch));
    if (name == "blur" || name == "job_blur") take("OpenCV's sepFilter2D", separableBlur(stopwatch));
}

}  // namespace burstlens::bench
