// Any number of dates make one stack, whose pairs share what is read of each date.
#include "app/demos/synthetic_product.h"
#include "app/engine/context.h"
#include "app/engine/measures.h"
#include "app/insar/geocoding.h"
#include "app/inspections/pair_layers.h"
#include "app/io/gdal/map_sheet.h"
#include "tests/support/files.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

/// The bytes that all threads of this process have read from files so far, as Linux counts them.
double bytesRead() { return testing::readFile("/proc/self/io").simplified().split(' ').value(1).toDouble(); }

double meanCoherence(const insar::Interferogram& pair, Context& context) {
    return momentsOf(
               inspections::coherenceMosaic(pair, {.window = {5, 19}}, inspections::CoherencePart::Magnitude).raster,
               context)
        .mean();
}

class StackTest : public testing::Suite {
    Q_OBJECT

    static constexpr int dateCount = 5;
    static constexpr int burstCount = 2;
    static constexpr Size burstSize{1500, 128};

    std::string product(int date) const { return path(QString("%1.SAFE").arg(date)).toStdString(); }

private slots:
    void initTestCase() {
        Context context(testing::device(), 256 << 20);
        for (int date = 0; date < dateCount; ++date) {
            demos::writeSyntheticAnnotation(product(date), {.day = 1 + 6 * date,
                                                            .bursts = burstCount,
                                                            .samples = burstSize.samples,
                                                            .sidewaysMetres = 3.0 * date,
                                                            .lateLines = 0.3 * date});
            if (date > 0) demos::fillWithSpeckle(product(0), product(date), 0, context, 1 + date);
        }
    }

    void tenPairsOfFiveDatesReadEachFileOnce() {
        QStringList files;
        for (int date = 0; date < dateCount; ++date) files << product(date).c_str();
        const session::OpenData data = testing::openFiles(files);
        const insar::Stack* stack = data.input.stack();
        QVERIFY(stack != nullptr);
        QCOMPARE(stack->dates.size(), dateCount);
        QCOMPARE(stack->layout.segments.size(), burstCount);

        Context context(testing::device(), 256 << 20);
        const double readBefore = bytesRead();
        for (insar::DateIndex reference = 0; reference < dateCount; ++reference) {
            for (insar::DateIndex secondary = reference + 1; secondary < dateCount; ++secondary) {
                // Each secondary has noise of its own, so two of them share less than either does with the first date.
                const double expected =
                    reference == 0 ? demos::syntheticCoherence : demos::syntheticCoherence * demos::syntheticCoherence;
                VERIFY_NEAR(meanCoherence(stack->pair(reference, secondary), context), expected, 0.03);
            }
        }
        // Each file is read but for its invalid lines, which are under 5 %. Any date read twice would make nearly six.
        const double bytesInFile = burstCount * burstSize.pixels() * sizeof(CInt16);
        const double filesRead = (bytesRead() - readBefore) / bytesInFile;
        QVERIFY2(filesRead > 0.95 * dateCount && filesRead <= dateCount, qPrintable(QString::number(filesRead)));
    }

    void aMapOnScreenHasTheValuesOfAnExportsPass() {
        const session::OpenData data = testing::openFiles({product(0).c_str(), product(1).c_str()});
        const Field coherence = inspections::coherenceMosaic(data.input.stack()->pair(0, 1), {.window = {5, 19}},
                                                             inspections::CoherencePart::Magnitude);
        const MapSheet sheet = io::makeMapSheet(outlineOf(coherence.grid, coherence.size()), {.metres = 14});
        Context context(testing::device(), 256 << 20);
        const Layer layer = inspections::coherenceLayer("coherence", "Coherence", coherence);
        const RasterPtr screen = insar::geocodedForScreen(layer, sheet, {0, 0, 1, 1}, sheet.size).colour.raster;
        VERIFY_NEAR(momentsOf(screen, context).mean(), demos::syntheticCoherence, 0.03);

        const Tile whole = download(screen->read(screen->bounds(), context).view, context.stream());
        const insar::GeocodingPass pass =
            insar::planGeocodingPass({{coherence.raster, coherence.quantity}}, coherence.grid, sheet, context);
        std::vector<float> differences;
        for (const Region& block : pass.blocks) {
            const Tile part = download(pass.maps[0]->read(block, context).view, context.stream());
            for (int line = block.line; line < block.endLine(); ++line)
                differences.push_back(
                    std::abs(part.as<float>().at(line, block.sample) - whole.as<float>().at(line, block.sample)));
        }
        // The screen averages blocks of pixels first. Values one window apart would differ by 0.04.
        std::erase_if(differences, [](float difference) { return std::isnan(difference); });
        std::ranges::sort(differences);
        QVERIFY(differences.size() > 100 && differences[differences.size() / 2] < 0.01);
    }
};

REGISTER_SUITE("stack", StackTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "stack_test.moc"
