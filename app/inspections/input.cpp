#include "app/inspections/input.h"

#include <fmt/format.h>
#include <algorithm>
#include "app/engine/mosaic.h"
#include "app/inspections/layer_values.h"
#include "app/inspections/pair_layers.h"

namespace burstlens::inspections {

Input Input::of(const Field& field, std::string path) {
    if (!field.isComplex()) return of(Picture::of("value", field), std::move(path));
    return {.path = path, .data = insar::stackAlone(field), .whyNoPair = path + ": this is one image"};
}

Input Input::of(Picture picture, std::string path) {
    return {.path = path, .data = Pictures{.all = {std::move(picture)}}, .whyNoPair = path + ": this is one image"};
}

const insar::Stack* Input::stack() const {
    if (realImages() != nullptr) return realImages()->firstComplex.get();
    const auto* held = std::get_if<insar::StackPtr>(&data);
    return held != nullptr ? held->get() : nullptr;
}

std::optional<insar::Interferogram> Input::pair() const {
    if (stack() == nullptr || stack()->dates.size() < 2) return std::nullopt;
    return stack()->pair(chosen[0], chosen[1]);
}

double Input::wavelength(double otherwise) const {
    if (phase && phase->wavelength > 0) return phase->wavelength;
    return stack() != nullptr && stack()->viewing ? stack()->viewing->wavelength : otherwise;
}

std::size_t Input::dateCount() const {
    if (network) return network->dates.size();
    return stack() != nullptr ? stack()->dates.size() : 0;
}

std::optional<Instant> Input::timeOf(insar::DateIndex date) const {
    return network ? network->dates.at(date) : stack()->dates.at(date).time;
}

std::string Input::nameOf(insar::DateIndex date) const {
    if (const std::optional<Instant> time = timeOf(date)) return isoDayText(*time);
    const std::string& name = stack()->dates[date].name;
    return name.empty() ? fmt::format("date {}", date + 1) : name;
}

Field Input::first() const {
    if (stack() != nullptr) return stack()->slc(chosen[0]);
    if (recording() != nullptr)
        return {.raster = recording()->lines(OfdmFormat{lteFftSizes[0]}.subframeSamples()),
                .quantity = Quantity::Amplitude};
    const Picture& picture = realImages()->all.at(0);
    return {.raster = picture.bands.at(0).raster, .grid = picture.grid, .unit = picture.unit};
}

Input Input::cropped(Region region) const {
    Input part = *this;
    if (phase) part.phase = std::make_shared<const PhaseProduct>(phase->cropped(region));
    if (network) part.network = std::make_shared<const insar::PhaseNetwork>(network->cropped(region));
    if (wholeSecondary)
        part.wholeSecondary = {crop(wholeSecondary->raster, region), wholeSecondary->grid.cropped(region)};
    if (auto* whole = std::get_if<insar::StackPtr>(&part.data)) *whole = (*whole)->cropped(region);
    if (auto* pictures = std::get_if<Pictures>(&part.data)) {
        Picture& picture = pictures->all.at(0);
        picture = picture.changed([region](const RasterPtr& band, std::size_t) { return crop(band, region); });
        if (picture.alpha) picture.alpha = crop(picture.alpha, region);
        picture.grid = picture.grid.cropped(region);
        pictures->firstFile = nullptr;
        if (pictures->firstComplex) pictures->firstComplex = pictures->firstComplex->cropped(region);
    }
    return part;
}

std::size_t Input::imageCount() const {
    if (realImages() != nullptr) return realImages()->all.size();
    return std::min(dateCount(), chosen.size());
}

Picture Input::picture(std::size_t index) const {
    if (realImages() != nullptr) return realImages()->all.at(index);
    if (index == 0) return Picture::of("amplitude", first());
    Picture second = Picture::of("amplitude", wholeSecondary ? *wholeSecondary : stack()->slc(chosen.at(index)));
    second.onScene = !wholeSecondary;
    return second;
}

std::vector<Layer> Input::plainLayers() const {
    const Field samples = first();
    if (samples.isComplex())
        return {amplitudeLayer("amplitude", "Amplitude", samples), phaseLayer("phase", "Phase", samples)};
    return {picture(0).layer("value", realImages()->isAmplitude ? "Amplitude" : "Value")};
}

template <>
std::string InputKind<insar::Interferogram>::refusal(const Input& input) {
    return input.pair() ? "" : input.whyNoPair;
}

template <>
insar::Interferogram InputKind<insar::Interferogram>::take(const Input& input, Context&) {
    return input.pair().value();
}

template <>
std::string InputKind<OnePicture>::refusal(const Input& input) {
    return input.imageCount() == 0 ? input.whyNoPair : "";
}

template <>
OnePicture InputKind<OnePicture>::take(const Input& input, Context& context) {
    OnePicture one{.picture = input.picture(0), .path = input.path};
    if (input.realImages() != nullptr) one.file = input.realImages()->firstFile;
    if (one.picture.bitsUnknown) one.picture.range = fullRangeOf(one.picture, context);
    return one;
}

template <>
std::string InputKind<TwoPictures>::refusal(const Input& input) {
    if (input.imageCount() == 1) return input.path + ": this is one image, and matching needs a second";
    return InputKind<OnePicture>::refusal(input);
}

template <>
TwoPictures InputKind<TwoPictures>::take(const Input& input, Context&) {
    return {input.picture(0), input.picture(1)};
}

template <>
std::string InputKind<Recording>::refusal(const Input& input) {
    if (input.recording() != nullptr) return {};
    return input.path + ": this is an image. OFDM needs a radio recording: SigMF, WAV or a raw IQ file";
}

template <>
Recording InputKind<Recording>::take(const Input& input, Context&) {
    return *input.recording();
}

template <>
std::string InputKind<Input>::refusal(const Input&) {
    return {};
}

template <>
Input InputKind<Input>::take(const Input& input, Context&) {
    return input;
}

}  // namespace burstlens::inspections
