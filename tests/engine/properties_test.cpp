// What must hold for any input, tried on seeded random ones.
#include <QTest>
#include <random>

#include "app/demos/demos.h"
#include "app/demos/tops_demo.h"
#include "app/engine/context.h"
#include "app/engine/image_stages.h"
#include "app/engine/strips.h"
#include "app/inspections/esd/esd_inspection.h"
#include "app/inspections/wavelet/decomposition.h"
#include "app/session/open_data.h"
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
    void scramble(inspections::Parameters& parameters, const inspections::Parameter& parameter) {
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
        if (parameter.kind == inspections::TextKind::File)
            parameters.set(name, path("a \"b\"/ü,x=1.csv").toStdString());
        if (parameter.kind == inspections::TextKind::Region)
            parameters.set(name, "1.5,2 " + std::to_string(between(9, 999)) + ",40 7,80");
    }

    static Product productOf(const Tile& pixels) {
        const Field samples{.raster = std::make_shared<testing::MemorySource>(pixels)};
        return makeProduct("made", "simulation", {RadarChannel::of("1", samples, "CFloat32")}, {});
    }

private slots:
    void init() { random_.seed(1); }

    void stripsEqualTheWhole() {
        for (int round = 0; round < 12; ++round) {
            const PairTiles pair = makeSpeckle({.size = {between(1, 300), between(1, 300)}});
            const inspections::Input input =
                session::openData({productOf(pair.reference), productOf(pair.secondary)}, {}).input;
            for (const auto& [name, varied] :
                 {std::pair("coherence", "window"), {"blur", "radius"}, {"wavelet", "levels"}}) {
                const inspections::Inspection& inspection = *inspections::inspectionNamed(name);
                inspections::Parameters parameters = inspection.defaults();
                scramble(parameters, parameters.declaration(varied));
                Context small(testing::device(), between(1, 8) << 18);
                const RasterPtr raster = inspection.layer(input, parameters, "", small).colour.raster;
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
            Picture picture = Picture::of("", {.raster = std::make_shared<testing::MemorySource>(pixels)});
            picture.type = StoredType::UInt8;
            Context context(testing::device(), 16 << 20);
            const auto filter = round % 2 == 0 ? WaveletFilter::Lossless53 : WaveletFilter::Lossy97;
            const Picture back =
                inspections::Decomposition::of(picture, filter, between(1, 6), context).reconstruction();
            QVERIFY(testing::sameBits(testing::pixelsOf(mixed({back.bands[0].raster}, {})).view, pixels.view));
        }
    }

    void swappingThePairNegatesTheShift() {
        for (int round = 0; round < 4; ++round) {
            const demos::TopsDemoSettings made{
                .shiftLines = between(-30, 30) / 1000.0, .bursts = 2, .samples = 512, .seed = between(1, 99)};
            const inspections::Input input = session::openData({demos::topsDemo(made)}, {}).input;
            inspections::Parameters parameters = inspections::esdInspection().defaults();
            parameters.edit<inspections::EsdSettings>([this](inspections::EsdSettings& settings) {
                settings.selection.window = {between(3, 9), between(3, 21)};
            });
            Context context(testing::device(), 256 << 20);
            const auto measureShift = [&](const inspections::Input& pair) {
                const inspections::Result result = inspections::esdInspection().analyse(pair, parameters, context);
                return result.findings<inspections::EsdFindings>()->before.combined.shift.value();
            };
            const double shift = measureShift(input);
            VERIFY_NEAR(shift, made.shiftLines, 0.002);
            // The cache is kept, so a key that left out the order of the dates would show.
            const auto swapped = std::make_shared<insar::Stack>(*input.stack());
            std::swap(swapped->dates[0], swapped->dates[1]);
            VERIFY_NEAR(measureShift({.data = swapped}), -shift, 1e-6);
        }
    }

    void aWorkspaceRoundTrips() {
        for (int round = 0; round < 50; ++round) {
            session::Workspace saved{.files = {path("in/<a> 'b'.tif").toStdString()}};
            for (session::Variant* variant : {&saved.current, &saved.pinned.emplace()}) {
                for (auto& [inspection, parameters] : variant->edits.parameters) {
                    for (const inspections::Parameter& parameter : parameters.declared())
                        scramble(parameters, parameter);
                }
                variant->selection.bursts = {{between(1, 4), between(4, 9)}};
            }
            saved.view.visible = {between(0, 99) / 7.0, 1 / 3.0, 100, between(1, 99) * 0.1};
            saved.write(path("saved.burstlens").toStdString());
            const session::Workspace read =
                session::Workspace::read(path("saved.burstlens").toStdString(), demos::allDemos());
            QVERIFY(read.files == saved.files && read.view.visible == saved.view.visible);
            QVERIFY(read.current.edits.hasValuesOf(saved.current.edits) &&
                    read.pinned->edits.hasValuesOf(saved.pinned->edits));
            QVERIFY(read.pinned->selection.bursts == saved.pinned->selection.bursts);
        }
    }
};

REGISTER_SUITE("properties", PropertiesTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "properties_test.moc"
