#pragma once

#include <vector>

#include "gpu/display/quantity.h"
#include "gpu/matching/keypoint.h"
#include "gpu/runtime/buffer.h"

/// SURF (Bay et al. 2008) with box filters at continuous scale, and the overlapping descriptor cells of Agrawal et al.
/// 2008. Every sum of pixels is an exact integer, so results depend neither on the place in the image nor on strips.
namespace burstlens {

struct SurfOptions {
    int octaves = 4;
    int intervals = 4;
    float initialScale = 2;
    int initialStep = 1;
    /// The lobes, in units of scale.
    float l1 = 2;
    float l2 = 10.0F / 3;
    float l3 = 2;
    float l4 = 2.0F / 3;
    float edgeScale = 0.81F;

    /// Throws InvalidArgument.
    void check() const;
    double scale(int octave, double interval) const;
    int step(int octave) const { return initialStep << octave; }
    /// The octave's samples whose filters all lie in the image, counted in steps. It may be empty.
    Region grid(int octave, Size image) const;
    /// The pixels around a region that its responses and maxima depend on.
    int halo(Size image) const;
    /// The most pixels that any box of the detector, or of its keypoints' descriptors, holds.
    std::int64_t largestBox(Size image) const;
};

/// A keypoint's size is this many times its scale.
inline constexpr float surfSizePerScale = 6;

/// The pixels around a keypoint that its orientation and descriptor depend on, and the most in one of their boxes.
int descriptorHalo(float size);
std::int64_t largestDescriptorBox(float size);

/// How values become grey levels of 16 bits.
struct GreyScale {
    Range range;
    float fill = 0;  ///< Stands in for no-data.
};

/// Sums of grey levels from a view's corner, on the device. They may wrap around, which a box's sum does not see as
/// long as that fits: in 32 bits for small boxes, and else in 64.
class IntegralImage {
public:
    /// `view` is the whole image, or a strip of it with the halo that later calls need.
    IntegralImage(View<const float> view, Size image, GreyScale grey, std::int64_t largestBox, Stream& stream);

    Size image() const { return image_; }
    Region region() const { return region_; }
    std::int64_t largestBox() const { return largestBox_; }

    /// Calls `use` with the sums: a view with one more line and sample than the region.
    template <class Use>
    void visit(Use&& use) const {
        wide() ? use(sums<std::uint64_t>()) : use(sums<std::uint32_t>());
    }

private:
    bool wide() const { return largestBox_ > (1 << 15); }
    std::int64_t pitch() const { return roundUp(region_.samples + 1, 32); }
    template <class Sum>
    View<Sum> sums() const {
        return {buffer_.data<Sum>(), {region_.line, region_.sample, region_.lines + 1, region_.samples + 1}, pitch()};
    }

    Size image_;
    Region region_;
    std::int64_t largestBox_;
    Buffer buffer_;
};

/// The determinant of the Hessian. `out` is counted in the octave's steps, and lies within its grid.
void surfResponse(const IntegralImage& integral, const SurfOptions& options, int octave, int interval, View<float> out,
                  Stream& stream);

/// On a device.
struct KeypointArray {
    Buffer buffer;
    int count = 0;

    static KeypointArray of(const std::vector<Keypoint>& keypoints, Stream& stream);
    std::vector<Keypoint> values(Stream& stream) const;
};

struct SurfSearch {
    Region region;  ///< Maxima are sought at the samples within it.
    float threshold = 0.1F;
    int limit = std::numeric_limits<int>::max();
    /// Covers the integral image's region, if it is given. A maximum stays if half of its scale's square is above 0.
    View<const float> mask;
};

/// The strongest maxima above the threshold, strongest first, with an angle of 0. A keypoint's response is that of its
/// sample, so a higher threshold gives the start of the same list.
KeypointArray findSurfKeypoints(const IntegralImage& integral, const SurfOptions& options, const SurfSearch& search,
                                Stream& stream);

/// Sets the keypoints' angles if `orient` is on. Then fills a line of `descriptors` for each, if that view is given:
/// 64 or 128 values of unit length, or zeros where the image is flat. Samples beyond the image add nothing.
void describeSurfKeypoints(const IntegralImage& integral, KeypointArray& keypoints, bool orient,
                           View<float> descriptors, Stream& stream);

}  // namespace burstlens
