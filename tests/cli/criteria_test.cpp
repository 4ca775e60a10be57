// ESD with the measures of ISCE2 and SNAP, and within a region, against their formulas in double precision.
#include <QTest>
#include <numbers>

#include "gpu/bench/plain_formulas.h"
#include "tests/support/command.h"
#include "tests/support/files.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using plain::Complex;
using testing::Outcome;
using testing::run;

constexpr Region overlapRegion{0, 0, 120, 1000};

struct Pixel {
    double measure = -1;
    Complex phasor;
};

class CriteriaTest : public testing::Suite {
    Q_OBJECT

    /// The reference and the secondary at the end of the first burst, then at the start of the second.
    std::array<Tile, 4> looks_;

    Complex at(std::size_t look, int line, int sample) const {
        return plain::sampleAt(looks_.at(look).view, line, sample);
    }
    Complex difference(int line, int sample) const {
        return at(0, line, sample) * std::conj(at(1, line, sample)) * std::conj(at(2, line, sample)) *
               at(3, line, sample);
    }

    Pixel snap(int line, int sample) const {
        Complex cross;
        double first = 0;
        double second = 0;
        testing::forPixels(Region{line - 2, sample - 2, 5, 5}.intersected(overlapRegion), [&](int y, int x) {
            if (at(0, y, x) == 0.0 || at(1, y, x) == 0.0) return;
            cross += at(0, y, x) * std::conj(at(1, y, x));
            first += std::norm(at(0, y, x));
            second += std::norm(at(1, y, x));
        });
        const Complex d = difference(line, sample);
        return d == 0.0 ? Pixel() : Pixel{std::abs(cross) / std::sqrt(first * second), d / std::abs(d)};
    }

    std::function<Pixel(int, int)> isce2() const {
        constexpr Size cells{overlapRegion.lines / 5, overlapRegion.samples / 15};
        std::vector<Complex> sums(cells.pixels());
        testing::forPixels({0, 0, 5 * cells.lines, 15 * cells.samples},
                           [&](int y, int x) { sums[y / 5 * cells.samples + x / 15] += difference(y, x); });
        return [=](int line, int sample) {
            const auto unit = [&](int row, int column) {
                return std::polar(1.0, std::arg(sums[row * cells.samples + column]));
            };
            if (!Region{4, 4, cells.lines - 8, cells.samples - 8}.contains(line / 5, sample / 15)) return Pixel();
            Complex mean;
            testing::forPixels({line / 5 - 2, sample / 15 - 2, 5, 5},
                               [&](int row, int column) { mean += unit(row, column) / 25.0; });
            return Pixel{std::abs(mean), unit(line / 5, sample / 15)};
        };
    }

    /// The result at its own threshold, and the sweep at two others.
    static void compare(const Outcome& esd, double own, const std::function<Pixel(int, int)>& formula) {
        for (const double threshold : {own, 0.1, 0.7}) {
            Complex sum;
            double separations = 0;
            double kept = 0;
            double borderline = 0;
            testing::forPixels(overlapRegion, [&](int line, int sample) {
                const Pixel pixel = formula(line, sample);
                borderline += std::abs(pixel.measure - threshold) < 1e-6 ? 1 : 0;
                if (pixel.measure < threshold) return;
                sum += pixel.phasor;
                separations += 4920 - 240.0 * sample / (overlapRegion.samples - 1);
                ++kept;
            });
            const QJsonValue found = threshold == own ? QJsonValue(esd.json) : esd["sweep"][qRound(1000 * threshold)];
            QVERIFY(kept > 1000);
            VERIFY_NEAR(found["pixels"].toDouble(), kept, borderline);
            VERIFY_NEAR(found["shift_lines"].toDouble(),
                        std::arg(sum) / (2 * std::numbers::pi * separations / kept * 0.002055556), 2e-6);
        }
    }

private slots:
    void initTestCase() {
        run({"demo", "tops", "-o", path("d"), "--shift", "0.004", "--coherence", "0.45", "--samples", "1000",
             "--bursts", "2"});
        for (std::size_t look = 0; look < looks_.size(); ++look) {
            const int first = look < 2 ? 336 : 0;
            const Tile burst =
                testing::readRaster(
                    path(QString("d/%1-%2.tif").arg(look % 2 == 0 ? "reference" : "secondary").arg(look / 2 + 1)))
                    .bands.at(0);
            looks_.at(look) = burst.part(overlapRegion.withLines(first, first + overlapRegion.lines)).moved(-first, 0);
        }
    }

    void isce2AgreesWithItsFormula() {
        const Outcome esd = run({"esd", path("d"), "--criterion", "isce2"});
        compare(esd, 0.85, isce2());
        QCOMPARE(esd["tool_setting"], "<property name=\"ESD coherence threshold\">0.85</property>");
    }

    void snapAgreesWithItsFormula() {
        const Outcome esd = run({"esd", path("d"), "--threshold", "0.35", "--criterion", "snap"});
        compare(esd, 0.35, [this](int line, int sample) { return snap(line, sample); });
        QCOMPARE(esd["tool_setting"], "-PcohThreshold=0.35");
        QCOMPARE(run({"esd", path("d"), "--criterion", "snap", "--window", "3x3"}).code, 2);
    }

    void aRegionKeepsItsOwnPixelsAlone() {
        compare(run({"esd", path("d"), "--criterion", "snap", "--region", "100,350 799,420"}), 0.3,
                [this](int line, int sample) {
                    return Region{350 - 336, 100, 71, 700}.contains(line, sample) ? snap(line, sample) : Pixel();
                });
        QCOMPARE(run({"esd", path("d"), "--region", "0,0 999,791"})["sweep"], run({"esd", path("d")})["sweep"]);
        QVERIFY(run({"esd", path("d"), "--region", "0,0 999,100"})["shift_lines"].isNull());
    }

    void eachCriterionClosesTheSeamInAnyStrips() {
        for (const char* criterion : {"isce2", "snap"}) {
            const QStringList arguments{"esd", path("d"), "--criterion", criterion, "--apply-esd"};
            const Outcome esd = run(arguments);
            VERIFY_NEAR(esd.number("shift_lines"), 0.004, 4 * esd.number("sigma_lines"));
            VERIFY_NEAR(esd.number("residual_lines"), 0, 0.0005);
            QCOMPARE(run(arguments + QStringList{"--memory-limit", "16M", "--threads", "1"})["sweep"], esd["sweep"]);
        }
    }
};

REGISTER_SUITE("criteria", CriteriaTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "criteria_test.moc"
