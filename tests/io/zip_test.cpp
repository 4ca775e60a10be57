#include <zlib.h>

#include <QDir>
#include <atomic>
#include <cstring>
#include <random>

#include "app/demos/synthetic_product.h"
#include "app/io/files/container.h"
#include "app/io/files/inflated_bytes.h"
#include "app/io/files/kept_spans.h"
#include "app/io/files/seek_index.h"
#include "app/io/files/span_chain.h"
#include "tests/support/files.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

class CountedBytes : public io::ByteSource {
public:
    explicit CountedBytes(const io::ByteSourcePtr& inner)
        : io::ByteSource(inner->name(), inner->size()), inner_(inner) {}
    std::string key() const override { return inner_->key(); }
    void read(std::int64_t offset, std::span<std::byte> out, const CancelToken& cancel) const override {
        bytesRead += std::ssize(out);
        inner_->read(offset, out, cancel);
    }
    mutable std::atomic<std::int64_t> bytesRead = 0;

private:
    io::ByteSourcePtr inner_;
};

class ZipTest : public testing::Suite {
    Q_OBJECT

    QByteArray content_{45'000'001, 0};

    static QByteArray part(const io::ByteSource& bytes, qsizetype offset, qsizetype count) {
        QByteArray out(count, 0);
        bytes.read(offset, std::as_writable_bytes(std::span(out.data(), count)), {});
        return out;
    }
    io::ByteSourcePtr member(const QString& zip) const {
        return io::openContainer(path(zip).toStdString())->open("p/data");
    }

    /// Lines of 16-bit noise between margins of zeros, as a burst has. It packs into three sections.
    static QByteArray speckle() {
        constexpr qsizetype lineBytes = 80000;
        QByteArray bytes(800 * lineBytes, 0);
        std::minstd_rand random(3);
        for (qsizetype at = 0; at < bytes.size(); at += 2) {
            if (at % lineBytes < 2000 || at / lineBytes % 300 < 20) continue;
            const auto value = static_cast<std::int16_t>(random() % 200 + random() % 200 - 200);
            std::memcpy(bytes.data() + at, &value, sizeof(value));
        }
        return bytes;
    }

    struct Packed {
        std::shared_ptr<CountedBytes> archive;
        io::ZipMember member;

        io::ByteSourcePtr open() const { return io::inflatedBytes(archive, member, "raw"); }
    };

    /// A raw deflate stream from zlib, which shares no code with the decoder.
    Packed packWithZlib(const QString& name, const QByteArray& content, int level,
                        int strategy = Z_DEFAULT_STRATEGY) const {
        QByteArray packed(content.size() + content.size() / 4, 0);
        z_stream stream{.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(content.constData())),
                        .avail_in = static_cast<uInt>(content.size()),
                        .next_out = reinterpret_cast<Bytef*>(packed.data()),
                        .avail_out = static_cast<uInt>(packed.size())};
        deflateInit2(&stream, level, Z_DEFLATED, -15, 8, strategy);
        deflate(&stream, Z_FINISH);
        packed.resize(static_cast<qsizetype>(stream.total_out));
        deflateEnd(&stream);
        return stored(name, packed, content);
    }

    Packed stored(const QString& name, const QByteArray& packed, const QByteArray& content) const {
        testing::writeFile(path(name), packed);
        const auto checksum = crc32(0, reinterpret_cast<const Bytef*>(content.constData()), content.size());
        return {std::make_shared<CountedBytes>(io::openBytes(path(name).toStdString())),
                {name.toStdString(), 0, packed.size(), content.size(), static_cast<std::uint32_t>(checksum)}};
    }

    static QFileInfoList indexes() {
        return QDir(qEnvironmentVariable("XDG_CACHE_HOME") + "/burstlens/zips").entryInfoList(QDir::Files);
    }

private slots:
    void init() {
        QDir(path("cache")).removeRecursively();
        qputenv("XDG_CACHE_HOME", path("cache").toUtf8());
        io::setInflatedAllowance(std::int64_t{4} << 30);
    }

    void initTestCase() {
        std::minstd_rand random(1);
        for (char& byte : content_) byte = static_cast<char>(random() % 7);
        testing::writeFile(path("p/data"), content_);
        demos::zipFolder(path("p").toStdString(), path("p.zip").toStdString());
    }

    void readsAnywhereInAnyOrder() {
        const io::ByteSourcePtr bytes = member("p.zip");
        QVERIFY(!bytes->seeksCheaply());
        std::minstd_rand random(2);
        for (int round = 0; round < 60; ++round) {
            const qsizetype offset = round == 30   ? content_.size() - 70000
                                     : round == 31 ? 8 << 20
                                                   : static_cast<qsizetype>(random() % 44'000'000);
            QVERIFY(part(*bytes, offset, 70000) == content_.mid(offset, 70000));
        }
        QVERIFY(bytes->seeksCheaply());
        VERIFY_CONTAINS(testing::failureOf([&] { part(*bytes, content_.size() - 1, 2); }), "shorter");
    }

    void everyKindOfBlockInflatesToTheSameBytes() {
        const QByteArray noise = speckle();
        const QByteArray few = noise.left(30'000'000);
        // Matches copy from matches for ever here, so that no guess comes true.
        QByteArray echoes = noise;
        for (qsizetype at = 20000; at + 100 < echoes.size(); at += 400)
            std::memcpy(echoes.data() + at, echoes.data() + at - 20000, 100);
        const std::vector<std::tuple<QByteArray, int, int>> cases{{echoes, 1, Z_DEFAULT_STRATEGY},
                                                                  {few, 0, Z_DEFAULT_STRATEGY},
                                                                  {few, 1, Z_FIXED},
                                                                  {QByteArray(70'000'000, 7), 9, Z_DEFAULT_STRATEGY}};
        for (const auto& [content, level, strategy] : cases) {
            const Packed packed = packWithZlib("raw", content, level, strategy);
            for (const std::int64_t allowance : {std::int64_t{4} << 30, std::int64_t{0}}) {
                io::setInflatedAllowance(allowance);
                QVERIFY(part(*packed.open(), 0, content.size()) == content);
            }
        }
    }

    void aBlockOfAnyLengthIsInflatedInParts() {
        // One block in the fixed code (RFC 1951, section 3.2.6): the byte 'a', and then copies of 258 bytes from 1
        // back.
        constexpr int copies = 200000;
        std::vector<bool> bits{true, true, false};
        const auto addCode = [&](int code, int length) {
            for (int bit = length - 1; bit >= 0; --bit) bits.push_back((code >> bit & 1) != 0);
        };
        addCode(0x30 + 'a', 8);
        for (int copy = 0; copy < copies; ++copy) addCode(0xC5 << 5, 13);
        addCode(0, 7);
        QByteArray packed(static_cast<qsizetype>(bits.size() + 7) / 8, 0);
        for (qsizetype at = 0; at < std::ssize(bits); ++at)
            packed[at / 8] = static_cast<char>(packed[at / 8] | (bits[at] ? 1 << at % 8 : 0));
        const QByteArray content(1 + qsizetype{258} * copies, 'a');
        io::setInflatedAllowance(0);
        const io::ByteSourcePtr bytes = stored("long", packed, content).open();
        for (int pass = 0; pass < 2; ++pass) QVERIFY(part(*bytes, 0, content.size()) == content);
    }

    void aGuessedSectionJoinsTheTrueStream() {
        const Packed packed = packWithZlib("raw", speckle(), Z_DEFAULT_COMPRESSION);
        const io::DeflateStream stream(packed.archive, packed.member);
        io::SpanChain chain({});
        std::int64_t guessedBytes = 0;
        Buffer data;
        for (io::SeekPointPtr at = stream.guessStart(1); at && at->bit / 8 < 2 * io::DeflateStream::sectionBytes;) {
            const io::DeflateSpan span = stream.inflateFrom(at, data).value();
            chain.add(span, {});
            guessedBytes += span.bytes;
            at = span.end;
        }
        QCOMPARE(chain.bytes(), 0);
        std::int64_t trueBytes = 0;
        while (chain.frontier()) {
            const io::DeflateSpan span = stream.inflateFrom(chain.frontier(), data).value();
            chain.add(span, {});
            trueBytes += span.bytes;
        }
        QCOMPARE(chain.checksum(), packed.member.checksum);
        // Most of what was inflated from the guess is not inflated again.
        QVERIFY(guessedBytes > io::DeflateStream::sectionBytes);
        QVERIFY(chain.bytes() - trueBytes > guessedBytes / 2);
    }

    void seekPointsLastUntilTheNextRunAndAreSafeToSpoil() {
        const QByteArray content = speckle();
        const Packed packed = packWithZlib("raw", content, 1);
        const auto readsEnd = [&] {
            packed.archive->bytesRead = 0;
            return part(*packed.open(), 60'000'000, 1000) == content.mid(60'000'000, 1000);
        };
        QVERIFY(readsEnd());
        QCOMPARE(indexes().size(), 1);
        QVERIFY(readsEnd() && packed.archive->bytesRead < packed.member.storedBytes / 4);

        const QString index = indexes()[0].filePath();
        const QByteArray sound = testing::readFile(index);
        QByteArray flipped = sound;
        flipped[sound.size() - 100] = static_cast<char>(flipped[sound.size() - 100] ^ 1);
        for (const QByteArray& spoiled : {flipped, sound.left(sound.size() / 2), QByteArray(5000, '\xFF')}) {
            testing::writeFile(index, spoiled);
            QVERIFY(readsEnd() && packed.archive->bytesRead >= packed.member.storedBytes);
        }

        // The index is good again, and the zip rots under it.
        QByteArray rotten = testing::readFile(path("raw"));
        rotten[rotten.size() - 1000] = static_cast<char>(rotten[rotten.size() - 1000] ^ 4);
        VERIFY_CONTAINS(
            testing::failureOf([&] { part(*stored("raw", rotten, content).open(), content.size() - 10, 10); }),
            "the zip is damaged");
    }

    void theCacheKeepsToItsSizeAndMayBeUnwritable() {
        const auto start =
            std::make_shared<const io::SeekPoint>(io::SeekPoint{.window = std::vector<std::byte>(30000)});
        for (const char* name : {"a", "b", "c", "d"})
            io::saveSeekIndex({.name = name, .bytes = 100 << 20}, {{.start = start}}, 70000);
        QCOMPARE(indexes().size(), 2);

        qputenv("XDG_CACHE_HOME", path("p.zip").toUtf8());
        QVERIFY(part(*member("p.zip"), 0, content_.size()) == content_);
    }

    void aCutOrDamagedZipIsNamed() {
        QByteArray zip = testing::readFile(path("p.zip"));
        testing::writeFile(path("cut.zip"), zip.left(zip.size() / 2));
        VERIFY_CONTAINS(testing::failureOf([&] { member("cut.zip"); }), "cut.zip: the zip is truncated");
        zip[zip.size() / 2] = static_cast<char>(zip[zip.size() / 2] ^ 0x10);
        testing::writeFile(path("bad.zip"), zip);
        VERIFY_CONTAINS(testing::failureOf([&] { part(*member("bad.zip"), 0, content_.size()); }),
                        "bad.zip: p/data: the zip is damaged");
    }
};

REGISTER_SUITE("zip", ZipTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "zip_test.moc"
