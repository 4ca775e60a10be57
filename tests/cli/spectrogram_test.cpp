// A recording's spectrogram: its values, what its cursors measure, and the export of what lies between them.
#include <QTest>

#include "tests/support/command.h"
#include "tests/support/suite.h"
#include "tests/support/tone_recording.h"

namespace burstlens {
namespace {

class SpectrogramTest : public testing::Suite {
    Q_OBJECT

    /// A second, with a burst of 5 ms at 434.2345 MHz and a stronger one at the same time elsewhere in the band.
    QString twoBursts_;

    static double numberIn(const QJsonValue& object, const char* key) { return object[key].toDouble(qQNaN()); }

    static QJsonValue signalOf(const QString& file, const QStringList& flags) {
        return testing::run(QStringList{"spectrogram", file} + flags)["signal"];
    }

private slots:
    void initTestCase() {
        twoBursts_ = testing::writeToneRecording(
            path("two"),
            testing::toneSamples(2000000, 100, {{1234567, 10000, 0.15725, 3276.8}, {1230000, 30000, -0.3, 9000}}),
            R"({"core:sample_start": 1234567, "core:sample_count": 10000, "core:label": "Key fob",
                "core:freq_lower_edge": 434.2e6, "core:freq_upper_edge": 434.27e6},
               {"core:sample_start": 100, "core:sample_count": 50, "core:comment": "Early"})",
            R"({"core:sample_start": 0, "core:frequency": 433.92e6, "core:datetime": "2024-05-01T12:00:00Z"})");
    }

    void aToneBurstIsMeasuredAtItsTrueTimeAndFrequency() {
        for (const char* time : {"0,1", "0.61,0.63", "0.6168,0.6228"}) {
            for (const char* size : {"256", "4096"}) {
                const QJsonValue signal =
                    signalOf(twoBursts_, {"--time", time, "--frequency", "434.1e6,434.5e6", "--fft-size", size});
                VERIFY_NEAR(numberIn(signal, "start_s"), 0.6172835, 5e-6);
                VERIFY_NEAR(numberIn(signal, "duration_s"), 0.005, 10e-6);
                VERIFY_NEAR(numberIn(signal, "frequency_hz"), 434.2345e6, 30);
                VERIFY_NEAR(numberIn(signal, "power_dbfs"), -20, 0.1);
                VERIFY_NEAR(numberIn(signal, "snr_db"), 10 * std::log10(3276.8 * 3276.8 / (2e4 * 0.2)), 1);
            }
        }
        const testing::Outcome whole = testing::run({"spectrogram", twoBursts_, "--time", "0.6,0.65"});
        VERIFY_NEAR(numberIn(whole["signal"], "duration_s"), 0.015, 50e-6);
        QCOMPARE(numberIn(whole["selection"], "samples"), 100000);
        QCOMPARE(numberIn(whole["selection"], "bandwidth_hz"), 2e6);
    }

    void aSteadyToneBesideABurstDoesNotMoveItsFrequency() {
        const QString file = testing::writeToneRecording(
            path("beside"), testing::toneSamples(100000, 30, {{0, 100000, -0.3, 1000}, {50000, 4000, 0.2, 3000}}));
        VERIFY_NEAR(numberIn(signalOf(file, {"--time", "0,1"}), "frequency_hz"), 434.32e6, 200);
    }

    void everyFftSizeReadsAToneAtItsLevel() {
        const QString file =
            testing::writeToneRecording(path("level"), testing::toneSamples(80000, 0, {{0, 80000, 0.25, 3276.8}}));
        for (int size = 16; size <= 16384; size *= 4) {
            const testing::Outcome outcome = testing::run(
                {"spectrogram", file, "--fft-size", QString::number(size), "--export-layer", path("level.tif")});
            QCOMPARE(outcome.number("bin_hz"), 2e6 / size);
            const testing::StoredRaster layer = testing::readRaster(path("level.tif"));
            QCOMPARE(layer.size().lines, size);
            for (int column = 1; column < layer.size().samples - 2; ++column) {
                VERIFY_NEAR(layer.at(0, size / 4 - 1, column), -20, 0.01);
                QVERIFY(layer.at(0, 3 * size / 4, column) < -100);
            }
        }
    }

    void noiseAndSteadyTonesAreNoBursts() {
        for (const char* time : {"0,0.5", "0.1,0.11", "0.2,0.2005"}) {
            for (const char* band : {"433e6,434.9e6", "434e6,434.02e6"})
                QVERIFY2(signalOf(twoBursts_, {"--time", time, "--frequency", band})["start_s"].isNull(), time);
        }
        const QString steady =
            testing::writeToneRecording(path("steady"), testing::toneSamples(100000, 1, {{0, 100000, -0.1001, 16384}}));
        const QJsonValue signal = signalOf(steady, {"--time", "0,1"});
        QVERIFY(signal["start_s"].isNull());
        VERIFY_NEAR(numberIn(signal, "frequency_hz"), 433.92e6 - 200200, 10);
        VERIFY_NEAR(numberIn(signal, "power_dbfs"), -6.02, 0.05);
        const QString silent = testing::writeToneRecording(path("silent"), QByteArray(40, 0));
        QVERIFY(signalOf(silent, {"--time", "0,1"})["frequency_hz"].isNull());
    }

    /// The overview's lines are far longer than the burst, which lies where one window ends and the next begins.
    void aShortBurstKeepsItsPowerInTheOverview() {
        const QString file = testing::writeToneRecording(path("long"), {});
        QFile data(path("long.sigmf-data"));
        QVERIFY(data.open(QIODevice::WriteOnly) && data.resize(4 << 24) && data.seek(4 * (9000 * 1024 - 64)));
        data.write(testing::toneSamples(128, 0, {{0, 128, 0.25, 3276.8}}));
        data.close();
        const auto strongest = [&](const QStringList& flags) {
            testing::run(QStringList{"spectrogram", file, "--fft-size", "64", "--export-layer", path("power.tif")} +
                         flags);
            return testing::run({"view", path("power.tif")}).number("maximum");
        };
        VERIFY_NEAR(strongest({}), -20, 0.01);
        VERIFY_NEAR(strongest({"--memory-limit", "16M"}), -20, 0.01);
        QVERIFY(strongest({"--detector", "average"}) < -30);
        const QJsonValue signal = signalOf(file, {"--time", "0,100"});
        VERIFY_NEAR(numberIn(signal, "start_s") * 2e6, 9000 * 1024 - 64, 2);
        VERIFY_NEAR(numberIn(signal, "duration_s") * 2e6, 128, 3);
    }

    void eachCaptureLiesAtItsOwnFrequency() {
        const QString scan = testing::writeToneRecording(
            path("scan"), testing::toneSamples(200000, 30, {{0, 200000, 0.1, 1000}}), {},
            R"({"core:sample_start": 0, "core:frequency": 100e6}, {"core:sample_start": 120000, "core:frequency": 103e6})");
        VERIFY_NEAR(numberIn(signalOf(scan, {"--time", "0.07,0.09"}), "frequency_hz"), 103.2e6, 20);
        VERIFY_NEAR(numberIn(signalOf(scan, {"--frequency", "103e6,104e6"}), "frequency_hz"), 103.2e6, 20);
        const testing::Outcome both =
            testing::run({"spectrogram", scan, "--time", "0.01,0.07", "-o", path("both.sigmf-data")});
        VERIFY_CONTAINS(both.messages, "crosses a retune");
        VERIFY_NEAR(numberIn(both["signal"], "frequency_hz"), 100.2e6, 20);
        const QJsonValue second = testing::run({"info", path("both.sigmf-meta")})["captures"][1];
        QVERIFY(second["sample_start"] == 100000 && second["centre_frequency_hz"] == 103e6);
    }

    void theExportHasTheSamplesTheTimeAndTheAnnotations() {
        QCOMPARE(testing::run({"spectrogram", twoBursts_, "--time", "0.6,0.62", "--frequency", "434.1e6,434.5e6", "-o",
                               path("cut.sigmf-data")})
                     .code,
                 0);
        QVERIFY(testing::readFile(path("cut.sigmf-data")) ==
                testing::readFile(path("two.sigmf-data")).mid(4 * 1200000, 4 * 40000));
        const QJsonValue meta = testing::readJson(path("cut.sigmf-meta"));
        QCOMPARE(meta["captures"][0]["core:datetime"].toString(), "2024-05-01T12:00:00.600000Z");
        QCOMPARE(meta["annotations"].toArray().size(), 2);
        QVERIFY(meta["annotations"][0]["core:freq_lower_edge"] == 434.1e6);
        const QJsonValue kept = meta["annotations"][1];
        QVERIFY(kept["core:label"] == "Key fob" && kept["core:sample_start"] == 34567 &&
                kept["core:sample_count"] == 5433);
    }

    void aNarrowExportHoldsItsBandAlone() {
        for (const char* band : {"434.1e6,434.5e6", "434.22e6,434.24e6"}) {
            testing::run({"spectrogram", twoBursts_, "--time", "0.6,0.65", "--frequency", band, "--narrow", "-o",
                          path("band.sigmf-data")});
            const testing::Outcome narrow = testing::run({"spectrogram", path("band.sigmf-meta"), "--time", "0,1"});
            QVERIFY(narrow.number("sample_rate_hz") <= 420e3);
            const double sample = 1 / narrow.number("sample_rate_hz");
            VERIFY_NEAR(narrow.number("duration_s"), 0.05, sample);
            VERIFY_NEAR(numberIn(narrow["signal"], "frequency_hz"), 434.2345e6, 30);
            VERIFY_NEAR(numberIn(narrow["signal"], "start_s"), 0.0172835, 2 * sample);
            VERIFY_NEAR(numberIn(narrow["signal"], "power_dbfs"), -20, 0.2);
            VERIFY_NEAR(numberIn(narrow["annotations"][0], "start_s"), 0.0172835, sample);
        }
    }

    void annotationsThatMakeNoSenseAreLeftOutWithAWarning() {
        const QString file = testing::writeToneRecording(
            path("odd"), testing::toneSamples(4000, 10, {}),
            R"(7, {"core:sample_start": -1}, {"core:sample_start": 4000}, {"core:sample_start": 1, "core:freq_lower_edge": 1},
               {"core:sample_start": 1000, "core:freq_lower_edge": -1e5, "core:freq_upper_edge": 2e5})");
        const testing::Outcome outcome = testing::run({"spectrogram", file});
        VERIFY_CONTAINS(outcome.messages, "4 of the annotations are left out");
        const QJsonValue kept = outcome["annotations"][0];
        QVERIFY(kept["start_s"] == 0.0005 && kept["end_s"] == 0.002 && kept["low_hz"] == 433.82e6);
    }

    void cursorsThatHoldNothingAreRefused() {
        const auto refusal = [&](const QStringList& flags, int code) {
            const testing::Outcome outcome = testing::run(QStringList{"spectrogram", twoBursts_} + flags);
            return outcome.code == code ? outcome.messages : QString();
        };
        VERIFY_CONTAINS(refusal({"--time", "2,3"}, 1), "the recording lasts 1 s");
        VERIFY_CONTAINS(refusal({"--frequency", "1e3,2e3"}, 1), "432.920 MHz to 434.920 MHz");
        VERIFY_CONTAINS(refusal({"--time", "3,2"}, 2), "two rising numbers");
        VERIFY_CONTAINS(refusal({"--narrow"}, 2), "without --frequency");
        VERIFY_CONTAINS(refusal({"--power-min", "0", "--power-max", "-10"}, 2), "must be below");
        VERIFY_CONTAINS(refusal({"-o", path("two.sigmf-data")}, 1), "two.sigmf-data");
    }

    void withoutARateItCountsSamples() {
        testing::writeFile(path("bare.bin"), testing::toneSamples(50000, 10, {{20000, 5000, -0.2, 1000}}));
        const testing::Outcome outcome = testing::run({"spectrogram", path("bare.bin"), "--time", "0,50000"});
        VERIFY_CONTAINS(outcome.messages, "times count samples");
        VERIFY_NEAR(numberIn(outcome["signal"], "start_s"), 20000, 10);
        VERIFY_NEAR(numberIn(outcome["signal"], "frequency_hz"), -0.2, 1e-4);
    }
};

REGISTER_SUITE("spectrogram", SpectrogramTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "spectrogram_test.moc"
