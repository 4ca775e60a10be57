// Every reader against every kind of damage: the right result, or a message with the file and the cause.
#include <unistd.h>

#include <QDateTime>
#include <QDirIterator>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QStringEncoder>
#include <QTest>
#include <random>

#include "app/io/output/output_file.h"
#include "gpu/bench/speckle.h"
#include "tests/support/files.h"
#include "tests/support/opened.h"
#include "tests/support/pixels.h"
#include "tests/support/specimens.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

using testing::Leeway;
using testing::readFile;
using testing::Specimen;
using testing::writeFile;

struct Reading {
    std::string result;
    QString failure;
};

/// With other content, or with none for a missing file.
Reading readAs(const Specimen& specimen, const std::optional<QByteArray>& content) {
    const QByteArray sound = readFile(specimen.file);
    if (content) {
        writeFile(specimen.file, *content);
    } else {
        QFile::remove(specimen.file);
    }
    Reading reading;
    try {
        reading.failure = testing::failureOf([&] { reading.result = specimen.read(); });
    } catch (const std::exception& error) {
        QTest::qFail(qPrintable(specimen.file + " gave no message of ours: " + error.what()), __FILE__, __LINE__);
    }
    writeFile(specimen.file, sound);
    return reading;
}

class BadInputTest : public testing::Suite {
    Q_OBJECT

    const QString folder_ = path("données 雷 & co");
    std::vector<Specimen> specimens_;

    const Specimen& specimen(const QString& end) const {
        return *std::find_if(specimens_.begin(), specimens_.end(),
                             [&](const Specimen& one) { return one.file.endsWith(end); });
    }

    /// By its name, or by that of the image or the product that it is part of.
    bool isNamed(const Specimen& one, const QString& message) const {
        const QString own = one.file.mid(folder_.size() + 1);
        return message.contains(folder_ + '/' + own.section('.', 0, 0)) && message.section(": ", 1).size() > 10;
    }

    /// Lists all that are misread, or refused without their name.
    void verifyRefused(const std::function<std::optional<QByteArray>(const QByteArray&)>& damage,
                       bool endsEarly = false) {
        QStringList wrong;
        for (const Specimen& one : specimens_) {
            const Reading reading = readAs(one, damage(readFile(one.file)));
            const bool mayPass = one.leeway == Leeway::Optional || (endsEarly && one.leeway == Leeway::AnyEnd);
            if (reading.failure.isEmpty() ? !mayPass && reading.result != one.read() : !isNamed(one, reading.failure))
                wrong << one.file.mid(folder_.size()) + " -> " + reading.failure;
        }
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join('\n')));
    }

private slots:
    void initTestCase() { specimens_ = testing::writeSpecimens(folder_); }

    void aReadOnlyFolderReadsAlikeAndStaysAsItIs() {
        const auto listing = [&] {
            QStringList names;
            for (QDirIterator entry(folder_, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
                 entry.hasNext();)
                names << entry.next();
            return names;
        };
        const QStringList before = listing();
        std::vector<std::string> results;
        for (const Specimen& one : specimens_) results.push_back(one.read());
        QCOMPARE(listing(), before);
        const auto permissions = QFile::permissions(folder_);
        for (const QString& folder : {path(""), folder_}) QFile::setPermissions(folder, QFile::Permissions(0x5555));
        const bool root = geteuid() == 0;
        const auto restore = qScopeGuard([&] {
            QVERIFY(!root || seteuid(0) == 0);
            for (const QString& folder : {path(""), folder_}) QFile::setPermissions(folder, permissions);
        });
        if (root && seteuid(65534) != 0) QSKIP("root may write anywhere, and cannot become another user here");
        VERIFY_CONTAINS(testing::failureOf([&] { io::OutputFile((folder_ + "/out.tif").toStdString()).commit(); }),
                        "out.tif: cannot be written: permission denied");
        for (std::size_t index = 0; index < results.size(); ++index) QCOMPARE(specimens_[index].read(), results[index]);
    }

    void empty() {
        verifyRefused([](const QByteArray&) { return QByteArray(); });
    }
    void missing() {
        verifyRefused([](const QByteArray&) { return std::nullopt; });
    }
    void truncated() {
        for (const int percent : {1, 30, 60, 90, 99})
            verifyRefused([=](const QByteArray& sound) { return sound.left(sound.size() * percent / 100); }, true);
    }
    void anotherType() {
        verifyRefused([](const QByteArray&) { return "<html><body>401 Unauthorized</body></html>\n"; });
        verifyRefused(
            [](const QByteArray&) { return QByteArray("\x1f\x8b\x08\x00\xff\xfe\x00\x01\x90", 9).repeated(99); });
        verifyRefused([](const QByteArray&) { return R"({"some": "thing"})"; });
    }

    void aHeaderThatClaimsTooMuchIsRefused() {
        const QByteArray deep(100000, '[');
        const std::vector<std::tuple<const char*, QByteArray, QByteArray, const char*>> claims{
            {"envi.hdr", "samples = 21", "samples = 22", "truncated"},
            {"envi.hdr", "samples = 21", "samples = 5000000", "envi.slc"},
            {"envi.hdr", "bands   = 1", "bands = 20000", "envi.slc"},
            {"isce.slc.xml", "<value>21<", "<value>2000000000<", "isce.slc"},
            {".par", "21", "20", "does not fit"},
            {".par", "13", "4000000", "truncated"},
            {"raw.vrt", "'13'", "'14'", "truncated"},
            {"raw.vrt", "'21' rasterYSize='13'", "'4000000' rasterYSize='4000000'", "too small"},
            {"grey.pgm", "400 16", "400 4000000", "grey.pgm"},
            {"q_VV_mst.hdr", "lines = 13", "lines = 12", "does not fit"},
            {"synthetic.xml", "<linesPerBurst>1500", "<linesPerBurst>2000000000", "synthetic.xml"},
            {"synthetic.xml", "<samplesPerBurst>48", "<samplesPerBurst>2000000000", "synthetic.xml"},
            {"list.json", "\"first_line\": 8", "\"first_line\": 1e12", "first_line must be"},
            {"lte.sigmf-meta", "\"core:header_bytes\": 0", "\"core:header_bytes\": 4000000", "no samples"},
            {"preset.json", "0.45", deep, "limit of 64"},
            {"points.yml", "keypoints:", "keypoints: " + deep, "limit of 1,000"},
            {"points.yml", "keypoints:", "keypoints: " + QByteArray("- ").repeated(100000), "limit of 1,000"},
            {"points.xml", "<keypoints>", QByteArray("<a>").repeated(100000), "limit of 1,000"},
            {"snap.dim", "<Data_Access>", QByteArray("<a>").repeated(100000), "malformed"}};
        VERIFY_CONTAINS(readAs(specimen("raw.vrt"),
                               "<VRTDataset rasterXSize='4000000' rasterYSize='4000000'><VRTRasterBand/></VRTDataset>")
                            .failure,
                        "pixels are over the limit");
        for (const auto& [file, from, to, cause] : claims) {
            QByteArray content = readFile(specimen(file).file);
            QVERIFY2(content.contains(from), from.constData());
            const QString failure = readAs(specimen(file), content.replace(from, to)).failure;
            QVERIFY2(failure.contains(cause) && isNamed(specimen(file), failure),
                     qPrintable(file + (' ' + to.left(30)) + ": " + failure));
        }
    }

    void aFileThatChangesWhileOpenIsNotMixedWithWhatItWas() {
        for (const Specimen& one : specimens_) {
            if (one.dataset.isEmpty()) continue;
            const RasterPtr raster = testing::openImage(one.dataset).raster;
            QFile file(one.file);
            QVERIFY(file.open(QIODevice::ReadWrite) &&
                    file.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
            const QString failure = testing::failureOf([&] { testing::pixelsOf(raster); });
            QVERIFY2(failure.contains("has changed since it was opened") && isNamed(one, failure),
                     qPrintable(one.file + " -> " + failure));
        }
    }

    void textReadsAlikeInOtherEncodingsAndLineEnds() {
        QStringList wrong;
        for (const Specimen& one : specimens_) {
            static const QRegularExpression text(
                R"(\.(par|hdr|xml|dim|vrt|json|sigmf-meta|EOF|safe|csv|yml|burstlens|lesson)$)");
            if (!one.file.contains(text)) continue;
            const QByteArray clean = readFile(one.file);
            const auto in = [&](QStringConverter::Encoding encoding) -> QByteArray {
                return QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(QString::fromUtf8(clean));
            };
            for (const QByteArray& variant :
                 {QByteArray(clean).replace("\n", "\r\n"), clean.trimmed(), clean + "\n\n", in(QStringConverter::Utf8),
                  in(QStringConverter::Utf16LE), in(QStringConverter::Utf16BE)}) {
                const Reading reading = readAs(one, variant);
                // GDAL reads these itself, and only as 8-bit text.
                const bool foreign =
                    (variant.contains('\0') && (one.file.endsWith(".vrt") || one.file.endsWith(".slc.xml"))) ||
                    reading.failure.contains("without a byte-order mark");
                if (reading.result != one.read() && !(foreign && isNamed(one, reading.failure)))
                    wrong << one.file.mid(folder_.size()) + ' ' + variant.left(3).toHex() + " -> " + reading.failure;
            }
        }
        QVERIFY2(wrong.isEmpty(), qPrintable(wrong.join('\n')));
    }

    void otherSpellingsReadAlikeOrAreRefused() {
        const std::vector<std::tuple<const char*, QByteArray, QByteArray, bool>> spellings{
            {".par", "2.5", "+2.50000E+00", true},
            {".par", "2.5", "2,5", false},
            {"envi.hdr", "samples", "SAMPLES", true},
            {"envi.hdr", "bsq", "BSQ", true},
            {"synthetic.xml", "<linesPerBurst>1500", "<linesPerBurst> 1.5e+03", true},
            {"sigmf-meta", "1920000", "1.92E6", true},
            {"sigmf-meta", "ci16_be", "CI16_BE", true},
            {"points.csv", "10.5", "1.05E1", true},
            {"points.csv", "10.5", "#VALUE!", false},
            {"preset.json", "0.45", "\".45\"", true},
            {"preset.json", "7x21", "7X21", true},
            {"preset.json", "0.45", "\"0,45\"", false},
            {"preset.json", "0.45", "null", false}};
        for (const auto& [file, from, to, alike] : spellings) {
            const Specimen& one = specimen(file);
            QVERIFY2(readFile(one.file).contains(from), from.constData());
            const Reading reading = readAs(one, readFile(one.file).replace(from, to));
            QVERIFY2(alike ? reading.result == one.read() : isNamed(one, reading.failure),
                     qPrintable(to + ": " + reading.failure));
        }
    }

    void oddSamplesAndSizesReadAsWritten() {
        const float infinite = std::numeric_limits<float>::infinity();
        const std::array<CFloat32, 4> odd{{{noData, 1}, {infinite, -infinite}, {3, 4}, {1e38F, 1e-40F}}};
        int index = 0;
        for (const Tile& pixels :
             {makeSpeckle({.size = {1, 1}}).secondary, makeSpeckle({.size = {1, 70}}).secondary,
              makeSpeckle({.size = {70, 1}}).secondary,
              testing::makeTile<CFloat32>({0, 0, 5, 7}, [](int, int) { return CFloat32{}; }),
              testing::makeTile<CFloat32>({0, 0, 5, 7}, [&](int i, int j) { return odd.at((i + j) % 4); })}) {
            for (const QString& file : testing::writeComplexFormats(path(QString::number(++index)), pixels)) {
                const Tile read = testing::pixelsOf(testing::openImage(file).raster);
                QVERIFY2(read.view.region == pixels.view.region && testing::sameBits(read.view, pixels.view),
                         qPrintable(file));
            }
        }
    }

    /// A quick, seeded share of what the fuzzer does.
    void randomDamageGivesAResultOrAMessage() {
        const std::array<QByteArray, 8> numbers{"0", "-1", "1e300", "2147483647", "4194304", "nan", "1e-300", ""};
        std::minstd_rand random(1);
        int refused = 0;
        for (const Specimen& one : specimens_) {
            for (int round = 0; round < 25; ++round) {
                QByteArray content = readFile(one.file);
                auto at = static_cast<qsizetype>(random() %
                                                 std::min<qsizetype>(content.size(), round % 2 == 0 ? 400 : 1 << 30));
                while (round % 3 == 0 && at + 1 < content.size() && (content[at] < '0' || content[at] > '9')) ++at;
                content.replace(at, 1,
                                round % 3 == 0 ? numbers.at(random() % numbers.size())
                                               : QByteArray(1, static_cast<char>(random())));
                refused += readAs(one, content).failure.isEmpty() ? 0 : 1;
            }
        }
        QVERIFY(refused > 100);
    }
};

REGISTER_SUITE("bad_input", BadInputTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "bad_input_test.moc"
