#include "app/inspections/interferogram/interferogram_inspection.h"

#include <fmt/format.h>

#include <numbers>

#include "app/engine/measures.h"
#include "app/engine/stage.h"
#include "app/engine/strips.h"
#include "app/geometry/scene_geometry.h"
#include "app/insar/relief.h"
#include "app/inspections/interferogram/cell_counts.h"
#include "app/inspections/interferogram/findings.h"
#include "app/inspections/interferogram/motion_profile.h"
#include "app/inspections/interferogram/settings.h"
#include "app/inspections/pair_layers.h"
#include "app/inspections/raster_export.h"
#include "app/inspections/typed_inspection.h"
#include "gpu/fourier/fft.h"

namespace burstlens::inspections {
namespace {

/// Level ground then keeps three quarters of its colour's brightness.
constexpr Range reliefBrightness{-1.8F, 0.6F};

LayerChannel backdropOf(const InterferogramCells& cells, Backdrop backdrop) {
    if (backdrop == Backdrop::Amplitude) return {cells.part(LookPart::ReferenceAmplitude), Quantity::Decibels};
    if (backdrop == Backdrop::Relief)
        return {insar::shadedRelief(cells.grid(), cells.size()), Quantity::Value, reliefBrightness};
    return {};
}

Layer displacementLayer(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference) {
    if (cells.unwrapped) return motionLayer({unwrappedDisplacement(cells, reference)});
    const auto perRadian = static_cast<float>(std::abs(cells.centimetresPerRadian.value()));
    const float half = perRadian * std::numbers::pi_v<float>;
    return {.id = "displacement",
            .title = "Displacement, wrapped",
            .unit = "cm",
            .colourMap = ColourMap::Twilight,
            .colour = {displacementPhasors(cells, reference), Quantity::Phase, Range{-half, half}, perRadian},
            .measurand = {.id = "displacement", .name = "Towards the satellite", .isCyclic = true, .period = 2 * half}};
}

/// What was bright only before is red, and what is bright only after is cyan.
Layer datesLayer(const InterferogramCells& cells) {
    const RasterPtr reference = cells.part(LookPart::ReferenceAmplitude);
    const RasterPtr secondary = cells.part(LookPart::SecondaryAmplitude);
    const auto complete = [=](Layer& layer, Context& later) {
        const auto histogram =
            histogramOf(quantityOf(reference, Quantity::Decibels), {-100, 150}, 2500, later, "Amplitudes");
        const auto low = static_cast<float>(histogram->quantile(0.02).value_or(0));
        layer.colour.range = layer.green.range = layer.blue.range =
            Range{low - 5, static_cast<float>(histogram->quantile(0.99).value_or(0)) + 3};
    };
    return {.id = "dates",
            .title = "Reference in red, secondary in cyan",
            .unit = "dB",
            .colour = {reference, Quantity::Decibels},
            .green = {secondary, Quantity::Decibels},
            .blue = {secondary, Quantity::Decibels},
            .complete = complete};
}

std::vector<Layer> amplitudeLayers(const InterferogramCells& cells) {
    std::vector<Layer> layers(1);
    Layer& change = layers[0];
    change.id = "change";
    change.title = "Amplitude change";
    change.unit = "dB";
    change.colourMap = ColourMap::Coolwarm;
    change.colour = {cells.part(LookPart::Change), Quantity::Value, Range{-10, 10}};
    change.measurand = {.id = "amplitude-change", .name = "Change"};
    layers.push_back(datesLayer(cells));
    layers.push_back(amplitudeLayer("amplitude", "Reference amplitude", {cells.part(LookPart::ReferenceAmplitude)}));
    return layers;
}

/// The layers that the coherence masks, the default first.
std::vector<Layer> phaseLayers(const InterferogramCells& cells, const std::optional<ReferencePhase>& reference) {
    if (!cells.hasPhase) return {displacementLayer(cells, reference)};
    std::vector<Layer> layers{phaseLayer("filtered", cells.unwrapped ? "Fringes" : "Filtered phase", {cells.filtered})};
    if (!cells.unwrapped)
        layers.push_back(
            phaseLayer("phase", cells.product ? "Phase as stored" : "Unfiltered phase", {cells.unfiltered}));
    if (cells.centimetresPerRadian) {
        for (Layer& layer : layers)
            layer.measurand.note =
                fmt::format("1 fringe = {:.1f} cm", 2 * std::numbers::pi * std::abs(*cells.centimetresPerRadian));
    }
    if (cells.unwrapped) layers.insert(layers.begin(), unwrappedLayer({cells.unwrapped}));
    if (cells.centimetresPerRadian)
        layers.insert(cells.unwrapped ? layers.begin() : layers.end(), displacementLayer(cells, reference));
    return layers;
}

/// What lets an export be opened again with its sign and its wavelength.
std::vector<Fact> notesOnPair(const Input& input, const InterferogramCells& cells, double wavelength) {
    std::vector<Fact> notes;
    if (wavelength > 0) notes.push_back({wavelengthItem, exactText(wavelength)});
    for (std::size_t role = 0; role < dateItems.size(); ++role) {
        std::optional<Instant> time = cells.product ? std::nullopt : input.timeOf(input.chosen.at(role));
        if (cells.product && cells.product->dates) time = cells.product->dates->at(role);
        if (time) notes.push_back({dateItems.at(role), isoDayText(*time)});
    }
    return notes;
}

void findOfProduct(const InterferogramCells& cells, Context& context, InterferogramFindings& findings) {
    const Field& values = cells.product.value().values;
    findings.product = cells.product;
    if (!values.isComplex()) findings.values = extremesOf(values.raster, context);
    if (cells.unwrapped && cells.centimetresPerRadian)
        findings.displacementCm = extremesOf(unwrappedDisplacement(cells, findings.reference), context);
}

void findOfPair(const insar::Interferogram& pair, const InterferogramSettings& settings, Context& context,
                InterferogramFindings& findings) {
    InterferogramFindings::Coherence& coherence = findings.coherence.value();
    coherence.effectiveLooks = measureSpeckle(pair, context).effectiveLooks(settings.looks);
    coherence.noise = noiseCoherence(*coherence.effectiveLooks);
    coherence.misregistration = findMisregistration(pair, context);
    const insar::Stack& stack = *pair.stack;
    findings.viewing = stack.viewing;
    findings.appliedOffset = stack.appliedOffset;
    if (const double baseline = pair.perpendicularBaseline().value_or(0); stack.viewing && baseline != 0)
        findings.heightOfAmbiguity = stack.viewing->heightOfAmbiguity(baseline);
    if (stack.isFlattenedElsewhere) findings.remains = InterferogramFindings::Remains::Nothing;
    if (const RadarGrid* radar = stack.grid.radar())
        findings.remains = radar->geometry->terrain() ? InterferogramFindings::Remains::Nothing
                                                      : InterferogramFindings::Remains::Topography;
}

class InterferogramInspection : public TypedInspection<Input, InterferogramSettings, InterferogramFindings> {
public:
    InterferogramInspection()
        : TypedInspection(
              {.name = "interferogram",
               .title = "Interferogram",
               .help = "Filtered fringes, displacement and amplitude change",
               .filesHelp = "The reference and the secondary, with all their slices, or one finished interferogram",
               .outputHelp = "A GeoTIFF whose first band is the filtered phase, or the unwrapped one",
               .outputExtensions = {".tif", ".tiff"},
               .followsLine = true},
              interferogramParameters()) {}

    std::string refusal(const Input& input) const override {
        if (input.pair() || input.phase) return {};
        const Pictures* pictures = input.realImages();
        if (pictures == nullptr || pictures->all.size() != 1 || pictures->isAmplitude) return input.whyNoPair;
        if (pictures->all[0].bands.size() == 1) return {};
        return input.path + ": it has several bands. Choose the one that holds the phase with --image";
    }

private:
    std::vector<Layer> makeLayers(const Input& input, const InterferogramSettings& settings,
                                  Context& context) const override {
        const InterferogramCells cells(input, settings, context);
        std::vector<Layer> layers =
            phaseLayers(cells, cells.centimetresPerRadian ? measureReference(cells, settings, context) : std::nullopt);
        const LayerChannel backdrop = cells.sums ? backdropOf(cells, settings.backdrop) : LayerChannel();
        for (Layer& layer : layers) {
            layer.brightness = backdrop;
            if (cells.coherence && settings.threshold > 0)
                layer.mask = {cells.coherence, Quantity::Value, Range{static_cast<float>(settings.threshold), 1}};
        }
        if (cells.coherence) layers.push_back(coherenceLayer("coherence", "Coherence", {cells.coherence}));
        if (cells.sums) std::ranges::copy(amplitudeLayers(cells), std::back_inserter(layers));
        for (Layer& layer : layers) {
            layer.looks = cells.looks;
            layer.covers = cells.scene;
            layer.grid = cells.sceneGrid;
        }
        return layers;
    }

    InterferogramFindings find(const Input& input, const InterferogramSettings& settings,
                               Context& context) const override {
        const InterferogramCells cells(input, settings, context);
        const auto counts = countCells(cells, context);
        InterferogramFindings findings{.size = cells.size(),
                                       .hasPhase = cells.hasPhase,
                                       .validCells = counts->valid,
                                       .residuesBefore = counts->residuesBefore,
                                       .residues = counts->residues,
                                       .reference = measureReference(cells, settings, context),
                                       .esd = cells.esd};
        if (cells.centimetresPerRadian && cells.hasPhase)
            findings.fringeCm = 2 * std::numbers::pi * std::abs(*cells.centimetresPerRadian);
        if (!input.line.empty()) findings.profile = profileMotion(cells, input.line, settings, context);
        if (cells.filtered != cells.unfiltered) findings.whyFftOnHost = whyNoDeviceFft(context.device());
        if (const std::optional<Histogram>& histogram = counts->coherence)
            findings.coherence = {.mean = histogram->mean,
                                  .keptShare = histogram->shareFrom(settings.threshold),
                                  .histogram = coherenceShares(*histogram)};
        if (const auto pair = input.pair()) {
            findOfPair(*pair, settings, context, findings);
        } else {
            findOfProduct(cells, context, findings);
        }
        return findings;
    }

    void writeFile(const Input& input, const InterferogramSettings& settings, const Output& output,
                   Context& context) const override {
        const InterferogramCells cells(input, settings, context);
        // The export passes over the cells anyway, so the findings get their counts from it.
        CellCounter counter(cells, context);
        RasterExport content{.observe = [&](const std::vector<Tile>& tiles) { counter.add(tiles[0].view.region); }};
        const auto add = [&](const char* name, const RasterPtr& raster, Quantity quantity, const char* unit) {
            content.bands.push_back({name, {raster, cells.grid(), quantity, unit}});
        };
        content.notes = notesOnPair(input, cells, input.wavelength(settings.wavelength));
        if (!cells.unwrapped) add("filtered", cells.filtered, Quantity::Phase, "rad");
        if (cells.unwrapped && cells.hasPhase) add("unwrapped", cells.unwrapped, Quantity::Value, "rad");
        if (cells.coherence) add("coherence", cells.coherence, Quantity::Value, "");
        if (cells.centimetresPerRadian) {
            const LayerChannel displacement =
                displacementLayer(cells, measureReference(cells, settings, context)).colour;
            add("displacement", displacement.raster, displacement.quantity, "cm");
            content.bands.back().scale = displacement.scale;
            content.notes.push_back({"displacement", fmt::format("{}wrapped; positive is towards the satellite",
                                                                 cells.unwrapped ? "un" : "")});
        }
        if (!cells.unwrapped) add("phase", cells.unfiltered, Quantity::Phase, "rad");
        if (cells.sums) add("change", cells.part(LookPart::Change), Quantity::Value, "dB");
        if (cells.esd) std::ranges::copy(cells.esd->notes(), std::back_inserter(content.notes));
        exportRasters(content, output, context);
        counter.finish();
    }
};

}  // namespace

const Inspection& interferogramInspection() {
    static const InterferogramInspection inspection;
    return inspection;
}

}  // namespace burstlens::inspections
