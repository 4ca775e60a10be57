#include <QFile>
#include <QJsonArray>
#include <QJsonValue>
#include <QProcess>

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {

namespace {

// Two swaths over hills, with a bowl of motion, from the independent simulator.

using testing::Outcome;
using testing::run;

/// With `north` metres added.
QString degreesOf(const QJsonValue& place, double north = 0) {
    return QString("%1N,%2W")
        .arg(place["latitude"].toDouble() + north / 110880, 0, 'f', 6)
        .arg(-place["longitude"].toDouble(), 0, 'f', 6);
}

class FramesTest : public testing::Suite {
    Q_OBJECT

    QJsonObject truth_;
    QStringList pair_;

    QStringList simulate(const QString& name, const QString& flags) {
        const QString folder = qEnvironmentVariable("BURSTLENS_SIMULATED_PAIRS", path("")) + '/' + name + '/';
        if (!QFile::exists(folder + "truth.json"))
            QProcess::execute(
                "/usr/bin/python3",
                QStringList{testing::dataPath("../tools/simulate_pair.py"), "-o", folder} + flags.split(' '));
        const QJsonObject truth = testing::readJson(folder + "truth.json");
        if (truth_.isEmpty()) truth_ = truth;
        const QStringList dem =
            QFile::exists(folder + "dem.tif") ? QStringList{"--dem", folder + "dem.tif"} : QStringList();
        return QStringList{folder + truth["reference"].toString(), folder + truth["secondary"].toString()} + dem;
    }

    Outcome frame(const QStringList& words) const { return run(words + pair_ + QStringList{"--swath", "all"}); }

private slots:
    void initTestCase() {
        pair_ = simulate("frame", "--swath IW1,IW2 --dem --motion 4 --shift=0.004,-0.003 --bursts 2 --samples 1024");
    }

    void aCheckMeasuresEverySwath() {
        const QJsonValue pair = frame({"qa", "-o", path("qa")})["items"][0];
        VERIFY_NEAR(pair["measures"]["esd_shift_lines_iw1"].toDouble(), 0.004, 0.0005);
        VERIFY_NEAR(pair["measures"]["esd_shift_lines_iw2"].toDouble(), -0.003, 0.0005);
        VERIFY_CONTAINS(pair["reasons"].toVariant().toStringList().join(' '), "Swaths disagree");
    }

    void eachSwathHasItsOwnShift() {
        const Outcome esd = frame({"esd"});
        QCOMPARE(esd["swaths"][1]["name"].toString(), "IW2");
        VERIFY_NEAR(esd["swaths"][0]["shift_lines"].toDouble(), 0.004, 0.0005);
        VERIFY_NEAR(esd["swaths"][1]["shift_lines"].toDouble(), -0.003, 0.0005);
        QCOMPARE(esd["constant_fits"], QJsonValue(false));

        const Outcome own = frame({"esd", "--apply-esd"});
        const Outcome pooled = frame({"esd", "--apply-esd", "--esd-shift", "pooled"});
        for (int swath = 0; swath < 2; ++swath) {
            VERIFY_NEAR(own["swaths"][swath]["residual_lines"].toDouble(1), 0, 0.0002);
            VERIFY_NEAR(pooled["swaths"][swath]["residual_lines"].toDouble(1),
                        esd["swaths"][swath]["shift_lines"].toDouble() - esd.number("shift_lines"), 0.0002);
        }
    }

    void theJoinHasNoStepAndNoGap() {
        QCOMPARE(frame({"coherence", "--apply-esd", "-o", path("c.tif")}).code, 0);
        const testing::StoredRaster scene = testing::readRaster(path("c.tif"));
        // The crops share 512 samples, so the join lies at 768. The bowl is around line 1,660.
        QCOMPARE(scene.size().samples, 1536);
        for (const int line : {520, 800, 1100, 2100, 2500}) {
            VERIFY_NEAR(scene.meanPhase(1, {line, 728, 200, 40}), scene.meanPhase(1, {line, 768, 200, 40}), 0.1);
            for (int sample = 700; sample < 840; ++sample)
                QVERIFY(scene.at(2, line, sample) >= 0 || scene.at(2, line + 1, sample) >= 0);
        }
    }

    void aVaryingShiftClosesEverySeam() {
        const QStringList drifting = simulate("drift", "--shift-slope 0.003 --bursts 4 --samples 512");
        const Outcome before = run(QStringList{"esd"} + drifting);
        QVERIFY(before["drifts_along_track"].toBool());
        VERIFY_CONTAINS(before.messages, "varying");
        const QJsonArray overlaps =
            run(QStringList{"esd", "--apply-esd", "--esd-shift", "varying"} + drifting)["overlaps"].toArray();
        QCOMPARE(overlaps.size(), 3);
        for (const QJsonValue overlap : overlaps) VERIFY_NEAR(overlap["seam_step_after_rad"].toDouble(1), 0, 0.05);
    }

    void aRegionCanBeLeftOutOfEsd() {
        const QString left = "0,0 400,9000";
        const double all = run(QStringList{"esd"} + pair_).number("pixels");
        QCOMPARE(run(QStringList{"esd", "--exclude", left} + pair_).number("pixels") +
                     run(QStringList{"esd", "--region", left} + pair_).number("pixels"),
                 all);
    }

    void aPlaceIsFoundInItsBurst() {
        for (const QJsonValue target : truth_["targets"].toArray()) {
            const QJsonValue at = frame({"view", "--at", degreesOf(target)})["at"];
            const QJsonArray pixels = target["pixels"].toArray();
            const auto found = std::find_if(pixels.begin(), pixels.end(), [&](const QJsonValue& pixel) {
                return pixel["swath"] == at["swath"] && pixel["burst"] == at["burst"];
            });
            QVERIFY(found != pixels.end());
            VERIFY_NEAR(at["line"].toDouble(), found->toObject()["line"].toDouble(), 0.2);
            VERIFY_NEAR(at["sample"].toDouble(), found->toObject()["sample"].toDouble(), 0.5);
        }
        VERIFY_CONTAINS(frame({"view", "--at", "10N,8W"}).messages, "outside the scene");
    }

    void targetsLieAtTheirPlacesOnTheMap() {
        QCOMPARE(
            frame({"view", "--layer", "amplitude", "--export-layer", path("map.tif"), "--geocode", "--pixel", "15"})
                .code,
            0);
        const testing::StoredRaster map = testing::readRaster(path("map.tif"));
        for (const QJsonValue target : truth_["targets"].toArray()) {
            const auto line = static_cast<int>((target["latitude"].toDouble() - map.transform[3]) / map.transform[5]);
            const auto sample =
                static_cast<int>((target["longitude"].toDouble() - map.transform[0]) / map.transform[1]);
            QPoint brightest;
            for (int index = 0; index < 21 * 21; ++index) {
                const QPoint step(index % 21 - 10, index / 21 - 10);
                if (map.at(0, line + step.y(), sample + step.x()) >
                    map.at(0, line + brightest.y(), sample + brightest.x()))
                    brightest = step;
            }
            QVERIFY(std::abs(brightest.x()) <= 1 && std::abs(brightest.y()) <= 1);
        }
    }

    void theProfileGivesTheBowlWithItsSign() {
        const QJsonValue bowl = truth_["motion"];
        const QString line = degreesOf(bowl, 4500) + ' ' + degreesOf(bowl);
        const Outcome outcome = frame({"interferogram", "--apply-esd", "--measure-line", line, "--reference",
                                       degreesOf(bowl, 4500), "--at", degreesOf(bowl, 1800)});
        const QJsonArray distances = outcome["measure_line"]["distance_m"].toArray();
        const QJsonArray motion = outcome["measure_line"]["displacement_cm"].toArray();
        VERIFY_NEAR(distances.last().toDouble(), 4500, 10);
        const auto trueMotion = [](double metres) { return 4 * std::exp(-metres * metres / (2 * 1100.0 * 1100)); };
        for (qsizetype index = 0; index < motion.size(); ++index)
            VERIFY_NEAR(motion[index].toDouble(9), trueMotion(4500 - distances[index].toDouble()), 0.2);
        VERIFY_NEAR(outcome["at"]["values"]["displacement"].toDouble(), trueMotion(1800), 0.2);
        VERIFY_NEAR(outcome.number("fringe_cm"), 2.773, 0.001);

        // Whichever is the reference, the ground has moved from the earlier date to the later.
        QStringList swapped = pair_;
        swapped.swapItemsAt(0, 1);
        const Outcome back =
            run(QStringList{"interferogram", "--swath", "all", "--apply-esd", "--measure-line", line} + swapped);
        VERIFY_NEAR(back["measure_line"]["displacement_cm"].toArray().last().toDouble(), 4, 0.2);
    }

    void theDarkPatchReadsTenDecibelsLess() {
        VERIFY_NEAR(
            frame({"interferogram", "--looks", "16x64", "--at", degreesOf(truth_["patch"])})["at"]["values"]["change"]
                .toDouble(),
            -10, 1);
    }

    void anAreaTakesOnlyItsBursts() {
        const QJsonValue target = truth_["targets"][4];
        const QString area = degreesOf(target, 600) + QString(" %1N,8.843W").arg(target["latitude"].toDouble() - 0.005);
        const Outcome part = run(QStringList{"interferogram", "--area", area, "--at", degreesOf(target)} + pair_);
        QCOMPARE(part["at"]["swath"].toString(), "IW2");
        QCOMPARE(part["parameters"]["bursts"].toString(), "2");
        QVERIFY(part.number("lines") < 30);
        VERIFY_NEAR(part["at"]["line"].toDouble(), target["pixels"][0]["line"].toDouble(), 0.2);
        VERIFY_CONTAINS(run(QStringList{"coherence", "--area", "32.5N,7.1W 32.6N,7W"} + pair_).messages,
                        "outside the scene");
    }
};

REGISTER_SUITE("frames", FramesTest, Simulator);

}  // namespace

}  // namespace burstlens

#include "frames_test.moc"
