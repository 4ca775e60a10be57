#include "app/session/open_images.h"

#include <fmt/format.h>
#include <set>

#include "app/io/phase/phase_names.h"
#include "app/io/readers.h"
#include "app/session/open_coregistered.h"
#include "app/session/open_phases.h"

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
        if (complex && complex->layout.hasBursts())
            return Picture::of("amplitude", insar::stackCoregistered({&*complex})->slc(0));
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
    const bool holdsOneDate = product.acquisitions() == nullptr || product.acquisitions()->dates.size() == 1;
    const bool isOneOfUnlike = product.acquisitions() != nullptr || !product.image()->whole;
    if (choice.empty() && !product.phases.empty() && holdsOneDate && isOneOfUnlike)
        return choose(product, product.phases[0].band);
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
    for (std::size_t index = 0; index < pictures.all.size(); ++index) {
        const ChosenImage& image = index == 0 ? reference : secondary.value();
        if (image.picture)
            markWrappedBands(*image.product, findPhase(*image.product, image.name, data.selection.holds),
                             pictures.all[index]);
    }
    data.input.data = pictures;
}

void openPair(const ChosenImage& reference, const ChosenImage& secondary, OpenData& data) {
    const RadarChannel& first = *reference.complex;
    const RadarChannel& second = *secondary.complex;
    if (reference.product == secondary.product && reference.product->findChannel(first.name) != nullptr &&
        reference.product->findChannel(second.name) != nullptr && first.layout.size == second.layout.size) {
        stackDates({dateOfChannel(*reference.product, *reference.product->findChannel(first.name)),
                    dateOfChannel(*reference.product, *reference.product->findChannel(second.name))},
                   data);
        return;
    }
    if (data.selection.holds) data.warnings.emplace_back("--holds has no effect on a pair of complex images.");
    stackTwoImages(first, second, data);
    if (first.grid.map() != nullptr && second.grid.map() != nullptr &&
        first.grid.map()->transform != second.grid.map()->transform)
        data.warnings.emplace_back(
            "The two images have different map grids. They are compared pixel by pixel all the same.");
}

/// A file that is given twice is used once.
std::vector<CoregisteredDate> datesOfFiles(const ChosenImage& reference, OpenData& data) {
    std::vector<CoregisteredDate> dates;
    std::set<std::filesystem::path> seen;
    for (const Product& product : data.products) {
        const std::string name = io::shortName(product.path);
        if (!seen.insert(std::filesystem::weakly_canonical(product.path)).second) {
            data.warnings.push_back(name + " is given twice, and used once.");
            continue;
        }
        const ChosenImage image =
            choose(product, product.findChannel(reference.name) != nullptr ? reference.name : data.selection.image);
        if (!image.isSlc()) throw Error(whyNoSlc(image));
        if (const Size size = image.complex.value().layout.size; size != reference.complex.value().layout.size)
            throw FileError(product.path,
                            fmt::format("it is {}, and {} is {}. The dates of a stack must be coregistered",
                                        sizeText(size), data.input.path, sizeText(reference.complex->layout.size)));
        const std::vector<Instant> days = io::daysInName(name);
        dates.push_back(
            {.channel = *image.complex, .time = days.empty() ? std::nullopt : std::optional(days[0]), .name = name});
    }
    // Names that do not tell the days apart say nothing of them.
    std::set<std::optional<Instant>> days;
    for (const CoregisteredDate& date : dates) days.insert(date.time);
    if (days.size() < dates.size() || days.contains(std::nullopt)) {
        for (CoregisteredDate& date : dates) date.time.reset();
    }
    std::ranges::stable_sort(dates, {}, &CoregisteredDate::time);
    return dates;
}

/// The dates of three files or more, or of one that holds as many. None where the data is a pair or one image.
std::vector<CoregisteredDate> findManyDates(const ChosenImage& reference, OpenData& data) {
    if (data.products.size() > 2 && !reference.isSlc())
        throw FileError(data.products[2].path,
                        "a pair has two files, and this is a third. A stack needs complex images, or "
                        "unwrapped interferograms; if their names do not say so, give --holds unwrapped");
    if (data.products.size() > 2) return datesOfFiles(reference, data);
    const RadarChannel* channel = reference.product->findChannel(reference.name);
    if (data.products.size() == 2 || channel == nullptr || !data.selection.secondaryImage.empty()) return {};
    const std::vector<CoregisteredDate> dates = datesLike(*reference.product, *channel);
    return dates.size() > 2 ? dates : std::vector<CoregisteredDate>();
}

void openManyDates(const ChosenImage& reference, const std::vector<CoregisteredDate>& dates, OpenData& data) {
    stackDates(dates, data);
    data.title = data.products.size() == 1 ? io::shortName(data.input.path) : fmt::format("{} dates", dates.size());
    data.input.whyNoPair = data.input.path + ": this is one date, and a stack needs more";
    addToCard("First image", reference, data);
    if (data.products.size() > 1 && !data.selection.secondaryImage.empty())
        data.warnings.emplace_back("--secondary-image has no effect on a stack. Choose its dates with --pair.");
}

void openLoneOrTwo(const ChosenImage& reference, OpenData& data) {
    const std::optional<ChosenImage> secondary = chooseSecondary(data, reference);
    const bool holdsSeveral = reference.product->list().size() > 1;
    data.title = reference.title();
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
    if (const auto phase =
            secondary ? std::nullopt : findPhase(*reference.product, reference.name, data.selection.holds))
        data.input.phase = std::make_shared<const PhaseProduct>(*phase);
    if (data.input.phase && reference.isSlc()) {
        data.input.whyNoPair = data.input.path + ": this is a finished interferogram. Coherence and ESD need two SLCs";
    } else if (reference.isSlc() && !secondary) {
        data.input.whyNoPair =
            fmt::format("{}: this is one image. Coherence and ESD need a second, coregistered one{}", data.input.path,
                        holdsSeveral ? ", from another file or chosen as the secondary image" : "");
    } else {
        data.input.whyNoPair = whyNoSlc(reference.isSlc() ? *secondary : reference);
    }
}

}  // namespace

void openImages(OpenData& data) {
    const Product& first = data.products[0];
    if (data.products.size() > 2 && (data.selection.holds || findPhase(first, data.selection.image, std::nullopt)))
        return openNetwork(data);
    const ChosenImage reference = choose(first, data.selection.image);
    const std::vector<CoregisteredDate> dates = findManyDates(reference, data);
    dates.empty() ? openLoneOrTwo(reference, data) : openManyDates(reference, dates, data);
    data.selection.image = first.list().size() > 1 ? reference.name : "";
    data.storedType = reference.storedType;
    if (first.acquisitions() != nullptr) std::ranges::copy(first.acquisitions()->facts, std::back_inserter(data.card));
}

}  // namespace burstlens::session
