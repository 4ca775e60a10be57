#include "tests/support/photographs.h"

#include <QDir>
#include <QFileInfo>
#include <opencv2/imgproc.hpp>

#include "tests/support/pictures.h"

namespace burstlens::testing {

cv::Mat3f makePhotograph(int seed, cv::Size size) {
    cv::RNG random(7919 * (seed + 1));
    // Drawn at twice the size, so that its edges are a lens's and not a pen's.
    cv::Mat3f scene(size * 2, cv::Vec3f(120, 120, 120));
    for (int disc = 0; disc < size.area() / 100; ++disc) {
        const cv::Point centre{random.uniform(0, scene.cols), random.uniform(0, scene.rows)};
        const double grey = random.uniform(50.0, 200.0);
        cv::Scalar colour;
        for (int channel = 0; channel < 3; ++channel) colour[channel] = grey + random.uniform(-30.0, 30.0);
        cv::circle(scene, centre, cvRound(8 / std::sqrt(random.uniform(0.005, 1.0))), colour, cv::FILLED);
    }
    cv::resize(scene, scene, size, 0, 0, cv::INTER_AREA);
    cv::Mat3f noise(size);
    random.fill(noise, cv::RNG::NORMAL, 0, 2);
    return scene + noise;
}

void writePhotograph(const QString& path, const cv::Mat& levels, RasterOptions options) {
    QDir().mkpath(QFileInfo(path).path());
    cv::Mat bytes;
    levels.convertTo(bytes, CV_8U);
    if (!path.endsWith(".tif")) options.driver = path.endsWith(".png") ? "PNG" : "JPEG";
    writeBands(
        path, {bytes.rows, bytes.cols}, bytes.channels(), "Byte",
        [&](int band, int line, int sample) { return bytes.ptr(line, sample)[band]; }, std::move(options));
}

}  // namespace burstlens::testing
