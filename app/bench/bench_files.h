#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/engine/context.h"

namespace burstlens::bench {

/// What the simulated pairs are misregistered by, in lines.
inline constexpr double trueShiftLines = 0.004;
inline constexpr Size squarePictureSize{8192, 8192};
/// How far the second photograph's view lies to the right of the first one's.
inline constexpr int photographShift = 40;

enum class Packaging { Folder, Zip };

/// The benchmarks' inputs, each made on first use.
class BenchFiles {
public:
    /// With a `keptFolder`, the inputs stay there, and those that it holds already are used as they are. With two
    /// products in `annotation`, the subswath's dates take their annotation from those.
    BenchFiles(std::string keptFolder, std::vector<std::string> annotation, Context& context);
    BenchFiles(const BenchFiles&) = delete;
    BenchFiles& operator=(const BenchFiles&) = delete;
    ~BenchFiles();

    /// A folder for outputs and large temporary files, which is removed at the end.
    std::string scratch();
    /// Stands for the user's cache.
    std::string cacheHome() { return scratch() + "/cache"; }
    bool hasRealAnnotation() const { return !annotation_.empty(); }

    /// Two dates of one subswath of nine bursts.
    std::vector<std::string> subswath(Packaging packaging);
    /// Those and a third date.
    std::vector<std::string> stack();
    /// Two dates of three subswaths.
    std::vector<std::string> frame(Packaging packaging);
    /// Mountains of up to 2,500 m under a product, in 1″ posts that are packed as Copernicus packs them.
    std::string dem(const std::string& product);
    /// One burst's worth of coregistered speckle, as a CInt16 and a CFloat32 GeoTIFF.
    std::vector<std::string> burstPair();
    /// 8-bit pictures of `squarePictureSize`. The colour one has holes in its alpha.
    std::string greyPicture();
    std::string colourPicture();
    /// Two colour pictures of 3840 × 2160.
    std::vector<std::string> photographs();
    /// 10 GB of noise, as 16-bit I and Q.
    std::string recording();

private:
    /// `write` makes the files under temporary names, unless they are all there.
    std::vector<std::string> provide(const std::vector<std::string>& names,
                                     const std::function<void(const std::vector<std::string>& paths)>& write);
    std::vector<std::string> packaged(const std::vector<std::string>& folders, Packaging packaging);
    void addSwath(int index, const std::vector<std::string>& frame);

    std::filesystem::path kept_;
    std::filesystem::path scratch_;
    std::vector<std::string> annotation_;
    Context& context_;
};

}  // namespace burstlens::bench
