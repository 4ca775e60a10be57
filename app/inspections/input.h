#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "app/engine/context.h"
#include "app/insar/phase_network.h"
#include "app/insar/stack.h"
#include "app/inspections/result.h"
#include "app/model/product.h"
#include "gpu/image/image.h"

namespace burstlens::inspections {

/// One or two real images.
struct Pictures {
    std::vector<Picture> all;
    std::shared_ptr<const Image> firstFile;  ///< What the first was read from, if that is a file.
    bool isAmplitude = false;                ///< The values are a radar's detected amplitude.
    insar::StackPtr firstComplex;  ///< Set if the first is the amplitude of a complex image, beside a real second.
};

/// What inspections look at: the open data, or a layer of another inspection.
struct Input {
    std::string path;  ///< Of the first file, for messages.
    std::variant<insar::StackPtr, Pictures, Recording> data;
    std::string whyNoPair;  ///< Says what is needed, unless the data is a stack of two dates or more.

    std::vector<Point> line;  ///< The two ends of the line that the user measures along, if there is one.
    /// The reference and the secondary among the dates of a stack or a network.
    std::array<insar::DateIndex, 2> chosen{0, 1};
    /// Set if the data is a finished interferogram. Of a network, it is the chosen pair's.
    std::shared_ptr<const PhaseProduct> phase;
    std::shared_ptr<const insar::PhaseNetwork> network;
    /// Set if a complex pair differs in size. The stack's secondary is then cut or padded to the reference's.
    std::optional<Field> wholeSecondary;
    /// Gets the findings so far, from an inspection that takes long.
    std::function<void(const Result&)> onPartialResult;

    /// A complex field becomes a stack of one date.
    static Input of(const Field& field, std::string path);
    static Input of(Picture picture, std::string path);

    /// These are null for another kind of data.
    const insar::Stack* stack() const;
    const Recording* recording() const { return std::get_if<Recording>(&data); }
    const Pictures* realImages() const { return std::get_if<Pictures>(&data); }

    /// Whether its pixels are a radar's lines and samples.
    bool isRadar() const { return stack() != nullptr || (realImages() != nullptr && realImages()->isAmplitude); }
    /// Of the stack or the network, and else 0.
    std::size_t dateCount() const;
    bool hasManyDates() const { return dateCount() > 2; }
    std::optional<Instant> timeOf(insar::DateIndex date) const;
    /// Its day, as in 2023-09-04, or else its file or its number.
    std::string nameOf(insar::DateIndex date) const;

    /// In metres, or `otherwise` if the files do not give it.
    double wavelength(double otherwise = 0) const;

    /// The stack's chosen dates, if it has two.
    std::optional<insar::Interferogram> pair() const;
    /// The first image's own samples. A recording's are cut into lines of a millisecond at LTE's lowest rate.
    Field first() const;
    /// Of the first image.
    Grid grid() const { return stack() != nullptr ? stack()->grid : first().grid; }

    /// A part of the first image, and of those that lie where it does.
    Input cropped(Region region) const;

    /// How many images there are to take pictures of. A recording has none, and a stack its chosen two.
    std::size_t imageCount() const;
    /// An image as a real picture. Complex samples give their amplitude in dB.
    Picture picture(std::size_t index) const;
    /// What can be shown of any data: the amplitude and phase of its first image, or its values.
    std::vector<Layer> plainLayers() const;
};

/// The input of the inspections that work on one real picture.
struct OnePicture {
    Picture picture;
    std::shared_ptr<const Image> file;  ///< Null for a layer, and for a complex image's amplitude.
    std::string path;
};

using TwoPictures = std::array<Picture, 2>;

/// Says why an input cannot give what an inspection needs, or nothing; and takes that from one that can.
template <class Needed>
struct InputKind {
    static std::string refusal(const Input& input);
    static Needed take(const Input& input, Context& context);
};

// clang-format off
template <> std::string InputKind<insar::Interferogram>::refusal(const Input&);
template <> std::string InputKind<OnePicture>::refusal(const Input&);
template <> std::string InputKind<TwoPictures>::refusal(const Input&);
template <> std::string InputKind<Recording>::refusal(const Input&);
template <> std::string InputKind<Input>::refusal(const Input&);
template <> insar::Interferogram InputKind<insar::Interferogram>::take(const Input&, Context&);
template <> OnePicture InputKind<OnePicture>::take(const Input&, Context&);
template <> TwoPictures InputKind<TwoPictures>::take(const Input&, Context&);
template <> Recording InputKind<Recording>::take(const Input&, Context&);
template <> Input InputKind<Input>::take(const Input&, Context&);
// clang-format on

}  // namespace burstlens::inspections
