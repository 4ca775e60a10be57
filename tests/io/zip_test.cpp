#include <random>

#include "app/demos/synthetic_product.h"
#include "app/io/files/container.h"
#include "app/io/files/inflated_bytes.h"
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
    mutable std::int64_t bytesRead = 0;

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

private slots:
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

    void nothingIsInflatedFromItsStartTwice() {
        // A zlib stream is a raw deflate stream with 2 bytes before it, and Qt puts 4 more there.
        const QByteArray packed = qCompress(content_, 1);
        testing::writeFile(path("raw"), packed);
        const auto archive = std::make_shared<CountedBytes>(io::openBytes(path("raw").toStdString()));
        const io::ByteSourcePtr bytes = io::inflatedBytes(archive, {"", 6, packed.size() - 6, content_.size()}, "raw");
        QVERIFY(part(*bytes, 27'000'000, 100) == content_.mid(27'000'000, 100));
        archive->bytesRead = 0;
        QVERIFY(part(*bytes, 25'000'000, 100) == content_.mid(25'000'000, 100));
        QVERIFY(archive->bytesRead < packed.size() / 8);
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
