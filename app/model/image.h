#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/engine/picture.h"
#include "app/model/encoding.h"

namespace burstlens {

/// One band of a file that is no SLC: real values, or the complex ones of an interferogram.
struct Band {
    std::string name;
    std::vector<std::string> aliases;  ///< Other names that select it.
    Field field;                       ///< Its values, with the encoding applied.
    std::string storedType;            ///< By GDAL's names.
    Encoding encoding;
    bool hasOwnMask = false;  ///< A mask gives it holes that no stored value stands for.

    /// The band alone. A complex one gives its amplitude.
    Picture picture() const;
};

inline constexpr const char* allBandsChoice = "all";

/// The items of an image's metadata in which readers and exports give the radar's wavelength in metres, and an
/// interferogram's two dates as in 2023-09-04. The names are those of GAMMA's GeoTIFFs.
inline constexpr const char* wavelengthItem = "WAVELENGTH_METRES";
inline constexpr std::array dateItems{"FIRST_DATE", "SECOND_DATE"};

/// A photograph, a map, or the layers of a derived product.
struct Image {
    std::vector<Band> bands;
    /// All bands as a viewer shows them, if they are real and of one size.
    std::optional<Picture> whole;
    std::map<std::string, std::string> metadata;

    /// By name or alias, in any letter case. Null if there is none.
    const Band* findBand(const std::string& name) const;
    /// Three bands as red, green and blue, or one as grey. Throws InvalidArgument if they do not go together.
    Picture compose(const std::vector<const Band*>& chosen) const;
};

/// Whether a choice is a name or one of its aliases, in any letter case.
bool isCalled(const std::string& choice, const std::string& name, const std::vector<std::string>& aliases);

}  // namespace burstlens
