// Pairs with real orbits and timing from an independent simulator, which lies beside the test data. Where it cannot
// run, BURSTLENS_SIMULATED_PAIRS names a folder with its outputs, one for each name below.
#include <QProcess>

#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Outcome;
using testing::run;

class SimulatedPairsTest : public testing::Suite {
    Q_OBJECT

    std::pair<QStringList, QJsonObject> simulate(const QString& name, const QString& flags) const {
        const QString folder = qEnvironmentVariable("BURSTLENS_SIMULATED_PAIRS", path("")) + '/' + name + '/';
        if (!QFile::exists(folder + "truth.json")) {
            QProcess::execute("/usr/bin/python3", QStringList{testing::dataPath("../tools/simulate_pair.py"), "-o",
                                                              folder, "--bursts", "2", "--samples", "256"} +
                                                      flags.split(' '));
        }
        const QJsonObject truth = testing::readJson(folder + "truth.json");
        return {{folder + truth["reference"].toString(), folder + truth["secondary"].toString()}, truth};
    }

private slots:
    void unrelatedDatesReadTheNoiseMark() {
        const Outcome coherence = run(QStringList{"coherence"} + simulate("noise", "--coherence 0 --zip").first);
        VERIFY_NEAR(coherence.number("noise_coherence"), coherence.number("mean"), 0.005);
    }

    void downlinkOrbitsGiveTheShiftAndThePhase() {
        const QStringList pair = simulate("downlink", "--downlink --shift 0.004 --coherence 0.8 --zip").first;
        const Outcome esd = run(QStringList{"esd"} + pair);
        VERIFY_NEAR(esd.number("shift_lines"), 0.004, 0.0005);
        VERIFY_CONTAINS(esd.messages, "(Downlink)");
        const Outcome coherence =
            run(QStringList{"coherence", "--apply-esd", "--layer", "phase", "--measure", "0,0 255,2800"} + pair);
        VERIFY_NEAR(coherence.number("mean"), 0.8, 0.02);
        QVERIFY(coherence["measure"]["deviation"].toDouble() < 0.15);
    }

    void theAdvisedThresholdIsUsable() {
        const QStringList pair = simulate("faint", "--shift 0.004 --coherence 0.3 --zip").first;
        const double advised = run(QStringList{"esd", "--threshold", "0.95"} + pair).number("highest_threshold");
        const Outcome esd = run(QStringList{"esd", "--threshold", QString::number(advised)} + pair);
        QVERIFY(esd.number("sigma_lines") < 0.002);
        VERIFY_NEAR(esd.number("shift_lines"), 0.004, 0.003);
    }

    void theTruthIsRecovered_data() {
        QTest::addColumn<QString>("flags");
        QTest::newRow("zero") << "--shift 0";
        QTest::newRow("small") << "--shift 0.004 --lead 1 --zip";
        QTest::newRow("negative") << "--shift -0.02 --swath IW1 --first-sample 15000 --zip";
        QTest::newRow("wrapped") << "--shift 0.1";
    }

    void theTruthIsRecovered() {
        QFETCH(const QString, flags);
        const auto [pair, truth] = simulate(QTest::currentDataTag(), "--coherence 0.8 " + flags);
        const double shift = truth["shift_lines"].toDouble();
        QCOMPARE(run(QStringList{"info"} + pair)["swaths"][0]["matching_bursts"], truth["matching_bursts"]);

        const Outcome esd = run(QStringList{"esd", "--apply-esd"} + pair);
        VERIFY_NEAR(esd.number("shift_lines"), shift, 0.0005);
        VERIFY_NEAR(esd.number("coarse_shift_lines"), shift, 0.02);
        VERIFY_NEAR(esd.number("coarse_shift_samples"), 0, 0.02);
        VERIFY_NEAR(esd.number("residual_lines"), 0, 0.0005);
        QCOMPARE(esd["warnings"].toArray().isEmpty(), shift < 0.05);
        VERIFY_NEAR(esd.number("shift_lines"), run(QStringList{"esd", "--device", "cpu"} + pair).number("shift_lines"),
                    1e-6);

        QCOMPARE(run(QStringList{"coherence", "--apply-esd", "-o", path("c.tif")} + pair).code, 0);
        const testing::StoredRaster map = testing::readRaster(path("c.tif"));
        const int lines = map.size().lines;
        // The first burst's start, centre and end, and the second's start and end. The flattened phase is zero.
        for (const int line : {35, lines / 4, lines / 2 - 70, lines / 2 + 10, lines - 100}) {
            VERIFY_NEAR(map.mean(0, {line, 0, 60, 256}), 0.8, 0.02);
            VERIFY_NEAR(map.meanPhase(1, {line, 0, 60, 256}), 0, 0.04);
        }
    }
};

REGISTER_SUITE("simulated_pairs", SimulatedPairsTest, Simulator);

}  // namespace
}  // namespace burstlens

#include "simulated_pairs_test.moc"
