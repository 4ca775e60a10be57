// The real annotation against ISCE3 and s1reader. The tolerances are those of the reference file.
#include <QJsonArray>
#include <numbers>

#include "app/engine/mosaic.h"
#include "app/geometry/scene_geometry.h"
#include "app/insar/coregistration.h"
#include "app/insar/dates.h"
#include "app/io/gdal/map_sheet.h"
#include "app/io/readers.h"
#include "app/io/text/xml.h"
#include "gpu/bench/plain_formulas.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::dataPath;

class GeometryTest : public testing::Suite {
    Q_OBJECT

    const QJsonObject truth_ = testing::readJson(dataPath("s1/reference.json"));

    static insar::MatchedSwath open(const QStringList& products, const QJsonValue& swath, const QString& orbits = {}) {
        std::vector<Acquisition> acquisitions;
        for (const QString& product : products)
            acquisitions.push_back(*io::openProduct(dataPath("s1/" + product).toStdString()).satelliteDate());
        std::vector<insar::Date> dates = insar::sortIntoDates(acquisitions);
        if (!orbits.isEmpty()) insar::usePreciseOrbits(dates, orbits.toStdString());
        return insar::chooseSwath(insar::matchSwaths(dates), dates, swath.toString().toStdString(), "");
    }

    static GeoPoint pointOf(const QJsonValue& json, double height) {
        return {json["latitude"].toDouble(), json["longitude"].toDouble(), height};
    }
    static Position pixelOf(const QJsonValue& json) { return {json["line"].toDouble(), json["sample"].toDouble()}; }
    static QString named(const QStringList& products, const char* ending) { return products.filter(ending).value(0); }

    void addSwaths() const {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QJsonObject>("product");
        QTest::addColumn<QJsonObject>("swath");
        const QJsonObject products = truth_["products"].toObject();
        for (const QString& name : products.keys()) {
            for (const QJsonValue swath : products[name]["swaths"].toArray()) {
                QTest::newRow(qPrintable(name.right(9) + swath["name"].toString()))
                    << name << products[name].toObject() << swath.toObject();
            }
        }
    }

private slots:
    void burstsAndOverlaps_data() { addSwaths(); }
    void burstsAndOverlaps() {
        QFETCH(const QString, name);
        QFETCH(const QJsonObject, swath);
        const std::vector<Burst> bursts = open({name}, swath["name"]).bursts(0);
        const QJsonValue samples = swath["near_mid_far_samples"];
        QCOMPARE(bursts.size(), swath["bursts"].toInt());
        for (const QJsonValue expected : swath["burst_list"].toArray()) {
            const Burst& burst = bursts.at(expected["burst"].toInt() - 1);
            QCOMPARE(instantText(burst.start()), expected["azimuth_time"].toString().toStdString());
            QCOMPARE(QJsonArray({burst.validLines().first, burst.validLines().end - 1}),
                     expected["valid_lines"].toArray());
            for (int i = 0; i < 3; ++i)
                VERIFY_NEAR(burst.dopplerRate(samples[i].toDouble()) / expected["kt_hz_per_s"][i].toDouble(), 1, 0.001);
            const RampColumn ramp = burst.ramp().columns.at(samples[1].toInt() / DopplerRamp::step);
            for (int end = 0; end < 2; ++end) {
                VERIFY_NEAR((2 * ramp.a * end * (burst.size().lines - 1) + ramp.b) / burst.swath().lineInterval,
                            expected["doppler_first_last_line_hz"][end].toDouble(), 25);
            }
        }
        std::vector<std::size_t> all(bursts.size());
        std::iota(all.begin(), all.end(), 0);
        const SegmentLayout layout = placeSegments(layOut(bursts, all));
        QCOMPARE(layout.overlaps.size(), swath["overlaps"].toArray().size());
        for (const Overlap& overlap : layout.overlaps) {
            const QJsonValue expected = swath["overlaps"][static_cast<int>(overlap.earlier)];
            QCOMPARE(overlap.sceneLines.count(), expected["lines"].toInt());
            QCOMPARE(overlap.sceneLines.first - layout.segments[overlap.earlier].sceneLine,
                     expected["first_line_forward"].toInt());
            QCOMPARE(overlap.sceneLines.first - layout.segments[overlap.earlier + 1].sceneLine,
                     expected["first_line_backward"].toInt());
            for (int i = 0; i < 3; ++i)
                VERIFY_NEAR(overlap.separationHz.at(i / 2.0) / expected["spectral_separation_hz"][i].toDouble(), 1,
                            0.001);
        }
    }

    void infoNeedsOnlyTheAnnotation_data() { addSwaths(); }
    void infoNeedsOnlyTheAnnotation() {
        QFETCH(const QString, name);
        QFETCH(const QJsonObject, product);
        QFETCH(const QJsonObject, swath);
        const testing::Outcome info =
            testing::run({"info", dataPath("s1/" + name), "--swath", swath["name"].toString()});
        QCOMPARE(info["lines"], swath["lines"]);
        QCOMPARE(info["products"][0]["processor"], product["processor"]);
        if (!product["processor"].isNull())
            QCOMPARE(info["products"][0]["tracks"].toArray().last(), product["track_start_stop"][1]);
        const QJsonValue listed = info["swaths"][info["swaths"][0]["name"] == swath["name"] ? 0 : 1];
        QCOMPARE(listed["bursts"], swath["bursts"]);
        QCOMPARE(listed["overlaps"][1]["lines"], swath["overlaps"][1]["lines"]);
        VERIFY_NEAR(listed["overlaps"][1]["spectral_separation_hz"].toDouble(),
                    swath["overlaps"][1]["spectral_separation_hz"][1].toDouble(), 1);
    }

    void geolocation_data() { addSwaths(); }
    void geolocation() {
        QFETCH(const QString, name);
        QFETCH(const QJsonObject, product);
        QFETCH(const QJsonObject, swath);
        const double tolerance = product["orbit_source"] == "Downlink" ? 4 : 0.2;
        const std::vector<Burst> bursts = open({name}, swath["name"]).bursts(0);
        const std::vector<Burst> precise = open({name}, swath["name"], dataPath("s1/orbits")).bursts(0);
        QCOMPARE(precise[0].swath().orbitSource.ends_with(".EOF"), !product["orbit_file"].isNull());
        for (const QJsonValue point : swath["points"].toArray()) {
            const int index = point["burst"].toInt() - 1;
            const double height = point["height_m"].toDouble();
            VERIFY_NEAR(distanceBetween(bursts.at(index).toGround(pixelOf(point), height), pointOf(point, height)), 0,
                        tolerance);
            if (!point["with_orbit_file"].isObject()) continue;
            VERIFY_NEAR(distanceBetween(precise.at(index).toGround(pixelOf(point), height),
                                        pointOf(point["with_orbit_file"], height)),
                        0, 0.1);
        }
        const Swath& annotation = bursts[0].swath();
        for (const GridPoint& point : annotation.grid) {
            const GeoPoint ground =
                annotation.orbit.toGround({point.time, point.delay * lightSpeed / 2}, point.ground.height);
            VERIFY_NEAR(distanceBetween(ground, point.ground), 0,
                        swath["geolocation_grid_worst_m"]["from_times"].toDouble() + tolerance);
        }
    }

    /// Along a straight run of ground, the time of imaging is smooth. Interpolating Downlink velocities bent it by 0.1
    /// line between state vectors.
    void realDownlinkOrbitsDoNotWobble() {
        const QStringList products = QDir(dataPath("s1")).entryList();
        for (const char* ending : {"8152", "ECC8"}) {
            const QString folder = dataPath("s1/" + named(products, ending) + "/annotation/");
            const io::XmlFile xml(*io::openBytes((folder + QDir(folder).entryList({"*.xml"}).at(0)).toStdString()));
            std::vector<StateVector> vectors;
            for (const io::XmlNode& node : xml.root().children("generalAnnotation/orbitList", "orbit"))
                vectors.push_back({node.instant("time"),
                                   {node.number("position/x"), node.number("position/y"), node.number("position/z")}});
            const Orbit all(vectors, vectors[0].time);
            QVERIFY(all.misfitMetres() < 0.002);
            // Half of the vectors must give the same geometry.
            std::vector<StateVector> even;
            for (std::size_t index = 0; index < vectors.size(); index += 2) even.push_back(vectors[index]);
            const Orbit half(even, vectors[0].time);
            for (double time = 55; time < 100; time += 1.3) {
                const RadarPoint seen = half.toRadar(all.toGround({time, 850e3}, 0), time).value();
                VERIFY_NEAR(seen.time, time, 2e-6);
                VERIFY_NEAR(seen.range, 850e3, 0.001);
            }
        }
        VERIFY_CONTAINS(testing::run({"info", dataPath("s1/" + named(products, "8152"))}).messages, "(Downlink)");
    }

    void realBurst2safeProductsPairUp() {
        const QDir folder(dataPath("products/burst2safe"));
        for (const auto& [mission, swaths] : {std::pair("S1A*", 2), {"S1B*", 1}}) {
            const QStringList names = folder.entryList({mission});
            const testing::Outcome info =
                testing::run({"info", folder.filePath(names.at(0)), folder.filePath(names.at(1))});
            QCOMPARE(info["swaths"].toArray().size(), swaths);
        }
    }

    void theGridsPointsLandOnTheMap_data() { addSwaths(); }
    void theGridsPointsLandOnTheMap() {
        QFETCH(const QString, name);
        QFETCH(const QJsonObject, swath);
        const std::vector<Burst> bursts = open({name}, swath["name"]).bursts(0);
        const BurstLayout layout = layOut(bursts, {2, 3, 4});
        const SceneGeometry geometry(layOutFrame({layout}), nullptr);
        const MapSheet sheet = io::makeMapSheet(geometry.outline(Region::of(layout.size), geometry.heightRange()),
                                                {.metres = bursts[0].swath().spacing.line});
        const MapSolution solution = geometry.solve(sheet);
        const std::array<double, 6>& transform = sheet.grid.map()->transform;
        Stream stream{Device()};
        int checked = 0;
        for (const GridPoint& point : bursts[0].swath().grid) {
            if (point.line != bursts[3].stored().line) continue;
            // The map's pixel that the point falls in must show ground within one pixel of it.
            const Region pixel{static_cast<int>((point.ground.latitude - transform[3]) / transform[5]),
                               static_cast<int>((point.ground.longitude - transform[0]) / transform[1]), 1, 1};
            float height = 0;
            mapHeights(solution.ground, {&height, pixel, 1}, stream);
            Position shown = solution.radar.field.at(pixel.line, pixel.sample, height);
            shown.line += solution.radar.bursts[0].offset;  // The first burst shows the second's line 0.
            const Position own = bursts[3].pixelOf({point.time, point.delay * lightSpeed / 2});
            VERIFY_NEAR(shown.line, layout.bursts[1].sceneLine + own.line, 1.2);
            VERIFY_NEAR(distanceBetween(geometry.locate(shown), point.ground), 0, bursts[0].swath().spacing.line);
            ++checked;
        }
        QCOMPARE(checked, 21);
    }

    void thePairsOffsetsAndBaselines() {
        const QJsonValue pair = truth_["pair"];
        const QStringList products{pair["reference"].toString(), pair["secondary"].toString()};
        const testing::Outcome info =
            testing::run({"info", dataPath("s1/" + products[0]), dataPath("s1/" + products[1])});
        VERIFY_NEAR(info.number("temporal_baseline_days"), 12, 0.001);
        for (int index = 0; index < 2; ++index) {
            const QJsonValue expected = pair["swaths"][index];
            QCOMPARE(info["swaths"][index]["matching_bursts"], expected["matching_bursts"]);
            VERIFY_NEAR(info["swaths"][index]["perpendicular_baseline_m"].toDouble(),
                        expected["perpendicular_baseline_m"].toDouble(), 0.1);
            const insar::MatchedSwath swath = open(products, expected["name"]);
            for (const QJsonValue point : expected["points"].toArray()) {
                const Burst own = swath.bursts(0).at(point["burst"].toInt() - 1);
                const Burst other = swath.bursts(1).at(point["burst"].toInt() - 1);
                const Position pixel = pixelOf(point);
                const double height = point["height_m"].toDouble();
                const Terrain hills{.range = {0, 4000}};
                const Resampling plan = insar::planResampling({own}, own.size().samples, other,
                                                              point["height"] == "annotated" ? nullptr : &hills);
                const Position place = plan.field.at(pixel.line, pixel.sample, height);
                VERIFY_NEAR(place.line - pixel.line, point["azimuth_offset_lines"].toDouble(), 0.001);
                VERIFY_NEAR(place.sample - pixel.sample, point["range_offset_samples"].toDouble(), 0.003);
                const double turns = plan.pathTurns + plan.turnsPerSecondarySample * place.sample -
                                     plan.turnsPerReferenceSample * pixel.sample;
                VERIFY_NEAR(turns * own.swath().wavelength / 2, point["range_difference_m"].toDouble(), 0.0003);
                const Baseline baseline =
                    own.swath().orbit.baselineTo(other.swath().orbit, own.toGround(pixel, height),
                                                 own.radarPoint(pixel).time, other.radarPoint(place).time);
                VERIFY_NEAR(baseline.perpendicular, point["perpendicular_baseline_m"].toDouble(), 0.1);
                VERIFY_NEAR(baseline.parallel, point["parallel_baseline_m"].toDouble(), 0.1);
            }
        }
    }

    void derampingCentresTheRealSpectrum() {
        const QString name = named(truth_["products"].toObject().keys(), "62D6");
        const QJsonValue expected = truth_["products"][name]["real_samples"];
        const Segment segment = open({name}, "IW3").segments[0].at(expected["burst"].toInt() - 1);
        const Burst& burst = segment.burst.value();
        const Region patch{expected["lines"][0].toInt(), expected["samples"][0].toInt(), 601, 400};
        const Tile stored = testing::pixelsOf(crop(segment.open(), patch)).moved(patch.line, patch.sample);
        const Tile flat = Tile::onHost(patch, SampleType::CFloat32);
        Stream stream(testing::device());
        deramp(stored.view, burst.ramp(), flat.as<CFloat32>(), stream);
        const auto inBand = [&](const Tile& tile) {
            std::vector<plain::Complex> column(601);
            std::vector<plain::Complex> roots(601);
            for (int i = 0; i < 601; ++i) roots[i] = std::polar(1.0, -2 * std::numbers::pi * i / 601);
            std::array<double, 2> energy{};
            for (int sample = patch.sample; sample < patch.endSample(); ++sample) {
                for (int i = 0; i < 601; ++i) column[i] = plain::sampleAt(tile.view, patch.line + i, sample);
                for (int bin = 0; bin < 601; ++bin) {
                    plain::Complex sum;
                    for (int i = 0; i < 601; ++i) sum += column[i] * roots[i * bin % 601];
                    energy.at(std::min(bin, 601 - bin) / (601 * burst.swath().lineInterval) <= 175 ? 0 : 1) +=
                        std::norm(sum);
                }
            }
            return energy[0] / (energy[0] + energy[1]);
        };
        VERIFY_NEAR(inBand(stored), expected["in_band_as_stored"].toDouble(), 0.01);
        VERIFY_NEAR(inBand(flat), expected["in_band_deramped"].toDouble(), 0.001);
    }

    void whatCannotBeAPairIsRefusedByName() {
        const QStringList products = truth_["products"].toObject().keys();
        const auto refusal = [&](const char* other, const QStringList& flags = {}) {
            const testing::Outcome outcome =
                testing::run(QStringList{"coherence", dataPath("s1/" + named(products, "DAA1")),
                                         dataPath("s1/" + named(products, other))} +
                             flags);
            return outcome.code == 1 ? outcome.messages : QString();
        };
        VERIFY_CONTAINS(refusal("ECC8"), "GRD product, which holds amplitude and no phase");
        VERIFY_CONTAINS(refusal("07B5"), "different tracks (52 and 154)");
        VERIFY_CONTAINS(refusal("D6E2"), "different pass directions");
        VERIFY_CONTAINS(refusal("6814", {"--swath", "IW3"}), "IW3 is missing; the product has IW1 VV, IW2 VV");
        VERIFY_CONTAINS(refusal("6814"), "the samples of IW1 VV are missing");
    }
};

REGISTER_SUITE("geometry", GeometryTest, RealData);

}  // namespace
}  // namespace burstlens

#include "geometry_test.moc"
