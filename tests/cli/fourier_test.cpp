// The spectrum and ofdm commands on generated signals.
#include <QTest>
#include <complex>
#include <random>

#include "app/demos/synthetic_product.h"
#include "app/model/recording.h"
#include "gpu/bench/plain_formulas.h"
#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::readFile;
using testing::run;
using testing::writeFile;
using Complex = std::complex<double>;

const double turn = 2 * std::acos(-1.0);

CFloat32 sampleOf(Complex z) { return {static_cast<float>(z.real()), static_cast<float>(z.imag())}; }

template <class T>
QByteArray bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), static_cast<qsizetype>(values.size() * sizeof(T))};
}

std::vector<std::int16_t> randomValues(std::size_t count, int amplitude) {
    std::mt19937 random(1);
    std::vector<std::int16_t> values(count);
    for (std::int16_t& value : values)
        value = static_cast<std::int16_t>(static_cast<int>(random() % (2 * amplitude + 1)) - amplitude);
    return values;
}

class FourierTest : public testing::Suite {
    Q_OBJECT

    void writeMeta(const QString& name, const QString& type, const QByteArray& more = {}) {
        writeFile(path(name + ".sigmf-meta"), R"({"global": {"core:datatype": ")" + type.toUtf8() +
                                                  R"(", "core:sample_rate": 1.92e6)" + more +
                                                  R"(}, "captures": [], "annotations": []})");
    }

private slots:
    /// Only complex samples can tell a fringe's direction.
    void aChainCarriesTheComplexCoherence() {
        const Tile reference = makeSpeckle({.size = {256, 256}}).secondary;
        testing::writeRaster(path("flat.tif"), reference.view);
        for (const double cyclesPerLine : {0.0625, -0.125}) {
            const Tile fringed = testing::makeTile<CFloat32>(reference.view.region, [&](int line, int sample) {
                return sampleOf(plain::sampleAt(reference.view, line, sample) *
                                std::polar(1.0, -turn * cyclesPerLine * line));
            });
            testing::writeRaster(path("fringed.tif"), fringed.view);
            const QStringList command{"spectrum", path("flat.tif"), path("fringed.tif"), "--source"};
            const testing::Outcome complex = run(command + QStringList{"coherence:complex,window=3x3"});
            QVERIFY2(complex.code == 0, qPrintable(complex.messages));
            VERIFY_NEAR(complex.number("doppler_centroid_cycles"), cyclesPerLine, 0.005);
            const testing::Outcome real = run(command + QStringList{"coherence:coherence,window=3x3"});
            QVERIFY(real.code == 0 && std::isnan(real.number("doppler_centroid_cycles")));
        }
    }

    void theGridIsTheDftOfEachSymbolInAnyNumberOfBatches() {
        const std::vector<std::int16_t> values = randomValues(2 * (std::size_t{150} * 7680 + 77 + 100), 9000);
        writeFile(path("noise.bin"), bytesOf(values));
        const QStringList command{"ofdm", path("noise.bin"), "--offset", "77", "--cfo", "-3210"};
        const testing::Outcome outcome = run(command + QStringList{"-o", path("grid.sigmf-data")});
        QVERIFY(outcome["fft_size"] == 512 && outcome["subframes"] == 150 && outcome["cell_id"].isNull() &&
                outcome["clipped"] == 0 && outcome["trailing_samples"] == 100);
        VERIFY_CONTAINS(outcome.messages, "The last 100 samples are a trailing part");
        const QByteArray grid = readFile(path("grid.sigmf-data"));
        QCOMPARE(grid.size(), 150 * 14 * 512 * 4);
        std::vector<Complex> body;
        for (std::size_t n = 77 + 150 * 7680 - 512; body.size() < 512; ++n)
            body.push_back(Complex(values[2 * n], values[2 * n + 1]) *
                           std::polar(1 / std::sqrt(512), turn * 3210 * static_cast<double>(n) / 7.68e6));
        const auto* bin = reinterpret_cast<const CInt16*>(grid.constData() + grid.size()) - 512;
        for (const Complex truth : plain::dft(body, -1)) {
            VERIFY_NEAR(std::abs(truth - Complex(bin->re, bin->im)), 0, 1);
            ++bin;
        }
        QCOMPARE(run(command + QStringList{"-o", path("small.iq"), "--memory-limit", "16M"}).code, 0);
        const QByteArray batched = readFile(path("small.iq"));
        QVERIFY(std::equal(
            reinterpret_cast<const std::int16_t*>(grid.begin()), reinterpret_cast<const std::int16_t*>(grid.end()),
            reinterpret_cast<const std::int16_t*>(batched.begin()),
            reinterpret_cast<const std::int16_t*>(batched.end()), [](int a, int b) { return std::abs(a - b) <= 1; }));
        QVERIFY(run({"ofdm", path("noise.bin")})["offset_samples"] == 0);
    }

    void aModulatedGridComesBackWithNoFlags() {
        std::vector<float> grid;
        for (const std::int16_t value : randomValues(std::size_t{2} * 3 * 12 * 256, 99))
            grid.push_back(static_cast<float>(value) / 100);
        writeFile(path("grid.cf32"), bytesOf(grid));
        QCOMPARE(run({"ofdm", path("grid.cf32"), "--modulate", "--fft-size", "256", "--prefix", "extended", "-o",
                      path("wave.sigmf-data")})
                     .number("subframes"),
                 3);
        const testing::Outcome back = run({"ofdm", path("wave.sigmf-meta"), "-o", path("back.sigmf-data")});
        QVERIFY(back["fft_size"] == 256 && back["cyclic_prefix"] == "extended" && back["offset_samples"] == 0 &&
                back["cfo_hz"] == 0);
        const QByteArray bytes = readFile(path("back.sigmf-data"));
        QCOMPARE(bytes.size(), bytesOf(grid).size());
        for (std::size_t at = 0; at < grid.size(); ++at)
            VERIFY_NEAR(reinterpret_cast<const float*>(bytes.constData())[at], grid[at], 1e-5);
        VERIFY_CONTAINS(run({"ofdm", path("back.sigmf-data"), "--modulate", "--fft-size", "512"}).messages,
                        "this grid has an FFT size of 256");
        VERIFY_CONTAINS(run({"ofdm", path("wave.sigmf-meta"), "-o", path("wave.sigmf-data")}).messages, "is an input");
    }

    void everySampleTypeReadsAlikeAndSaturatesAtItsOwnLimits() {
        // 100 − 3j in every sample, so that bin 0 of each symbol is √128 times that.
        const std::vector<std::tuple<QString, QByteArray, QByteArray, int>> types{
            {"ci8", "64fd", "7fde", 14},
            {"cu8", "e47d", "ff5e", 14},
            {"ci16_be", "0064fffd", "046bffde", 0},
            {"cu16_le", "6480fd7f", "6b84de7f", 0},
            {"ci32_le", "64000000fdffffff", "6b040000deffffff", 0},
            {"cu32_be", "800000647ffffffd", "8000046b7fffffde", 0},
            {"cf32_be", "42c80000c0400000", "448d6b", 0},
            {"cf64_be", "4059000000000000c008000000000000", "4091ad7", 0}};
        for (const auto& [type, sample, first, clipped] : types) {
            writeFile(path("t.sigmf-data"), QByteArray::fromHex(sample).repeated(1920));
            writeMeta("t", type);
            QCOMPARE(run({"ofdm", path("t.sigmf-data"), "-o", path("u.sigmf-data")}).number("clipped"), clipped);
            QCOMPARE(readFile(path("u.sigmf-data")).toHex().left(first.size()), first);
            QCOMPARE(testing::readJson(path("u.sigmf-meta")).value("global")["core:datatype"], type);
        }
        writeFile(path("full.iq"), QByteArray::fromHex("ff7f0080").repeated(7680));
        QCOMPARE(run({"ofdm", path("full.iq"), "-o", path("full2.iq")}).number("clipped"), 28);
        QCOMPARE(readFile(path("full2.iq")).left(8).toHex(), "ff7f008000000000");
    }

    void theSearchFindsWhatTheDemoSends() {
        const std::vector<std::tuple<QString, int, int, int, int, int, QString>> cases{
            {"normal", 512, 1, 42, 1000, 1200, "16qam"},
            {"normal", 128, 2, 0, 1919, -49000, "64qam"},
            {"extended", 256, 4, 503, 0, 22500, "qpsk"}};
        for (const auto& [prefix, size, ports, cell, start, carrier, qam] : cases) {
            QCOMPARE(run({"demo",
                          "ofdm",
                          "-o",
                          path("demo"),
                          "--cyclic-prefix",
                          prefix,
                          "--bins",
                          QString::number(size),
                          "--ports",
                          QString::number(ports),
                          "--cell",
                          QString::number(cell),
                          "--start",
                          QString::number(start),
                          "--carrier",
                          QString::number(carrier),
                          "--qam",
                          qam,
                          "--echo",
                          "0"})
                         .code,
                     0);
            const testing::Outcome found = run({"ofdm", path("demo/lte.sigmf-data"), "--channel", "data"});
            QVERIFY2(found["cell_id"] == cell && found["antenna_ports"] == ports && found["offset_samples"] == start &&
                         found["cyclic_prefix"] == prefix && found["modulation"] == qam,
                     qPrintable(found.out));
            VERIFY_NEAR(found.number("cfo_hz"), carrier, 5);
            VERIFY_NEAR(found.number("evm"), 0.034,
                        0.003);  // 30 dB is 0.0316, and the channel's estimate adds a little.
        }
        // As bare samples, which have neither a rate nor a size.
        QVERIFY(QFile::copy(path("demo/lte.sigmf-data"), path("bare.dat")));
        QCOMPARE(run({"ofdm", path("bare.dat")}).number("cell_id"), 503);
    }

    void anEchoBeyondThePrefixCannotBeEqualised() {
        const auto evm = [&](const QString& delay, const QString& prefix) {
            run({"demo", "ofdm", "-o", path("demo"), "--echo", "0.5", "--delay", delay, "--cyclic-prefix", prefix,
                 "--qam", "qpsk"});
            return run({"ofdm", path("demo/lte.sigmf-data"), "--channel", "data"}).number("evm");
        };
        QVERIFY(evm("24", "normal") < 0.05 && evm("90", "normal") > 0.2 && evm("90", "extended") < 0.07);
    }

    void aHugeCaptureOpensWithoutBeingRead() {
        QFile file(path("huge.sigmf-data"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(10'000'000'000));
        writeMeta("huge", "ci16_le");
        QCOMPARE(run({"info", path("huge.sigmf-meta")}).number("samples"), 2.5e9);
        QCOMPARE(testing::runPlain({"ofdm", path("huge.sigmf-meta"), "--sample-format", "cf32"}).code, 1);
        writeMeta("huge", "cf32_le");
        QCOMPARE(run({"ofdm", path("huge.sigmf-meta"), "--first", "650000"}).number("subframes"), 651041);
    }

    void badRecordingsAreNamed() {
        for (const auto& [bytes, cause] : {std::pair(0, "the file is empty"),
                                           {40001, "its 40,001 bytes are an odd count"},
                                           {40002, "its 40,002 bytes are not a whole number"},
                                           {400, "it is shorter than one subframe"}}) {
            writeFile(path("bad.sigmf-data"), QByteArray(bytes, 1));
            writeFile(path("bad.bin"), QByteArray(bytes, 1));
            writeMeta("bad", "ci16_le");
            for (const QString name : {"bad.sigmf-data", "bad.bin"}) {
                const testing::Outcome outcome = run({"ofdm", path(name), "-o", path("never.sigmf-data")});
                VERIFY_CONTAINS(outcome.messages, name + ": " + cause);
                QVERIFY(outcome.code == 1 && !QFile::exists(path("never.sigmf-data")) &&
                        !QFile::exists(path("never.sigmf-meta")));
            }
        }
        writeMeta("bad", "rf32_le");
        VERIFY_CONTAINS(run({"ofdm", path("bad.sigmf-meta")}).messages, "must be a complex type");
        writeMeta("bad", "ci16_le", R"(, "core:num_channels": 2)");
        VERIFY_CONTAINS(run({"ofdm", path("bad.sigmf-meta")}).messages, "num_channels must be 1");
        VERIFY_CONTAINS(run({"ofdm", path("bad.bin"), "--sample-rate", "48000"}).messages, "at which LTE is read");
    }

    void spectraShowAToneAChirpAndTheirPower() {
        const PairTiles noise = makeSpeckle({.size = {400, 1100}, .referenceType = SampleType::CFloat32});
        // Three lines averaged give a centroid, which is then moved to 0.1 at the middle line and made to rise.
        const auto sample = [&](int y, int x) {
            Complex sum;
            for (int line = y; line < y + 3; ++line)
                sum += Complex(noise.reference.as<CFloat32>().at(line, x).re,
                               noise.reference.as<CFloat32>().at(line, x).im);
            return sum / std::sqrt(3.0) * std::polar(1.0, turn * (0.1 * y + 0.002 * std::pow(y - 198.5, 2)));
        };
        testing::writeRaster(path("clean.tif"), testing::makeTile<CFloat32>({0, 0, 398, 1100}, [&](int y, int x) {
                                                    return sampleOf(sample(y, x));
                                                }).view);
        testing::writeRaster(path("tone.tif"),
                             testing::makeTile<CFloat32>({0, 0, 398, 1100}, [&](int y, int x) {
                                 return sampleOf(sample(y, x) + (y < 200 ? std::polar(30.0, y * y - turn * x / 8) : 0));
                             }).view);
        const testing::Outcome clean = run({"spectrum", path("clean.tif"), "--line-rate", "500", "-o", path("s.csv")});
        QVERIFY(clean["interference"].toArray().isEmpty() && clean["annotated_doppler_centroid_hz"].isNull() &&
                readFile(path("s.csv")).count('\n') == 1 + 512 + 128);
        VERIFY_NEAR(clean["range"]["power_db"][100].toDouble(), 10 * std::log10(20000), 0.6);
        VERIFY_NEAR(clean.number("doppler_centroid_hz"), 50, 1);
        VERIFY_NEAR(clean.number("doppler_rate_hz_s"), 0.004 * 500 * 500, 2);
        const testing::Outcome pair = run({"spectrum", path("clean.tif"), path("tone.tif"), "--range-rate", "64e6"});
        QVERIFY(pair["interference"].toArray().size() == 1 && pair["interference"][0]["image"] == "secondary" &&
                pair["interference"][0]["frequency"] == -8e6);
        QVERIFY(run({"spectrum", path("tone.tif"), "--region", "0,200 1099,200 500,397"})["interference"]
                    .toArray()
                    .isEmpty());
    }

    void anImagesSpectrumPeaksAtItsWave() {
        testing::writeBands(path("wave.tif"), {64, 100}, 1, "Float32", [](int, int y, int x) {
            return x == 7 && y < 9 ? NAN : 50 + std::cos(turn * (0.25 * x - 0.125 * y));
        });
        QCOMPARE(run({"spectrum", path("wave.tif"), "-o", path("plane.tif")}).code, 0);
        const testing::StoredRaster plane = testing::readRaster(path("plane.tif"));
        int above = 0;
        testing::forPixels(Region::of(plane.size()), [&](int y, int x) {
            above += plane.at(0, y, x) > plane.at(0, 32 - 8, 50 + 25) - 1 ? 1 : 0;
        });
        QCOMPARE(above, 2);
        VERIFY_NEAR(plane.transform[0] + (50 + 25 + 0.5) * plane.transform[1], 0.25, 1e-12);
    }

    void aBurstsDopplerIsTheAnnotatedOne() {
        demos::writeSyntheticAnnotation(path("a.SAFE").toStdString(), {.bursts = 2, .samples = 256});
        demos::writeSyntheticAnnotation(path("b.SAFE").toStdString(), {.day = 13, .bursts = 2, .samples = 256});
        Context context(testing::device(), 1 << 30);
        demos::fillWithSpeckle(path("a.SAFE").toStdString(), path("b.SAFE").toStdString(), 0, context);
        const testing::Outcome pair = run({"spectrum", path("a.SAFE"), path("b.SAFE"), "--burst", "2", "--deramp"});
        QVERIFY(pair["burst"] == 2 && pair["range"]["unit"] == "Hz" &&
                pair["azimuth"]["common_bandwidth"].toDouble() < 450);
        VERIFY_NEAR(pair["range"]["frequency"][0].toDouble(), -64.345e6 / 2, 1e3);
        VERIFY_NEAR(pair.number("doppler_centroid_hz"), pair.number("annotated_doppler_centroid_hz"), 2);
        VERIFY_NEAR(pair.number("doppler_rate_hz_s"), pair.number("annotated_doppler_rate_hz_s"), 2);
        VERIFY_CONTAINS(run({"spectrum", path("a.SAFE"), "--burst", "3"}).messages, "there is no burst 3");
    }

    void aFringeEvery25SamplesReadsItsTrueCoherence() {
        const PairTiles pair = makeSpeckle({.size = {200, 500}, .coherence = 0.9});
        testing::writeRaster(path("m.tif"), pair.reference.view);
        testing::writeRaster(path("s.tif"), testing::makeTile<CFloat32>(pair.secondary.view.region, [&](int y, int x) {
                                                return times(pair.secondary.as<CFloat32>().at(y, x),
                                                             sampleOf(std::polar(1.0, turn * x / 25)));
                                            }).view);
        QVERIFY(run({"coherence", path("m.tif"), path("s.tif")}).number("mean") < 0.35);
        VERIFY_NEAR(run({"coherence", path("m.tif"), path("s.tif"), "--remove-fringes"}).number("mean"), 0.9, 0.003);
    }
};

REGISTER_SUITE("fourier", FourierTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "fourier_test.moc"
