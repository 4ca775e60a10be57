// Recordings as receivers write them: WAV, SigMF's captures and archives, any sample rate, and the MIB.
#include <QProcess>
#include <QTest>
#include <numbers>
#include <random>

#include "app/io/readers.h"
#include "app/radio/modulation.h"
#include "app/radio/resampling.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/lte_transmitter.h"
#include "tests/support/suite.h"
#include "tests/support/wav_file.h"

namespace burstlens {
namespace {

using testing::littleEndianBytes;
using testing::Outcome;
using testing::readFile;
using testing::riffChunk;
using testing::run;
using testing::Transmission;
using testing::transmit;
using testing::wavFile;
using testing::WavLayout;
using testing::writeFile;

QByteArray floatBytes(const std::vector<Iq>& samples) {
    return {reinterpret_cast<const char*>(samples.data()), static_cast<qsizetype>(samples.size() * sizeof(Iq))};
}

Recording openRecording(const QString& file) {
    return std::get<Recording>(io::openProduct(file.toStdString()).content);
}

QJsonObject mibJson(int ports, int blocks, int frame) {
    return {{"antenna_ports", ports}, {"resource_blocks", blocks}, {"frame_number", frame}};
}

/// The values −100 to 99, as a WAV file of this layout stores them.
QByteArray storedRamp(const WavLayout& layout) {
    QByteArray bytes;
    for (int value = -100; value < 100; ++value) {
        if (layout.isFloat)
            bytes += littleEndianBytes(std::bit_cast<quint32>(static_cast<float>(value)), 4);
        else
            bytes += littleEndianBytes(layout.bits == 8 ? value + 128 : value, layout.bits / 8);
    }
    return bytes;
}

class RecordingsTest : public testing::Suite {
    Q_OBJECT

    /// Returns the path of the metadata. `global` is more of that object, with a comma in front.
    QString writeSigmf(const QByteArray& data, double rateHz, const QByteArray& captures = {},
                       const QByteArray& global = {}) {
        writeFile(path("a.sigmf-data"), data);
        writeFile(path("a.sigmf-meta"), R"({"global": {"core:datatype": "cf32_le", "core:sample_rate": )" +
                                            QByteArray::number(rateHz, 'g', 17) + global + R"(}, "captures": [)" +
                                            captures + "]}");
        return path("a.sigmf-meta");
    }

    Outcome receive(const Transmission& sent) {
        return run({"ofdm", writeSigmf(floatBytes(transmit(sent)), sent.rateHz)});
    }

    QString writeWav(const QByteArray& bytes) {
        writeFile(path("a.wav"), bytes);
        return path("a.wav");
    }

private slots:
    void everyKindOfWavGivesItsSamplesAndNothingElse() {
        const QByteArray time = QByteArray::fromHex("e807050003000100 0c00000000000000");
        const QByteArray auxi = riffChunk("auxi", time + time + littleEndianBytes(2655000000, 4) + QByteArray(128, 0));
        for (WavLayout layout : std::vector<WavLayout>{
                 {.bits = 8}, {.bits = 16}, {.bits = 24}, {.bits = 32}, {.bits = 32, .isFloat = true}}) {
            for (const int form : {0, 1, 2, 3}) {
                layout.extensible = form % 2 == 1;
                layout.rf64 = form >= 2;
                layout.before = auxi;
                layout.after = riffChunk("note", "not samples!");
                const QByteArray sound = wavFile(storedRamp(layout), layout);
                const Recording recording = openRecording(writeWav(sound));
                QVERIFY(recording.samples == 100 && recording.rateHz == 1.92e6 && recording.warnings.empty());
                QCOMPARE(recording.centreHz.value_or(0), 2655e6);
                QVERIFY((recording.read(0, 1)[0] == Iq(-100, -99) &&
                         recording.read(99, 2) == std::vector<Iq>{{98, 99}, {}}));
                QCOMPARE(openRecording(writeWav(sound.chopped(layout.after.size()))).samples, 100);
                for (const QByteArray& cut : {sound.chopped(layout.after.size() + 1), sound.left(30)})
                    VERIFY_CONTAINS(testing::failureOf([&] { openRecording(writeWav(cut)); }),
                                    "a.wav: the file is truncated");
            }
        }
    }

    void aWavIsAnalysedAsItsHeaderSays() {
        const QString file = writeWav(wavFile(floatBytes(transmit({})), {.bits = 32, .isFloat = true}));
        const Outcome found = run({"ofdm", file});
        QVERIFY(found["cell_id"] == 77 && found["offset_samples"] == 480);
        QVERIFY(run({"info", file})["format"] == "WAV" && run({"spectrum", file})["range"]["unit"] == "Hz");
        const Outcome contradicted = run({"ofdm", file, "--sample-format", "ci16"});
        QVERIFY(contradicted.code == 1 && contradicted.messages.contains("cf32_le, and --sample-format says ci16"));
        const Outcome overruled = run({"info", file, "--sample-rate", "2e6", "--sample-format", "cf32"});
        QVERIFY(overruled["sample_rate_hz"] == 2e6 && overruled.messages.contains("declares 1.92 MS/s"));
        VERIFY_CONTAINS(run({"ofdm", writeWav(wavFile(QByteArray(96, 1), {.channels = 1}))}).messages, "(mono)");
        VERIFY_CONTAINS(run({"ofdm", writeWav(wavFile(QByteArray(96, 1), {.channels = 4}))}).messages, "4 channels");
    }

    void aWavWrittenToAPipeIsNotCalledTruncated() {
        QByteArray bytes = wavFile(storedRamp({}));
        for (const int place : {4, 40}) bytes.replace(place, 4, QByteArray(4, '\xff'));
        const Outcome outcome = run({"info", writeWav(bytes)});
        QVERIFY2(outcome["samples"] == 100 && outcome.messages.contains("gives no length"),
                 qPrintable(outcome.messages));
    }

    void eachSideOfARetuneIsAnalysedAndExportedAlone() {
        const QByteArray first = floatBytes(transmit({.cellId = 10}));
        const qsizetype join = first.size() / 8;
        const QString file =
            writeSigmf("head" + first + "header" + floatBytes(transmit({.cellId = 20})), 1.92e6,
                       R"({"core:sample_start": 5000000000, "core:frequency": 1815e6, "core:header_bytes": 4},
               {"core:frequency": 806e6, "core:header_bytes": 6, "core:sample_start": )" +
                           QByteArray::number(5000000000 + join) + "}",
                       R"(, "core:offset": 5000000000)");
        for (const char* command : {"info", "spectrum", "ofdm"})
            VERIFY_CONTAINS(run({command, file}).messages, "after a retune from 1815 to 806 MHz");
        QCOMPARE(run({"info", file})["captures"][1]["sample_start"].toInteger(), join);
        const Outcome before = run({"ofdm", file});
        QVERIFY(before["cell_id"] == 10 && before["subframes"] == 20);
        const Outcome after = run({"ofdm", file, "--capture", "2", "-o", path("grid.sigmf-data")});
        QVERIFY(after["cell_id"] == 20 && after["offset_samples"] == join + 480 && after["subframes"] == 20);
        QCOMPARE(testing::readJson(path("grid.sigmf-meta")).value("captures")[0]["core:frequency"], 806e6);
        QCOMPARE(run({"ofdm", file, "--offset", QString::number(join + 480)}).number("cell_id"), 20);
        VERIFY_CONTAINS(run({"ofdm", file, "--capture", "3"}).messages, "there is no capture 3");
    }

    void gapsShowByIndexAndByTime() {
        const std::vector<std::pair<QByteArray, std::string>> cases{
            {R"("core:global_index": 2050)", ""},
            {R"("core:global_index": 2750)", "a gap of 700 samples"},
            {R"("core:datetime": "2024-05-02T00:00:00.001000Z")", ""},
            {R"("core:datetime": "2024-05-02T00:00:00.001500Z")", "a gap of 0.0005 s"},
            {R"("core:datetime": "2024-05-02T00:00:03Z")", "a gap of 2.999 s"},
            {R"("core:frequency": 8e8)", ""}};
        for (const auto& [second, discontinuity] : cases) {
            const Recording recording =
                openRecording(writeSigmf(QByteArray(32000, 0), 1e6,
                                         R"({"core:sample_start": 0, "core:global_index": 50, "core:frequency": 8e8,
                    "core:datetime": "2024-05-01T23:59:59.999000Z"}, {"core:sample_start": 2000, )" +
                                             second + "}"));
            QCOMPARE(recording.captures.at(1).discontinuity, discontinuity);
            QCOMPARE(recording.warnings.empty(), discontinuity.empty());
        }
    }

    void samplesBeforeTheFirstCaptureAreLeftOut() {
        const Outcome found = run({"ofdm", writeSigmf(QByteArray(8 * 5000, 0) + floatBytes(transmit({})), 1.92e6,
                                                      R"({"core:sample_start": 5000})")});
        QVERIFY(found["offset_samples"] == 5480 && found.messages.contains("first capture starts at sample 5,000"));
    }

    void archivesOfEveryFormOpen() {
        const std::vector<Iq> samples{{1, 2}, {3, 4}};
        writeSigmf(floatBytes(samples), 1e6);
        for (const auto& [form, length] : {std::pair("pax", 150), {"gnu", 150}, {"ustar", 80}}) {
            QStringList arguments{"-C", path(""), "--format", form, "-cf", path("b.sigmf")};
            for (const QString& name : {QString(length, 'x'), QString("é 雷")}) {
                for (const QString part : {".sigmf-data", ".sigmf-meta"}) {
                    arguments << name + '/' + name + part;
                    writeFile(path(arguments.last()), readFile(path("a" + part)));
                }
            }
            QCOMPARE(QProcess::execute("tar", arguments), 0);
            const Recording recording = openRecording(path("b.sigmf"));
            QVERIFY(recording.samples == 2 && recording.read(0, 2) == samples);
            VERIFY_CONTAINS(QString::fromStdString(recording.warnings.at(0)), "xx.sigmf-meta is used");
        }
        writeFile(path("b.sigmf.gz"), QByteArray(40000, 1));
        VERIFY_CONTAINS(run({"ofdm", path("b.sigmf.gz")}).messages, "is compressed");
    }

    void resamplingKeepsAToneAndIsTheSameInPieces() {
        for (const double rateHz : {19.2e6, 25e6, 1e8 / 7, 20000001.0, 61.44e6}) {
            const auto tone = [](double seconds) {
                return Iq(std::polar(1.0, 2 * std::numbers::pi * 6.5e6 * seconds));
            };
            std::vector<Iq> samples(600000);
            for (int n = 0; n < std::ssize(samples); ++n) samples[n] = tone(n / rateHz);
            const Recording input = openRecording(writeSigmf(floatBytes(samples), rateHz));
            const Recording output = radio::resampled(input, 23.04e6);
            const std::vector<Iq> whole = output.read(0, 200000);
            for (int n = 2000; n < std::ssize(whole); n += 7)
                VERIFY_NEAR(std::abs(whole[n] - tone(n / output.rateHz.value_or(0))), 0, 2e-3);
            const std::vector<Iq> piece = radio::resampled(input, 23.04e6).read(131000, 5000);
            QVERIFY(std::equal(piece.begin(), piece.end(), whole.begin() + 131000));
        }
    }

    void aCellIsFoundAtAnyRateInTheFilesOwnSamples() {
        for (const double rateHz : {1.024e6, 2.048e6, 10e6, 19.2e6, 20e6, 25e6, 40e6}) {
            const Outcome found =
                receive({.blocks = 6, .firstFrame = 9, .frames = 1, .rateHz = rateHz, .delaySeconds = 1.5e-3});
            QVERIFY2(found["cell_id"] == 77 && found["mib"] == mibJson(2, 6, 9) && found["sample_rate_hz"] == rateHz &&
                         found.messages.contains("is resampled"),
                     qPrintable(found.out + found.messages));
            VERIFY_NEAR(found.number("frame_start_samples") / rateHz, 1.5e-3, 0.6e-6);
            VERIFY_NEAR(found.number("offset_samples") + found.number("subframes") * rateHz / 1000 +
                            found.number("trailing_samples"),
                        11.5e-3 * rateHz, 1.5);
            if (rateHz < 2e6) continue;  // The lowest rate cuts off the broadcast channel's edges.
            VERIFY_NEAR(found.number("cfo_hz"), 3000, 10);
            VERIFY_NEAR(found.number("pbch_evm"), 0, 0.05);
        }
    }

    void aResampledExportIsTheSameInAnyNumberOfBatches() {
        const QString file = writeSigmf(floatBytes(transmit({.blocks = 6, .rateHz = 10e6})), 10e6);
        const Outcome whole = run({"ofdm", file, "--offset", "2500", "-o", path("whole.sigmf-data")});
        QCOMPARE(whole.number("offset_samples"), 2500);
        VERIFY_NEAR(whole.number("pbch_evm"), 0, 0.05);
        QCOMPARE(run({"ofdm", file, "--offset", "2500", "-o", path("pieces.iq"), "--memory-limit", "16M"}).code, 0);
        const std::vector<Iq> expected = openRecording(path("whole.sigmf-meta")).read(0, 20 * 14 * 1024);
        const QByteArray pieces = readFile(path("pieces.iq"));
        QCOMPARE(pieces.size(), floatBytes(expected).size());
        for (std::size_t n = 0; n < expected.size(); ++n)
            VERIFY_NEAR(std::abs(reinterpret_cast<const Iq*>(pieces.constData())[n] - expected[n]), 0, 1e-3);
        QCOMPARE(openRecording(path("whole.sigmf-meta")).rateHz.value_or(0), 15.36e6);
    }

    void theMibGivesThePortsAndTheBandwidthOfACellWiderThanTheRecording() {
        const std::array bandwidths{6, 15, 25, 50, 75, 100};
        int index = 0;
        for (const bool extended : {false, true}) {
            for (const int ports : {1, 2, 4}) {
                const Transmission sent{.cellId = 100 * index + 1,
                                        .ports = ports,
                                        .extendedPrefix = extended,
                                        .blocks = bandwidths.at(index),
                                        .firstFrame = 1023 - 201 * index,
                                        .frames = 1};
                const Outcome found = receive(sent);
                QCOMPARE(found["mib"], mibJson(ports, sent.blocks, sent.firstFrame));
                QVERIFY(found["antenna_ports"] == ports && found["resource_blocks"] == sent.blocks &&
                        found["ports_and_blocks_guessed"] == false);
                VERIFY_NEAR(found.number("pbch_evm"), 0, 0.05);
                ++index;
            }
        }
    }

    void framesAreCombinedWhereOneDoesNotDecode() {
        Transmission sent{.firstFrame = 1022, .frames = 1, .broadcastNoise = 11};
        QVERIFY(receive(sent)["mib"].isNull());
        sent.frames = 10;
        QCOMPARE(receive(sent)["mib"], mibJson(2, 50, 1022));
    }

    void withoutItsCrcThePortsAndBlocksAreGuesses() {
        const Outcome found = receive({.frames = 8, .spoilsCrc = true});
        QVERIFY(found["mib"].isNull() && found["ports_and_blocks_guessed"] == true && found["cell_id"] == 77);
        VERIFY_CONTAINS(testing::runPlain({"ofdm", path("a.sigmf-meta")}).out, "guessed");
    }

    void theDemoBroadcastsItsMib() {
        QCOMPARE(run({"demo", "ofdm", "--ports", "4", "-o", path("demo")}).code, 0);
        QCOMPARE(run({"ofdm", path("demo/lte.sigmf-meta")})["mib"], mibJson(4, 25, 100));
    }

    void theDataIsMeasuredAgainstWhatWasSentAlsoWhereTheCloudsOverlap() {
        for (const char* sent : {"qpsk", "16qam", "64qam"}) {
            for (const char* snr : {"30", "10"}) {
                run({"demo", "ofdm", "--qam", sent, "--snr", snr, "--echo", "0", "-o", path("qam")});
                const Outcome found = run({"ofdm", path("qam/lte.sigmf-meta"), "--channel", "data"});
                QCOMPARE(found["modulation"].toString(), sent);
                if (QString(snr) == "30") VERIFY_NEAR(found.number("evm_percent"), 100 * std::pow(10, -1.5), 0.2);
            }
        }
    }

    void eachResourceBlockGetsItsOwnModulation() {
        std::mt19937 random(5);
        std::normal_distribution<float> noise(0, 0.02F);
        const std::vector<int> sides{2, 8, 4, 4, 2, 8};
        std::vector<std::vector<Iq>> blocks;
        for (const int side : sides) {
            const auto level = [&] {
                return static_cast<float>(2 * static_cast<int>(random() % side) + 1 - side) / static_cast<float>(side);
            };
            std::ranges::generate(blocks.emplace_back(144), [&] {
                return Iq{level() + noise(random), level() + noise(random)};
            });
        }
        QVERIFY(radio::classifyBlocks(blocks) == sides);
    }

    /// The demo's echo is turned by −1.8 rad against its direct path.
    void theChannelsResponseIsThatOfTheEcho() {
        run({"demo", "ofdm", "--echo", "0.5", "--delay", "10", "--snr", "50", "-o", path("echo")});
        const QJsonValue response = run({"ofdm", path("echo/lte.sigmf-meta")})["channel_response"];
        QCOMPARE(response["offset_hz"].toArray().size(), 300);
        const auto excess = [&](int index) {
            const double turns = response["offset_hz"][index].toDouble() * 10 / 7.68e6;
            return response["ports"][0]["gain_db"][index].toDouble() -
                   20 * std::log10(std::abs(1.0 + std::polar(0.5, -1.8 - 2 * std::numbers::pi * turns)));
        };
        for (int index = 0; index < 300; ++index) VERIFY_NEAR(excess(index), excess(100), 0.3);
    }

    /// Subframe 13 has one control symbol, and data in its first 21 resource blocks.
    void theRealCellsDataLeavesOutControlAndEmptyBlocks() {
        const QString file = testing::dataPath("radio/lte-1815mhz.sigmf-meta");
        if (!QFile::exists(file)) SKIP_AS_MISSING("radio/ in BURSTLENS_TEST_DATA");
        const Outcome found = run({"ofdm", file, "--channel", "data", "--first", "13", "--shown", "1"});
        QVERIFY(found["modulation"] == "qpsk" && found["modulations"][0]["resource_blocks"] == 21);
        QCOMPARE(found.number("points"), 21 * (13 * 12 - 12));
        VERIFY_NEAR(found.number("evm_percent"), found.number("pbch_evm_percent"), 8);
        // Its MIB is a8 0c 00, whose bits 4 to 6 are 0, 1 and 0.
        QVERIFY(found["phich"]["duration"] == "normal" && found["phich"]["resource"] == "1");
        QVERIFY(found.number("clipped") > 0 && !found.messages.contains("saturate"));
        VERIFY_CONTAINS(run({"ofdm", file, "-o", path("grid.sigmf-data")}).messages, "saturate");
    }

    void theRealCapturesFramesDecodeAlsoNarrowAndInNoise() {
        const QString reference = testing::dataPath("radio/reference.json");
        if (!QFile::exists(reference)) SKIP_AS_MISSING("radio/ in BURSTLENS_TEST_DATA");
        const QJsonObject truth = testing::readJson(reference);
        const Recording narrow =
            radio::resampled(openRecording(testing::dataPath("radio/" + truth["file"].toString())), 1.92e6);
        std::mt19937 random(1);
        for (const QJsonValue frame : truth["frames"].toArray()) {
            std::vector<Iq> samples = narrow.read(frame["start_sample"].toInteger() / 12 - 500, 12000);
            double power = 0;
            for (const Iq z : samples) power += std::norm(z) / static_cast<double>(samples.size());
            std::normal_distribution<float> noise(0, static_cast<float>(std::sqrt(power / 2)));
            for (Iq& z : samples) z += Iq{noise(random), noise(random)};
            QCOMPARE(run({"ofdm", writeSigmf(floatBytes(samples), 1.92e6)})["mib"],
                     mibJson(truth["antenna_ports"].toInt(), truth["resource_blocks"].toInt(),
                             frame["frame_number"].toInt()));
        }
    }
};

REGISTER_SUITE("recordings", RecordingsTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "recordings_test.moc"
