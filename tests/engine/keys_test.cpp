// Cache keys follow from typed settings, and a cached value is checked for its type.
#include <set>

#include "app/engine/context.h"
#include "app/engine/key.h"
#include "app/engine/source.h"
#include "tests/support/suite.h"

namespace burstlens {
namespace {

enum class Taper { Hann, Hamming };

/// One member of every kind that a key can take.
struct MixedSettings {
    bool wraps = false;
    int levels = 3;
    double threshold = 0.5;
    Taper taper = Taper::Hann;
    std::string name = "a";
    Size window{5, 19};
    std::optional<double> offset;
    std::vector<Size> looks;
    RasterPtr mask;
};

class KeysTest : public testing::Suite {
    Q_OBJECT

private slots:
    void everyMemberChangesTheKey() {
        const std::vector<MixedSettings> variants{{},
                                                  {.wraps = true},
                                                  {.levels = 4},
                                                  {.threshold = std::nextafter(0.5, 1.0)},
                                                  {.taper = Taper::Hamming},
                                                  {.name = "b"},
                                                  {.window = {6, 19}},
                                                  {.window = {5, 20}},
                                                  {.window = {19, 5}},
                                                  {.offset = 0},
                                                  {.offset = 1},
                                                  {.looks = {{1, 2}}},
                                                  {.looks = {{1, 3}}},
                                                  {.looks = {{1, 2}, {1, 2}}},
                                                  {.mask = hostRaster({1}, {1, 1}, "one mask")},
                                                  {.mask = hostRaster({1}, {1, 1}, "another")}};
        std::set<std::string> keys;
        for (const MixedSettings& settings : variants) keys.insert(makeKey("stage", settings));
        QCOMPARE(keys.size(), variants.size());
        QVERIFY(!keys.contains(makeKey("other stage", MixedSettings())));
    }

    void equalSettingsShareAKey() {
        const auto make = [] { return MixedSettings{.name = "b", .mask = hostRaster({1}, {1, 1}, "one mask")}; };
        QCOMPARE(makeKey("stage", make()), makeKey("stage", make()));
    }

    void partsDoNotRunIntoEachOther() {
        using Numbers = std::vector<int>;
        QVERIFY(makeKey("stage", std::string("ab"), std::string("c")) !=
                makeKey("stage", std::string("a"), std::string("bc")));
        QVERIFY(makeKey("stage", Numbers{1, 2}, Numbers{3}) != makeKey("stage", Numbers{1}, Numbers{2, 3}));
    }

    void aRememberedValueKeepsItsType() {
        Context context(testing::device(), 16 << 20);
        QCOMPARE(*context.remember("key", [] { return 7; }), 7);
        QVERIFY_THROWS_EXCEPTION(Error, context.remember("key", [] { return 7.0; }));
        QCOMPARE(*context.remember("key", [] { return 8; }), 7);
    }
};

REGISTER_SUITE("keys", KeysTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "keys_test.moc"
