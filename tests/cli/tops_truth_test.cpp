// The shift, the phase and the position on the map, against a simulator that shares no code with the product.
#include <QtMath>

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"
#include "tests/support/tops_simulator.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;
using testing::SimulatedPair;
using testing::SimulatedScene;
using testing::SimulatedTarget;
using testing::StoredRaster;

class TopsTruthTest : public testing::Suite {
    Q_OBJECT

    enum Band { CoherenceBand, PhaseBand, AmplitudeBand };

    const SimulatedScene ascending_{.shiftLines = 0.004, .motionMetres = 0.005};
    /// Its annotation is 600 m too low, so only a DEM gives the right phase and place.
    const SimulatedScene descending_{
        .ascending = false, .groundHeight = 850, .annotatedHeight = 250, .shiftLines = -0.02, .motionMetres = -0.008};
    SimulatedPair ascendingPair_;
    SimulatedPair descendingPair_;

    struct Case {
        SimulatedScene scene;
        SimulatedPair pair;
        QStringList arguments;

        /// Of reference · conj(secondary), once the phase of the ground's shape is removed.
        double phase() const { return -4 * M_PI * scene.motionMetres / pair.wavelength; }
    };

    static void addBothPasses() {
        QTest::addColumn<bool>("ascending");
        QTest::newRow("ascending") << true;
        QTest::newRow("descending, on a DEM") << false;
    }

    Case currentCase() const {
        QFETCH(const bool, ascending);
        if (ascending) return {ascending_, ascendingPair_, {ascendingPair_.reference, ascendingPair_.secondary}};
        return {descending_,
                descendingPair_,
                {descendingPair_.reference, descendingPair_.secondary, "--dem", path("dem.tif")}};
    }

    /// Level ground for a degree around a place, in heights above the ellipsoid.
    void writeLevelDem(SimulatedTarget centre, double height) const {
        const Tile posts =
            testing::makeTile<float>({0, 0, 100, 100}, [&](int, int) { return static_cast<float>(height); });
        testing::writeRaster(
            path("dem.tif"), posts.view,
            {.transform = {{centre.longitude - 1, 0.02, 0, centre.latitude + 1, 0, -0.02}}, .crs = "EPSG:4979"});
    }

    /// In the map's pixels, with whole numbers at their centres.
    static QPointF placeOnMap(const StoredRaster& map, SimulatedTarget target) {
        return {(target.longitude - map.transform[0]) / map.transform[1] - 0.5,
                (target.latitude - map.transform[3]) / map.transform[5] - 0.5};
    }

    static Region pixelsAround(QPointF place, int reach) {
        return Region{place.toPoint().y(), place.toPoint().x(), 1, 1}.grown({reach, reach});
    }

    static QPointF centreOfPower(const StoredRaster& map, Region region) {
        QPointF moment;
        double total = 0;
        testing::forPixels(region, [&](int line, int sample) {
            const double power = std::pow(map.at(AmplitudeBand, line, sample), 2);
            moment += power * QPointF(sample, line);
            total += power;
        });
        return moment / total;
    }

private slots:
    void initTestCase() {
        ascendingPair_ = testing::simulateTopsPair(ascending_, path("ascending"));
        descendingPair_ = testing::simulateTopsPair(descending_, path("descending"));
        writeLevelDem(descendingPair_.targets.at(15), descending_.groundHeight);
    }

    void esdFindsTheShift_data() { addBothPasses(); }
    void esdFindsTheShift() {
        const Case given = currentCase();
        const Outcome esd = run(QStringList{"esd", "--apply-esd"} + given.arguments);
        VERIFY_NEAR(esd.number("shift_lines"), given.scene.shiftLines, 0.0003);
        VERIFY_NEAR(esd.number("residual_lines"), 0, 0.0003);
    }

    void thePhaseIsTheMotionAlone_data() { addBothPasses(); }
    void thePhaseIsTheMotionAlone() {
        const Case given = currentCase();
        QCOMPARE(run(QStringList{"coherence", "--apply-esd", "-o", path("radar.tif")} + given.arguments).code, 0);
        const StoredRaster radar = testing::readRaster(path("radar.tif"));
        // An error of shift would show along the lines, and an error of the flat-earth phase across them.
        constexpr Size patch{100, 70};
        for (int line = 30; line + patch.lines < radar.size().lines; line += patch.lines) {
            for (const int sample : {10, 80}) {
                const Region region{line, sample, patch.lines, patch.samples};
                VERIFY_NEAR(radar.meanPhase(PhaseBand, region), given.phase(), 0.05);
                VERIFY_NEAR(radar.mean(CoherenceBand, region), given.scene.coherence, 0.04);
            }
        }
    }

    void targetsLieAtTheirPlacesOnTheMap_data() { addBothPasses(); }
    void targetsLieAtTheirPlacesOnTheMap() {
        const Case given = currentCase();
        QCOMPARE(
            run(QStringList{"coherence", "--apply-esd", "--geocode", "-o", path("map.tif")} + given.arguments).code, 0);
        const StoredRaster map = testing::readRaster(path("map.tif"));
        QPointF meanError;
        for (const SimulatedTarget& target : given.pair.targets) {
            const QPointF expected = placeOnMap(map, target);
            const QPointF error = centreOfPower(map, pixelsAround(expected, 3)) - expected;
            // A map pixel is 14 m, as a line is. It takes whole lines, which moves a target by up to half of one.
            VERIFY_NEAR(error.x(), 0, 0.25);
            VERIFY_NEAR(error.y(), 0, 0.55);
            meanError += error / static_cast<double>(given.pair.targets.size());
            QVERIFY(map.mean(AmplitudeBand, pixelsAround(expected, 0)) > 2000);
            VERIFY_NEAR(map.meanPhase(PhaseBand, pixelsAround(expected, 5)), given.phase(), 0.1);
        }
        VERIFY_NEAR(meanError.x(), 0, 0.05);
        VERIFY_NEAR(meanError.y(), 0, 0.1);
    }
};

REGISTER_SUITE("tops_truth", TopsTruthTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "tops_truth_test.moc"
