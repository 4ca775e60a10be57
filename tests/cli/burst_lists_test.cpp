// ESD and coherence on the demo and on lists made from it.
#include <QTest>
#include <numbers>

#include "gpu/bench/plain_formulas.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class BurstListsTest : public testing::Suite {
    Q_OBJECT

    QString demo(const QString& name, const QString& flags) const {
        return run(QStringList{"demo", "tops", "-o", path(name)} + flags.split(' '))["burst_list"].toString();
    }

    /// The 120 lines of a burst's file that start at `line`, counted from 0.
    Tile look(const QString& file, int line) const {
        const Tile burst = testing::readRaster(path(file)).bands.at(0);
        return burst.part(burst.view.region.withLines(line, line + 120)).moved(-line, 0);
    }

    QString list_;

private slots:
    void initTestCase() { list_ = demo("d", "--shift 0.004 --coherence 0.6 --samples 1024 --bursts 3"); }

    void theDemosShiftIsRecoveredAtCoherenceSixTenths() {
        const Outcome esd = run({"esd", list_, "--details"});
        VERIFY_NEAR(esd.number("shift_lines"), 0.004, 0.0005);
        VERIFY_NEAR(esd.number("shift_lines"), 0.004, 4 * esd.number("sigma_lines"));
        VERIFY_NEAR(esd.number("ambiguity_lines"), 0.0507, 0.0002);
        QVERIFY(esd["warnings"].toArray().isEmpty() && esd["constant_fits"] == true && esd["meets_tolerance"] == false);
        QCOMPARE(esd["sweep"][600]["pixels"], esd["pixels"]);
        QCOMPARE(esd["phase_histogram"]["share"].toArray().size(), 72);
        VERIFY_NEAR(run({"coherence", list_}).number("mean"), 0.6, 0.015);
        VERIFY_NEAR(run({"esd", demo("negative", "--shift -0.02 --samples 2048")}).number("shift_lines"), -0.02,
                    0.0005);
    }

    void theNoiseMarkIsWhatUnrelatedOversampledImagesRead() {
        const QString noise = demo("noise", "--coherence 0 --bursts 1 --samples 8192");
        for (const char* window : {"5x19", "3x3", "15x5"}) {
            const Outcome coherence = run({"coherence", noise, "--window", window});
            // The count of pixels would be a fifth too low. The edges of fields and streets add a little.
            VERIFY_NEAR(coherence.number("noise_coherence") / coherence.number("mean"), 1, 0.07);
        }
    }

    void theCommandAgreesWithTheFormula() {
        const Outcome esd = run({"esd", list_});
        const std::array looks{look("d/reference-1.tif", 336), look("d/secondary-1.tif", 336),
                               look("d/reference-2.tif", 0), look("d/secondary-2.tif", 0)};
        plain::Complex sum;
        double separations = 0;
        double kept = 0;
        testing::forPixels(looks[0].view.region, [&](int line, int sample) {
            const auto pixel =
                plain::esdAt({{looks[0].view, looks[1].view}, {looks[2].view, looks[3].view}}, {5, 19}, line, sample);
            if (!pixel || pixel->coherence < 0.6) return;
            sum += pixel->phasor;
            separations += 4920 - 240.0 * sample / 1023;
            ++kept;
        });
        VERIFY_NEAR(esd["overlaps"][0]["pixels"].toDouble(), kept, 2);
        VERIFY_NEAR(esd["overlaps"][0]["shift_lines"].toDouble(),
                    std::arg(sum) / (2 * std::numbers::pi * separations / kept * 0.002055556), 1e-6);
    }

    void resultsRepeatUnderAnyThreadsAndMemory() {
        const QString wide = demo("wide", "--bursts 2 --samples 4096");
        for (const auto& [command, key] : {std::pair("esd", "sweep"), std::pair("coherence", "mean")}) {
            QCOMPARE(run({command, wide, "--apply-esd", "--threads", "1", "--memory-limit", "16M"})[key],
                     run({command, wide, "--apply-esd"})[key]);
        }
    }

    void applyingTheShiftClosesTheSeams() {
        const QString list = demo("seams", "--shift 0.02 --coherence 0.9 --samples 512 --bursts 2");
        const auto seam = [&](const QStringList& flags) {
            run(QStringList{"coherence", list, "-o", path("seam.tif")} + flags);
            const testing::StoredRaster map = testing::readRaster(path("seam.tif"));
            return map.meanPhase(1, {391, 0, 5, 512}) - map.meanPhase(1, {396, 0, 5, 512});
        };
        const Outcome esd = run({"esd", list, "--apply-esd"});
        VERIFY_NEAR(seam({}), esd["overlaps"][0]["seam_step_rad"].toDouble(), 0.06);
        VERIFY_NEAR(seam({}), 2 * std::numbers::pi * 4800 * 0.002055556 * 0.02, 0.06);
        VERIFY_NEAR(seam({"--apply-esd"}), 0, 0.06);
        VERIFY_NEAR(esd.number("residual_lines"), 0, 0.0001);
        VERIFY_CONTAINS(esd["verdict"].toString(), "the pair meets the tolerance");
    }

    void aShiftFromNoiseIsWarnedOf() {
        const Outcome esd =
            run({"esd", demo("unrelated", "--coherence 0 --bursts 2 --samples 1024"), "--threshold", "0"});
        QVERIFY(esd["meets_tolerance"].isNull());
        VERIFY_CONTAINS(esd.messages, "no more than noise");
    }

    void aWrappedShiftIsUnwrappedAndOneNearTheEdgeWarnedOf() {
        for (const double shift : {0.1, -0.33}) {
            const Outcome esd =
                run({"esd", demo("wrapped", QString("--samples 1024 --coherence 0.7 --shift %1").arg(shift))});
            VERIFY_NEAR(esd.number("coarse_shift_lines"), shift, 0.02);
            VERIFY_NEAR(esd.number("shift_lines"), shift, 0.001);
            VERIFY_CONTAINS(esd["warnings"][0].toString(), "unwrapped");
        }
        VERIFY_CONTAINS(run({"esd", demo("edge", "--samples 512 --coherence 0.8 --shift 0.047")}).messages,
                        "near the ambiguity");
    }

    void withNoEstimateTheHighestThresholdIsNamed() {
        const Outcome none = run({"esd", list_, "--threshold", "0.99", "--apply-esd"});
        QVERIFY(none.code == 0 && none["shift_lines"].isNull() && none["residual_lines"].isNull() &&
                none["pixels"] == 0);
        const double highest = none.number("highest_threshold");
        VERIFY_CONTAINS(none["warnings"][0].toString(), QString::number(highest, 'f', 3));
        const Outcome advised = run({"esd", list_, "--threshold", QString::number(highest)});
        QVERIFY(advised.number("pixels") > 1000 && advised.number("sigma_lines") <= 0.0005);
        VERIFY_NEAR(advised.number("shift_lines"), advised.number("true_shift_lines"), 0.0015);
    }

    void bareOverlapsThatDisagreeAreReported() {
        demo("e", "--shift -0.003 --coherence 0.6 --samples 1024 --bursts 2");
        QJsonArray overlaps;
        for (const QString folder : {"d", "e"}) {
            QJsonObject overlap{{"spectral_separation_hz", QJsonArray{4920, 4680}}};
            for (const auto& [side, burst, line] :
                 {std::tuple("forward", "-1.tif", 336), std::tuple("backward", "-2.tif", 0)}) {
                QJsonObject files;
                for (const QString date : {"reference", "secondary"}) {
                    files[date] = folder + side + date + ".tif";
                    testing::writeRaster(path(files[date].toString()), look(folder + '/' + date + burst, line).view);
                }
                overlap[side] = files;
            }
            overlaps << overlap;
        }
        testing::writeJson(path("=bare.json"), {{"format", "burstlens-burst-list"},
                                                {"version", 1},
                                                {"line_interval_s", 0.002055556},
                                                {"overlaps", overlaps}});
        const Outcome esd = run({"esd", path("=bare.json"), "-o", path("shifts.csv")});
        QCOMPARE(esd["overlaps"][0]["shift_lines"], run({"esd", list_})["overlaps"][0]["shift_lines"]);
        VERIFY_NEAR(esd["overlaps"][1]["shift_lines"].toDouble(), -0.003, 0.0006);
        QVERIFY(esd["constant_fits"] == false && esd["meets_tolerance"] == false);
        VERIFY_CONTAINS(esd.messages, "One constant shift does not fit");
        const QByteArrayList rows = testing::readFile(path("shifts.csv")).trimmed().split('\n');
        QVERIFY(rows.size() == 4 && rows[0].startsWith("overlap,shift_lines,") && rows[0].contains(",threshold,"));
        QCOMPARE(rows[3].split(',')[1].toDouble(), esd.number("shift_lines"));
    }

    void theMapsHoldTheKeptPixels() {
        const Outcome esd = run({"esd", list_, "-o", path("maps.tif")});
        const testing::StoredRaster maps = testing::readRaster(path("maps.tif"));
        VERIFY_NEAR(maps.mean(1, Region::of(maps.size())), esd.number("pixels") / esd.number("valid_pixels"), 1e-12);
        QVERIFY(std::isnan(maps.at(1, 335, 9)) && !std::isnan(maps.at(1, 336, 9)));
    }

    void aBrokenListNamesTheEntry() {
        const auto failure = [&](const QByteArray& from, const QByteArray& to) {
            testing::writeFile(path("d/other.json"), testing::readFile(list_).replace(from, to));
            const Outcome outcome = run({"esd", path("d/other.json")});
            return outcome.code == 1 ? outcome.messages : QString();
        };
        VERIFY_CONTAINS(failure("\"version\": 1", "\"version\": 2"), "other.json: version is 2");
        VERIFY_CONTAINS(failure("secondary-2", "absent"), "bursts[1].secondary cannot be read");
        VERIFY_CONTAINS(failure("secondary-2.tif", "other.json"), "must name an image file");
        VERIFY_CONTAINS(failure("spectral_separation_hz", "x"), "bursts[0].spectral_separation_hz is missing");
        VERIFY_CONTAINS(failure("0.002055556", "-1"), "line_interval_s must be above zero");
        VERIFY_CONTAINS(failure("672", "100"), "bursts[2].first_line must put the burst after");
        VERIFY_CONTAINS(failure("]", ""), "not valid JSON");
    }
};

REGISTER_SUITE("burst_lists", BurstListsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "burst_lists_test.moc"
