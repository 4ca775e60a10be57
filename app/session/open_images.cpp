#include "app/session/open_images.h"

#include <fmt/format.h>

#include "app/io/readers.h"

namespace burstlens::session {
namespace {

/// What a name selects in a product: a channel, or a band or three, or all bands.
struct ChosenImage {
    const Product* product = nullptr;
    std::string name;  ///< As the selection stores it.
    std::string storedType;
    std::optional<RadarChannel> complex;  ///< An SLC, or the complex layer of a derived product.
    std::optional<Picture> picture;

    bool isSlc() const { return complex && !product->isDerived; }
    Picture asPicture() const {
        return picture ? *picture : Picture::of("amplitude", {complex->segments[0].open(), complex->grid});
    }
    /// The file, with the image where it holds several.
    std::string title() const {
        const bool isPart = product->list().size() > 1 && name != allBandsChoice;
        return isPart ? fmt::format("{} ({})", io::shortName(product->path), name) : io::shortName(product->path);
    }
};

ChosenImage fromChannel(const Product& product, const RadarChannel& channel) {
    return {.product = &product, .name = channel.name, .storedType = channel.storedType, .complex = channel};
}

const Band& findBand(const Product& product, const std::string& name) {
    const Band* band = product.image()->findBand(name);
    if (band == nullptr)
        throw FileError(product.path, fmt::format(R"(there is no image "{}"; the file holds {})", name,
                                                  describeArrays(product.list())));
    return *band;
}

ChosenImage chooseBands(const Product& product, const std::string& choice) {
    const Image& image = *product.image();
    const Band* named = choice.empty() ? &image.bands.at(0) : image.findBand(choice);
    const bool wantsAll =
        choice.empty() || (named != nullptr ? image.bands.size() == 1 : lowerCase(choice) == allBandsChoice);
    if (image.whole && wantsAll && product.acquisitions() == nullptr)
        return {.product = &product,
                .name = allBandsChoice,
                .storedType = image.bands[0].storedType,
                .picture = image.whole};

    std::vector<const Band*> bands{named};
    if (named == nullptr) {
        bands.clear();
        for (const std::string& name : splitAt(choice, ',')) bands.push_back(&findBand(product, name));
    }
    const Band& first = *bands[0];
    if (first.field.isComplex())
        return fromChannel(product, RadarChannel::of(first.name, first.field, first.storedType));
    try {
        return {.product = &product,
                .name = named != nullptr ? first.name : choice,
                .storedType = first.storedType,
                .picture = image.compose(bands)};
    } catch (const InvalidArgument& error) {
        throw FileError(product.path, error.what());
    }
}

/// Without a choice, it takes the first co-polarised channel, or else all bands, or else the first.
ChosenImage choose(const Product& product, const std::string& choice) {
    if (choice.empty() && product.needsChoice) throw ImageChoiceNeeded(product);
    if (choice.empty() && product.acquisitions() != nullptr)
        return fromChannel(product, product.acquisitions()->dates[0].defaultChannel());
    if (const RadarChannel* channel = product.findChannel(choice)) return fromChannel(product, *channel);
    return chooseBands(product, choice);
}

/// The channel of a later date in the same file that goes with the reference. Null if there is none.
const RadarChannel* findCoregisteredDate(const Product& product, const RadarChannel& reference) {
    if (product.acquisitions() == nullptr) return nullptr;
    for (const Acquisition& date : std::span(product.acquisitions()->dates).subspan(1)) {
        for (const RadarChannel& channel : date.channels) {
            if (channel.polarisation == reference.polarisation && channel.name != reference.name) return &channel;
        }
    }
    return nullptr;
}

std::optional<ChosenImage> chooseSecondary(const OpenData& data, const ChosenImage& reference) {
    const Product& second = data.products.back();
    if (!data.selection.secondaryImage.empty()) return choose(second, data.selection.secondaryImage);
    if (const RadarChannel* later = reference.complex ? findCoregisteredDate(second, *reference.complex) : nullptr)
        return fromChannel(second, *later);
    if (data.products.size() == 1) return std::nullopt;

    // The same image of the other file, so that choosing HV does not pair it with HH.
    const std::vector<Listing> own = reference.product->list();
    const std::vector<Listing> other = second.list();
    const bool hasSameBands = own.size() == other.size() && own.back().name == other.back().name && own.size() > 1;
    const bool hasSame = reference.complex ? std::ranges::count(other, reference.name, &Listing::name) > 0
                                           : hasSameBands && reference.name != allBandsChoice;
    return choose(second, hasSame ? reference.name : "");
}

std::string describeBands(const Picture& picture) {
    return fmt::format("{} {}{}", picture.bands.size(), picture.bands.size() == 1 ? "band" : "bands",
                       picture.alpha ? " and alpha" : "");
}

void addToCard(const char* role, const ChosenImage& image, OpenData& data) {
    std::vector<std::string> parts{image.title(), image.product->format, image.storedType};
    if (image.picture) parts.push_back(describeBands(*image.picture));
    data.card.push_back({role, joined(parts)});
    if (!image.complex) return;
    for (const std::string& warning : image.complex->warnings) {
        const std::string text = fmt::format("{}: {}.", io::shortName(image.product->path), warning);
        if (std::ranges::count(data.warnings, text) == 0) data.warnings.push_back(text);
    }
}

/// Says why an image is no SLC.
std::string whyNoSlc(const ChosenImage& image) {
    const Product& product = *image.product;
    if (image.complex)
        return fmt::format(
            "{}: this is a {} product, whose complex layer is an interferogram. Coherence and ESD need two SLCs",
            product.path, product.format);
    return fmt::format(
        "{}: {}this image holds no phase (its samples are {}). Coherence and ESD need complex samples, such as those "
        "of an SLC",
        product.path, product.isDerived ? "this is a " + product.format + " product, and " : "", image.storedType);
}

void openPictures(const ChosenImage& reference, const std::optional<ChosenImage>& secondary, OpenData& data) {
    inspections::Pictures pictures{.all = {reference.asPicture()}};
    if (reference.complex) pictures.firstComplex = insar::stackCoregistered({&*reference.complex});
    if (reference.picture) pictures.firstFile = std::make_shared<const Image>(*reference.product->image());
    if (secondary) {
        pictures.all.push_back(secondary->asPicture());
        pictures.all[1].onScene = false;
    }
    data.input.data = pictures;
}

void openPair(const ChosenImage& reference, const ChosenImage& secondary, OpenData& data) {
    const RadarChannel& first = *reference.complex;
    const RadarChannel& second = *secondary.complex;
    if (first.layout.size != second.layout.size) {
        throw Error(
            fmt::format("{} is {} and {} is {} (lines x samples). A pair must have the same size: coregister the "
                        "secondary to the reference first",
                        reference.product->path, sizeText(first.layout.size), secondary.product->path,
                        sizeText(second.layout.size)));
    }
    data.input.data = insar::stackCoregistered({&first, &second});
    if (first.grid.map() != nullptr && second.grid.map() != nullptr &&
        first.grid.map()->transform != second.grid.map()->transform)
        data.warnings.emplace_back(
            "The two images have different map grids. They are compared pixel by pixel all the same.");
}

}  // namespace

void openImages(OpenData& data) {
    const ChosenImage reference = choose(data.products.front(), data.selection.image);
    const std::optional<ChosenImage> secondary = chooseSecondary(data, reference);
    const bool holdsSeveral = reference.product->list().size() > 1;
    data.selection.image = holdsSeveral ? reference.name : "";
    data.title = reference.title();
    data.storedType = reference.storedType;
    addToCard(secondary && reference.complex ? "Reference" : "Image", reference, data);
    if (secondary) {
        data.selection.secondaryImage =
            secondary->product->list().size() > 1 || data.products.size() == 1 ? secondary->name : "";
        data.title += " and " + secondary->title();
        addToCard(reference.complex ? "Secondary" : "Second image", *secondary, data);
    }

    if (secondary && reference.isSlc() && secondary->isSlc()) {
        openPair(reference, *secondary, data);
        return;
    }
    if (reference.complex && !secondary) {
        data.input.data = insar::stackCoregistered({&*reference.complex});
    } else {
        openPictures(reference, secondary, data);
    }
    if (reference.isSlc() && !secondary) {
        data.input.whyNoPair =
            fmt::format("{}: this is one image. Coherence and ESD need a second, coregistered one{}", data.input.path,
                        holdsSeveral ? ", from another file or chosen as the secondary image" : "");
    } else {
        data.input.whyNoPair = whyNoSlc(reference.isSlc() ? *secondary : reference);
    }
}

}  // namespace burstlens::session
