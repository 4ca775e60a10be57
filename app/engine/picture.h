#pragma once

#include "app/engine/grid.h"
#include "app/engine/layer.h"

namespace burstlens {

/// What a picture's values are in a file. In the engine they are all Float32.
enum class StoredType { UInt8, UInt16, Int16, Int32, Float32, UInt32 };

/// By GDAL's names. Signed bytes count as Int16, and 64-bit types as Float32, which alone has their range.
StoredType storedTypeNamed(const std::string& name);
std::string nameOf(StoredType type);
/// The least and the most that the type holds.
Range limitsOf(StoredType type);

/// How a file holds physical values as whole numbers: value = stored · scale + offset.
struct Packing {
    StoredType type = StoredType::UInt16;
    double scale = 1;
    double offset = 0;
    std::optional<float> noData;  ///< As it is stored.

    bool operator==(const Packing&) const = default;
};

/// A real image with all its bands: a photograph, a satellite raster, or a layer of an inspection.
struct Picture {
    struct Band {
        std::string name;
        RasterPtr raster;      ///< NaN is no-data.
        bool isPhase = false;  ///< It is wrapped radians, among bands that may be something else.
    };

    std::vector<Band> bands;
    /// One band that is shown, or the red, the green and the blue one.
    std::vector<std::size_t> shown{0};
    RasterPtr alpha;  ///< 0 is a hole. Null if there is none.
    float opaque = 255;
    StoredType type = StoredType::Float32;
    std::optional<float> noData;  ///< What stands for it in a file of whole numbers.
    std::optional<Range> range;   ///< From black to white, where the format or the quantity says.
    std::string unit;
    ColourMap colourMap = ColourMap::Plain;
    Grid grid;
    /// False if the pixels do not lie where those of the scene's first image do.
    bool onScene = true;
    /// The file packs these Float32 values into whole numbers, and so does an export.
    std::optional<Packing> packing;
    /// `range` is only what the type holds. A camera may fill 10 to 14 of its 16 bits without saying so.
    bool bitsUnknown = false;
    bool isPower = false;  ///< See Layer::isPower.
    Measurand measurand = valueMeasurand;

    /// A complex field gives its amplitude in dB.
    static Picture of(std::string name, const Field& field);

    Size size() const { return bands.at(0).raster->size(); }
    /// One turn of a band whose values lie on a circle, and 0 for any other.
    float periodOf(std::size_t band) const {
        if (measurand.isCyclic && shown == std::vector{band}) return measurand.period;
        return bands.at(band).isPhase ? phaseMeasurand.period : 0;
    }
    /// The shown bands with the weights of BT.601, and no-data in holes.
    RasterPtr grey() const;
    Layer layer(std::string id, std::string title) const;
    /// Adds another picture's first band. If the two are stored differently, an export holds floats.
    void addBand(const Picture& other);
    /// The whole numbers that `packing` stores for the values.
    Picture packed() const;
    /// The values that these whole numbers stand for, in `physicalUnit`.
    Picture unpacked(const Packing& how, const std::string& physicalUnit) const;

    /// The same picture with `change(raster, index)` in place of each band.
    template <class Change>
    Picture changed(Change change) const {
        Picture other = *this;
        for (std::size_t index = 0; index < bands.size(); ++index)
            other.bands[index].raster = change(bands[index].raster, index);
        return other;
    }
};

}  // namespace burstlens
