// What must hold for any input, tried on seeded random ones.
#include <QTest>
#include <random>

#include "app/demos/demos.h"
#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/strips.h"
#include "app/inspections/json.h"
#include "app/inspections/wavelet/decomposition.h"
#include "app/session/workspace.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/memory_source.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

class PropertiesTest : public testing::Suite {
    Q_OBJECT

    std::mt19937 random_;

    int between(int least, int most) { return least + static_cast<int>(random_() % (most - least + 1)); }

    /// Any value that the parameter takes.
    void scramble(Parameters& parameters, const Parameter& parameter) {
        const auto side = [&] {
            return between(static_cast<int>(parameter.minimum), static_cast<int>(parameter.maximum));
        };
        const double number = parameter.minimum + (parameter.maximum - parameter.minimum) * between(0, 99991) / 99991;
        const std::string& name = parameter.name;
        if (std::holds_alternative<bool>(parameter.initial)) parameters.set(name, between(0, 1) == 1);
        if (std::holds_alternative<double>(parameter.initial))
            parameters.set(name, parameter.decimals == 0 ? std::round(number) : number);
        if (std::holds_alternative<Size>(parameter.initial)) parameters.set(name, Size{side(), side()});
        if (!parameter.choices.empty()) parameters.set(name, parameter.choices[random_() % parameter.choices.size()]);
        if (parameter.kind == TextKind::File) parameters.set(name, path("a \"b\"/ü,x=1.csv").toStdString());
        if (parameter.kind == TextKind::Region)
            parameters.set(name, "1.5,2 " + std::to_string(between(9, 999)) + ",40 7,80");
    }

    static Dataset datasetOf(const Tile& pixels) {
        return {.path = "made",
                .format = "simulation",
                .images = {{"1", {}, std::make_shared<testing::MemorySource>(pixels), "CFloat32"}}};
    }

private slots:
    void init() { random_.seed(1); }

    void stripsEqualTheWhole() {
        for (int round = 0; round < 12; ++round) {
            const PairTiles pair = makeSpeckle({.size = {between(1, 300), between(1, 300)}});
            const Scene scene = makeScene({datasetOf(pair.reference), datasetOf(pair.secondary)}, {});
            for (const auto& [name, varied] :
                 {std::pair("coherence", "window"), {"blur", "radius"}, {"wavelet", "levels"}}) {
                const Inspection& inspection = *inspectionNamed(name);
                Parameters parameters = inspection.defaults();
                scramble(parameters, parameters.declaration(varied));
                Context small(testing::device(), between(1, 8) << 18);
                const RasterPtr raster = inspection.layer(scene, parameters, "", small).colour.raster;
                const Tile whole = testing::pixelsOf(raster);
                forEachStrip({raster}, raster->bounds(), small, "", [&](Region, const std::vector<Tile>& tiles) {
                    QVERIFY(testing::sameBits(download(tiles[0].view, small.stream()).view, whole.view));
                });
            }
        }
    }

    void theInverseUndoesTheTransform() {
        for (int round = 0; round < 30; ++round) {
            const Tile pixels = testing::makeTile<float>({0, 0, between(1, 200), between(1, 200)},
                                                         [&](int, int) { return static_cast<float>(between(0, 255)); });
            Picture picture = Picture::of("", std::make_shared<testing::MemorySource>(pixels));
            picture.type = StoredType::UInt8;
            Context context(testing::device(), 16 << 20);
            const auto filter = round % 2 == 0 ? WaveletFilter::Lossless53 : WaveletFilter::Lossy97;
            const Picture back = Decomposition::of(picture, filter, between(1, 6), context).reconstruction();
            QVERIFY(testing::sameBits(testing::pixelsOf(mixed({back.bands[0].raster}, {})).view, pixels.view));
        }
    }

    void swappingThePairNegatesTheShift() {
        const Demo& demo = demoNamed("tops");
        const Inspection& esd = *inspectionNamed("esd");
        for (int round = 0; round < 4; ++round) {
            Parameters made = demo.defaults;
            for (const auto& [name, value] : {std::pair("shift", between(-30, 30) / 1000.0),
                                              {"bursts", 2},
                                              {"samples", 512},
                                              {"seed", between(1, 99)}})
                made.set(name, value);
            Scene scene = makeScene(demo.make(made), {});
            Parameters parameters = esd.defaults();
            parameters.set("window", Size{between(3, 9), between(3, 21)});
            Context context(testing::device(), 256 << 20);
            const double shift = esd.analyse(scene, parameters, context).summary->at("shift_lines");
            VERIFY_NEAR(shift, made.number("shift"), 0.002);
            for (BurstPair& burst : scene.pair->bursts) {
                burst.secondary = [first = std::exchange(burst.reference, burst.secondary(0))](double) {
                    return first;
                };
            }
            context.forget();
            VERIFY_NEAR(esd.analyse(scene, parameters, context).summary->at("shift_lines").get<double>(), -shift, 1e-6);
        }
    }

    void aWorkspaceRoundTrips() {
        for (int round = 0; round < 50; ++round) {
            Workspace saved{.files = {path("in/<a> 'b'.tif").toStdString()}};
            for (Variant* variant : {&saved.current, &saved.pinned.emplace()}) {
                for (auto& [name, parameters] : variant->settings.parameters) {
                    for (const Parameter& parameter : parameters.declared()) scramble(parameters, parameter);
                }
                variant->selection.bursts = {between(1, 4), between(4, 9)};
            }
            saved.view.visible = {between(0, 99) / 7.0, 1 / 3.0, 100, between(1, 99) * 0.1};
            saved.write(path("saved.burstlens").toStdString());
            const Workspace read = Workspace::read(path("saved.burstlens").toStdString());
            QVERIFY(read.files == saved.files && read.view.visible == saved.view.visible);
            QVERIFY(read.current.settings.hasValuesOf(saved.current.settings) &&
                    read.pinned->settings.hasValuesOf(saved.pinned->settings));
            QVERIFY(read.pinned->selection.bursts == saved.pinned->selection.bursts);
        }
    }
};

REGISTER_SUITE("properties", PropertiesTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "properties_test.moc"
