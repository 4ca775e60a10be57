// Finished interferograms, networks of them, other sensors' images and pairs without orbits, all made here.
#include <QDir>

#include <QJsonArray>
#include "gpu/bench/speckle.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/formats.h"
#include "tests/support/hdf5_file.h"
#include "tests/support/opened.h"
#include "tests/support/processors.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::makeTile;
using testing::Outcome;
using testing::run;

class FinishedTest : public testing::Suite {
    Q_OBJECT

    static constexpr Region scene_{0, 0, 20, 30};
    /// Towards the satellite, for a radian of Sentinel-1's.
    static constexpr double centimetres_ = -100 * 0.05546576 / (4 * M_PI);

    /// It grows by `slope` with each sample, from the no-data 0 of the first.
    static Tile ramp(float slope) {
        return makeTile<float>(scene_, [slope](int, int sample) { return slope * static_cast<float>(sample); });
    }
    static Tile level(float value) {
        return makeTile<float>(scene_, [value](int, int) { return value; });
    }

    QString write(const QString& name, const Tile& values) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        testing::writeRaster(path(name), values.view, {.transform = {{22, 0.001, 0, 38, 0, -0.001}}});
        return path(name);
    }

    /// Each line of an amplitude, and then that of the values, as ISCE2 and ROI_PAC store them.
    static QByteArray afterAmplitude(const Tile& values) {
        QByteArray bytes;
        for (int line = 0; line < scene_.lines; ++line) {
            for (const Tile& band : {level(500), values})
                bytes.append(reinterpret_cast<const char*>(band.view.pointer(line, 0)), qsizetype{4} * scene_.samples);
        }
        return bytes;
    }

    static void verifyUnwrapped(const QStringList& arguments, double coherence) {
        const Outcome found = run(QStringList{"interferogram", "--at", "20,5"} + arguments);
        QVERIFY2(found["holds"] == "unwrapped", qPrintable(arguments[0] + found.messages));
        QCOMPARE(found["valid_pixels"], 20 * 29);
        VERIFY_NEAR(found.number("mean_coherence"), coherence, 1e-3);
        VERIFY_NEAR(found["at"]["values"]["displacement"].toDouble(), 10 * centimetres_, 1e-3);
    }

private slots:
    void eachMakersPhaseHasItsBandSignAndCoherence() {
        write("hyp3/S1AA_20240101T060000_20240113T060000_VVP012_unw_phase.tif", ramp(0.5));
        write("hyp3/S1AA_20240101T060000_20240113T060000_VVP012_corr.tif", level(0.7F));
        verifyUnwrapped({path("hyp3")}, 0.7);
        const auto towards = static_cast<float>(0.5 * centimetres_ / 100);
        verifyUnwrapped({write("hyp3/S1AA_20240101T060000_20240113T060000_VVP012_los_disp.tif", ramp(towards))}, 0.7);

        // Bytes, in the simplest format that GDAL reads under any name.
        testing::writeFile(path("lics/20240101_20240113.geo.cc.tif"), "P5 30 20 255\n" + QByteArray(600, '\xcc'));
        verifyUnwrapped({write("lics/20240101_20240113.geo.unw.tif", ramp(0.5))}, 0.8);

        for (const auto& [name, values] :
             {std::pair("geo_240101-240113.unw", ramp(0.5)), {"geo_240101-240113.cor", level(0.6F)}}) {
            testing::writeFile(path(name), afterAmplitude(values));
            testing::writeFile(path(name) + ".rsc",
                               "WIDTH 30\nFILE_LENGTH 20\nWAVELENGTH 0.05546576\nDATE12 240101-240113\n");
        }
        verifyUnwrapped({path("geo_240101-240113.unw")}, 0.6);

        testing::writeDimap(path("snap.dim"),
                            {{"ifg_VV_01Jan2024_13Jan2024", makeSpeckle({.size = scene_.size()}).secondary},
                             {"coh_VV_01Jan2024_13Jan2024", level(0.5F)},
                             {"Unw_Phase_ifg_01Jan2024_13Jan2024", ramp(0.5)}});
        verifyUnwrapped({path("snap.dim"), "--wavelength", "0.05546576"}, 0.5);
        QCOMPARE(run({"interferogram", path("snap.dim"), "--image", "ifg_VV_01Jan2024_13Jan2024"})["holds"], "wrapped");

        QCOMPARE(run({"interferogram", path("hyp3"), "-o", path("ours.tif")}).code, 0);
        const Outcome ours = run({"interferogram", path("ours.tif"), "--at", "20,5"});
        VERIFY_NEAR(ours["at"]["values"]["displacement"].toDouble(), 10 * centimetres_, 1e-3);
        VERIFY_NEAR(ours["at"]["longitude"].toDouble(), 22.0205, 1e-6);
    }

    void aGunwTakesTheCoherenceOfItsOwnGrid() {
        const std::string grids = "/science/LSAR/GUNW/grids/frequencyA/";
        testing::Hdf5File(path("gunw.h5"))
            .addArray((grids + "unwrappedInterferogram/HH/unwrappedPhase").c_str(), {2, 2}, H5T_IEEE_F32LE,
                      {9, 7, 0.5, 1})
            .addArray((grids + "unwrappedInterferogram/HH/coherenceMagnitude").c_str(), {2, 2}, H5T_IEEE_F32LE,
                      std::vector(4, 0.75))
            .addArray((grids + "wrappedInterferogram/HH/coherenceMagnitude").c_str(), {4, 4}, H5T_IEEE_F32LE,
                      std::vector(16, 0.25));
        const Outcome found = run({"interferogram", path("gunw.h5")});
        QCOMPARE(found["holds"], "unwrapped");
        VERIFY_NEAR(found.number("mean_coherence"), 0.75, 1e-3);
    }

    void wrappedPhaseIsAveragedOnTheCircle() {
        const QString file = write("seam.tif", makeTile<float>(scene_, [](int line, int sample) {
                                       return (line + sample) % 2 == 0 ? 3.1F : -3.1F;
                                   }));
        QCOMPARE(run({"blur", file, "--holds", "wrapped", "--sigma", "2", "-o", path("blurred.tif")}).code, 0);
        VERIFY_NEAR(std::abs(testing::readRaster(path("blurred.tif")).at(0, 10, 15)), M_PI, 0.01);
        const Outcome region = run({"view", file, "--holds", "wrapped", "--measure", "0,0 9,9"});
        VERIFY_NEAR(std::abs(region["measure"]["mean"].toDouble()), M_PI, 0.01);
        VERIFY_CONTAINS(run({"wavelet", file, "--holds", "wrapped"}).messages, "wrapped phase");
    }

    void anUnwrappedProfileGoesOnBeyondAHole() {
        const QString file = write("holed.tif", makeTile<float>(scene_, [](int, int sample) {
                                       return sample >= 8 && sample < 12 ? NAN : 0.01F * static_cast<float>(sample + 1);
                                   }));
        // Metres need no wavelength to be centimetres.
        const Outcome found = run({"interferogram", file, "--holds", "metres-away", "--profile-width", "0",
                                   "--measure-line", "2,5 22,5", "-o", path("cm.tif")});
        const QJsonArray values = found["measure_line"]["displacement_cm"].toArray();
        QCOMPARE(values.size(), 21);
        QVERIFY(values[8].isNull());
        VERIFY_NEAR(values.last().toDouble(), -20, 1e-3);
        VERIFY_NEAR(found["measure_line"]["peak_to_trough_cm"].toDouble(), 20, 1e-3);
        QVERIFY(found["fringe_cm"].isNull() && found["residues"].isNull());
        VERIFY_NEAR(testing::readRaster(path("cm.tif")).at(0, 5, 19), -20, 1e-3);
    }

    void aNetworkShowsItsErrorsAndItsParts() {
        const auto add = [&](const char* dates, const Tile& phase) {
            write(QString("net/%1/%1.geo.unw.tif").arg(dates), phase);
        };
        add("20240101_20240113", ramp(0.1F));
        add("20240113_20240125", ramp(0.2F));
        add("20240101_20240125", makeTile<float>(scene_, [](int line, int sample) {
                return 0.3 * sample + (line >= 18 && sample > 0 ? 2 * M_PI : 0);
            }));
        add("20240301_20240313", ramp(0.1F));
        const Outcome stack = run({"stack", path("net"), "--reference", "1,0", "--at", "11,5", "--table", "history",
                                   "-o", path("history.csv")});
        QCOMPARE(stack["triangles"], 1);
        QCOMPARE(stack["closure_error_pixels"], 2 * 29);
        VERIFY_NEAR(stack["history"][2]["phase_rad"].toDouble(), 3, 1e-5);
        QVERIFY(stack["history"][3]["phase_rad"].isNull());
        VERIFY_CONTAINS(stack.messages, "falls into 2 parts");
        QCOMPARE(testing::readFile(path("history.csv")).count('\n'), 6);
        QVERIFY(!stack.messages.contains("do not close"));
        // Least squares puts two thirds of the error into the last date.
        VERIFY_NEAR(stack["displacement_range_cm"][0].toDouble(), (0.3 * 28 + 4 * M_PI / 3) * centimetres_, 1e-3);

        const Outcome atError =
            run({"stack", path("net"), "--reference", "1,0", "--at", "11,19", "-o", path("net.csv")});
        VERIFY_CONTAINS(atError.messages, "1 of 1 triangles do not close");
        QStringList columns = QString(testing::readFile(path("net.csv"))).section('\n', 0, 0).split(',');
        QVERIFY(columns.contains("reference-place"));
        QCOMPARE(columns.removeDuplicates(), 0);
    }

    void sicdIsTransposedInEveryPixelType() {
        const Tile pixels = makeTile<CFloat32>({0, 0, 5, 7}, [](int line, int sample) {
            return CFloat32{static_cast<float>(10 * line + 40), static_cast<float>(10 * sample)};
        });
        for (const char* type : {"RE32F_IM32F", "RE16I_IM16I", "AMP8I_PHS8I"}) {
            for (const int sign : {-1, 1}) {
                testing::writeSicd(path("a.nitf"), pixels, type, sign);
                const Tile read = testing::pixelsOf(testing::openImage(path("a.nitf")).raster);
                QVERIFY(read.view.region == pixels.view.region);
                VERIFY_NEAR(read.as<CFloat32>().at(3, 6).re, 70, 1.5);
                VERIFY_NEAR(read.as<CFloat32>().at(3, 6).im, -sign * 60, 1.5);
            }
        }
    }

    void iceyeIsItsTwoArraysAndNotItsLargest() {
        testing::Hdf5File(path("iceye.h5"))
            .addArray("/s_i", {2, 3}, H5T_IEEE_F32LE, {1, 2, 3, 4, 5, 6.5})
            .addArray("/s_q", {2, 3}, H5T_IEEE_F32LE, {6, 5, 4, 3, 2, -1})
            .addEmptyArray("/antenna_pattern_compensation", {9, 9}, H5T_IEEE_F32LE);
        const CFloat32 last = testing::pixelsOf(testing::openImage(path("iceye.h5")).raster).as<CFloat32>().at(1, 2);
        QVERIFY(last.re == 6.5F && last.im == -1);
    }

    void imagesOfUnequalSizesNeedAndGetCoregistration() {
        const PairTiles pair = makeSpeckle({.size = {400, 420}, .coherence = 0.9F});
        const auto cut = [](const Tile& tile, Region part) {
            return makeTile<CFloat32>(Region::of(part.size()), [&](int line, int sample) {
                CFloat32 z;
                withComplex(ConstView(tile.view),
                            [&](auto typed) { z = toFloat(typed.at(part.line + line, part.sample + sample)); });
                return z;
            });
        };
        testing::writeRaster(path("a.tif"), cut(pair.reference, {30, 0, 360, 400}).view);
        testing::writeRaster(path("b.tif"), cut(pair.secondary, {0, 17, 400, 380}).view);
        const QStringList files{path("a.tif"), path("b.tif")};
        const Outcome offsets = run(QStringList{"offsets", "-o", path("patches.csv")} + files);
        VERIFY_NEAR(offsets.number("offset_lines"), 30, 0.02);
        VERIFY_NEAR(offsets.number("offset_samples"), -17, 0.02);
        QCOMPARE(testing::readFile(path("patches.csv")).count('\n'), offsets["patches"].toInt() + 1);
        for (const char* command : {"coherence", "interferogram", "stack"}) {
            const Outcome refused = run(QStringList{command} + files);
            QCOMPARE(refused.code, 1);
            VERIFY_CONTAINS(refused.messages, "--coregister");
        }
        const Outcome coherence = run(QStringList{"coherence", "--coregister"} + files);
        VERIFY_NEAR(coherence.number("mean"), 0.9, 0.02);
        VERIFY_CONTAINS(coherence.messages, "flat-earth phase");
    }

    void threeComplexFilesAreAStackInTheOrderOfTheirDays() {
        const PairTiles pair = makeSpeckle({.size = {120, 200}, .coherence = 0.8F});
        write("slcs/a_20240125.tif", pair.secondary);
        write("slcs/b_20240101.tif", pair.reference);
        write("slcs/c_20240113.tif", pair.reference);
        const Outcome stack = run({"stack", path("slcs")});
        QCOMPARE(stack["dates"][2]["date"], "2024-01-25");
        VERIFY_NEAR(stack["pairs"][0]["coherence"].toDouble(), 1, 1e-4);
        VERIFY_NEAR(run({"coherence", path("slcs"), "--pair", "2,3"}).number("mean"), 0.8, 0.02);
    }

    void aCheckTakesEachForWhatItIs() {
        const Outcome complex = run({"qa", path("slcs"), "-o", path("slcs-qa")});
        QCOMPARE(complex["stacks"][0]["pairs"].toArray().size(), 3);
        VERIFY_NEAR(complex["stacks"][0]["pairs"][1]["coherence"].toDouble(), 0.8, 0.02);

        // Four dates with all six pairs, of which one is off by a cycle in its last five lines.
        for (int first = 1; first < 4; ++first) {
            for (int second = first + 1; second <= 4; ++second) {
                const double error = first == 2 && second == 4 ? 2 * M_PI : 0;
                write(QString("six/2024010%1_2024010%2.geo.unw.tif").arg(first).arg(second),
                      makeTile<float>(scene_, [=](int line, int sample) {
                          return 0.1 * (second - first) * (sample + 1) + (line >= 15 ? error : 0);
                      }));
            }
        }
        const Outcome unwrapped = run({"qa", path("six"), "-o", path("six-qa")});
        const QJsonValue stack = unwrapped["items"][0];
        QVERIFY2(stack["kind"] == "stack" && unwrapped["counts"]["fail"] == 1, qPrintable(unwrapped.out));
        VERIFY_NEAR(stack["measures"]["closure_error_share"].toDouble(), 0.25, 1e-6);
        VERIFY_CONTAINS(stack["reasons"][0].toString(), "(most likely 2024-01-02 to 2024-01-04)");
        QCOMPARE(unwrapped["items"][1]["subject"], "interferograms");
    }
};

REGISTER_SUITE("finished", FinishedTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "finished_test.moc"
