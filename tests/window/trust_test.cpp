// The real window under random use, a full disk, a card that fails or fills up, and a locale with a decimal comma.
#include <malloc.h>
#include <sys/resource.h>

#include <QClipboard>
#include <QDir>
#include <QDoubleSpinBox>
#include <QProcess>
#include <QScopeGuard>
#include <QSlider>
#include <QTabBar>
#include <QTest>
#include <csignal>
#include <random>

#include "app/inspections/coherence/findings.h"
#include "app/inspections/esd/findings.h"
#include "gpu/coherence/coherence.h"
#include "gpu/runtime/host_pool.h"
#include "tests/support/command.h"
#include "tests/support/pictures.h"
#include "tests/window/driven.h"
#include "widgets/controls/labels.h"

namespace burstlens {
namespace {

using testing::Driven;

/// A user who does anything, and waits for nothing.
class Monkey {
public:
    explicit Monkey(std::vector<std::vector<std::string>> inputs) : inputs_(std::move(inputs)) {}

    void act() {
        if (!window_) window_.emplace(session::WindowRequest{.memoryLimit = 256 << 20, .windowSize = Size{600, 960}});
        Driven& window = *window_;
        const int roll = below(1000);
        if (roll < 3) return window_.reset();
        if (roll < 40) {
            window.document().open(inputs_[below(inputs_.size())]);
        } else if (roll < 130) {
            auto& tabs = window.part<QTabBar>("inspections");
            tabs.setCurrentIndex(below(tabs.count()));
        } else if (roll < 600) {
            if (auto* slider = any<QSlider>())
                slider->setValue(slider->minimum() + below(slider->maximum() - slider->minimum() + 1));
        } else if (roll < 700) {
            if (auto* box = any<QComboBox>(); box != nullptr && box->count() > 0) {
                box->setCurrentIndex(below(box->count()));
                emit box->activated(box->currentIndex());
            }
        } else if (roll < 850) {
            const std::array texts{"Cancel",     "Resume",       "Undo",       "Redo",
                                   "Fit",        "1:1",          "Pin as A",   "Unpin",
                                   "Difference", "Side by side", "Next layer", "Stretch the colours to the view"};
            if (QAction* action = Driven::itemIn(*window.menuBar(), texts.at(below(texts.size())))) action->trigger();
        } else {
            const auto point = [&] { return QPoint(below(window.view().width()), below(window.view().height())); };
            QTest::mousePress(&window.view(), Qt::LeftButton, {}, point());
            QTest::mouseMove(&window.view(), point());
            QTest::mouseRelease(&window.view(), Qt::LeftButton, {}, point());
        }
        if (below(4) == 0) QTest::qWait(below(3));
    }

    /// What is in use once a fresh scene has taken the place of all that was cached.
    std::size_t restingBytes() {
        while (!window_) act();
        for (int round = 0; round < 2; ++round) {
            window_->document().open(inputs_[0]);
            require(window_->settle(), "the window hangs");
        }

        limitIdleHostMemory(0);
        allocateOnHost(4 << 20);  // Its return empties the pool.
        return mallinfo2().uordblks + mallinfo2().hblkhd;
    }

private:
    int below(std::size_t count) { return static_cast<int>(random_() % count); }

    template <class Widget>
    Widget* any() {
        QList<Widget*> usable = window_->findChildren<Widget*>();
        usable.removeIf([](const Widget* one) { return !one->isVisible() || !one->isEnabled(); });
        return usable.isEmpty() ? nullptr : usable[below(usable.size())];
    }

    std::vector<std::vector<std::string>> inputs_;
    std::mt19937 random_{static_cast<unsigned>(qEnvironmentVariableIntValue("BURSTLENS_SEED"))};
    testing::Answers cancelsDialogs_{};
    std::optional<Driven> window_;
};

class TrustTest : public testing::Suite {
    Q_OBJECT

    static void verifyEveryTabWorks(Driven& window) {
        for (const char* name : {"esd", "surf", "wavelet", "blur", "spectrum", "coherence"}) {
            window.document().setInspection(*inspections::inspectionNamed(name));
            QVERIFY(window.settle());
            QVERIFY2(window.failure().isEmpty() && window.document().resultIsCurrent(),
                     qPrintable(name + window.failure()));
        }
    }
    static double meanOf(Driven& window) { return window.found<inspections::CoherenceFindings>().mean.value(); }

private slots:
    void initTestCase() {
        qputenv("XDG_CONFIG_HOME", path("config").toUtf8());
        QCOMPARE(testing::run({"demo", "tops", "--bursts", "2", "--samples", "256", "-o", path("tops")}).code, 0);
        for (const int shift : {0, 5}) {
            testing::writeBands(
                path(QString("%1.tif").arg(shift)), {150, 200}, 3, "Byte",
                [=](int band, int line, int sample) { return testing::texture(line + band, sample + shift); });
        }
    }

    void tenThousandRandomActionsLeaveMemoryLevel() {
        testing::writeFile(path("broken.tif"), "II*");
        testing::writeFile(path("noise.ci16"), testing::readFile(path("0.tif")).left(4 * 1920 * 10));
        testing::writeBands(path("dot.tif"), {1, 1}, 1, "Float32", [](int, int, int) { return qQNaN(); });
        const auto at = [this](const char* name) { return path(name).toStdString(); };
        Monkey monkey({{at("0.tif")},
                       {at("0.tif"), at("5.tif")},
                       {at("tops")},
                       {at("noise.ci16")},
                       {at("broken.tif")},
                       {at("dot.tif")}});

        QList<std::size_t> resting;
        for (int action = 1; action <= 10000; ++action) {
            monkey.act();
            if (action % 1000 == 0) resting << (monkey.restingBytes() >> 10);
        }
        qInfo() << "KiB in use after each 1,000:" << resting;
        // What the window shows differs from one time to the next, but a leak raises the least as well.
        const auto leastFrom = [&](int first) {
            return std::min({resting[first], resting[first + 1], resting[first + 2]});
        };
        QVERIFY(leastFrom(7) < leastFrom(1) + (8 << 10));
    }

    void aDecimalCommaChangesNoNumber() {
        if (QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", path("de_DE.UTF-8")}) != 0)
            SKIP_AS_MISSING("the package locales");
        const QStringList command{"esd", path("tops"), "--threshold", "0.35", "-o", path("shifts.csv")};
        const double shift = testing::run(command).number("shift_lines");
        const QByteArray table = testing::readFile(path("shifts.csv"));
        const auto restore = qScopeGuard([] {
            qunsetenv("LC_ALL");
            QLocale::setDefault(QLocale::c());
        });
        qputenv("LOCPATH", path("").toUtf8());
        qputenv("LC_ALL", "de_DE.UTF-8");
        QLocale::setDefault(QLocale::German);
        QCOMPARE(testing::run(command).number("shift_lines"), shift);
        QCOMPARE(testing::readFile(path("shifts.csv")), table);

        Driven window({.paths = {path("tops").toStdString()},
                       .inspection = inspections::inspectionNamed("esd"),
                       .parameters = inspections::inspectionNamed("esd")->defaults()});
        QVERIFY(window.settle());
        auto* box = &window.part<QDoubleSpinBox>("threshold-box");
        box->selectAll();
        QTest::keyClicks(box, "0,35\r");
        QVERIFY(window.settle());
        QCOMPARE(window.found<inspections::EsdFindings>().before.combined.shift.value(), shift);
        window.command("Copy as command");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), "--threshold=0.35");
        window.document().session().workspace().write(path("german.burstlens").toStdString());
        QCOMPARE(testing::runPlain({path("german.burstlens"), "--screenshot", path("german.png")}).code, 0);
    }

    void aFullDiskLeavesNoHalfOfAnExport() {
        Driven window(Driven::demo(2, 256));
        QVERIFY(window.settle());
        QDir().mkpath(path("full"));
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, SIG_IGN);
        const QString plot = "Histogram…";
        for (const auto& [command, name] : {std::pair<QString, QString>(plot, "plot.pdf"),
                                            {plot, "plot.png"},
                                            {plot, "plot.csv"},
                                            {"Export the view…", "view.png"},
                                            {"Export the layer…", "layer.tif"},
                                            {"Save the workspace as…", "saved.burstlens"}}) {
            window.command(command, {testing::Answers::type(path(name))});
            const rlimit tight{static_cast<rlim_t>(QFileInfo(path(name)).size() - 100), usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &tight);
            window.command(command, {testing::Answers::type(path("full/" + name))});
            setrlimit(RLIMIT_FSIZE, &usual);
            VERIFY_CONTAINS(window.failure(), name + ": cannot be written");
            QVERIFY(QDir(path("full")).isEmpty(QDir::Files | QDir::Hidden));
        }
    }

    void aFullCardWorksOnInSmallerStrips() {
        if (!testing::device().isCuda()) QSKIP("it needs a card");
        Driven window(Driven::demo(4, 8192));
        QVERIFY(window.settle());
        const double mean = meanOf(window);
        window.workers().compute(window::Workers::Housekeeping, [](Context& context, const window::Workers::Post&) {
            context.forget();
            context.stream().synchronize();
        });
        QVERIFY(window.settle());
        Stream other(testing::device());
        std::vector<Buffer> taken;
        while (testing::failureOf([&] { taken.emplace_back(32 << 20, other); }).isEmpty()) {
        }
        taken.resize(taken.size() - 8);
        other.synchronize();
        verifyEveryTabWorks(window);
        QCOMPARE(meanOf(window), mean);
        QCOMPARE(window.workers().deviceId(), testing::device().id());
    }

    /// Last, because the process has no card after it.
    void whenTheCardFailsTheCpuTakesOver() {
        Driven window(Driven::demo(2, 512));
        QVERIFY(window.settle());
        window.command("Pin as A");
        window.document().setParameter("window", Size{7, 11});
        verifyEveryTabWorks(window);
        const double mean = meanOf(window);
        const session::Edits before = window.document().edits();
        int attempts = 0;
        window.workers().compute(window::Workers::Export, [&](Context& context, const window::Workers::Post&) {
            if (++attempts > 1) return;
            if (!context.device().isCuda()) throw DeviceError("CUDA could not finish its work");
            // A kernel that reads where there is no memory spoils every later call.
            const View<const CFloat32> nowhere{reinterpret_cast<const CFloat32*>(4096), {0, 0, 8, 8}, 8};
            const Tile out = Tile::allocate(nowhere.region, SampleType::Float32, context.stream());
            coherence({nowhere, nowhere}, {3, 3}, {out.as<float>()}, context.stream());
            context.stream().synchronize();
        });
        QVERIFY(window.settle());
        QCOMPARE(attempts, 2);
        QCOMPARE(window.workers().deviceId(), "cpu");
        VERIFY_CONTAINS(window.part<Banner>("fallback").text(), "CUDA could not finish its work");
        QTest::mouseMove(&window.view(), window.view().rect().center());
        verifyEveryTabWorks(window);
        VERIFY_NEAR(meanOf(window), mean, 1e-6);
        QVERIFY(window.document().edits().hasValuesOf(before) && window.picture().showsPinned());
    }
};

REGISTER_SUITE("trust", TrustTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "trust_test.moc"
