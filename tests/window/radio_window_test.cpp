// The radio engineer's job in the real window, with the pointer.
#include <QTableWidget>

#include "app/inspections/ofdm/findings.h"
#include "app/inspections/spectrogram/findings.h"
#include "app/window/tabs/spectrogram/cursor_editor.h"
#include "tests/support/command.h"
#include "tests/support/tone_recording.h"
#include "tests/window/driven.h"

namespace burstlens {
namespace {

class RadioWindowTest : public testing::Suite {
    Q_OBJECT

    using Driven = testing::Driven;
    using Findings = inspections::SpectrogramFindings;

    static session::WindowRequest opening(const QString& file) { return {.paths = {file.toStdString()}}; }

    /// A time and a frequency, in the scene.
    static QPointF at(Driven& window, double seconds, double hertz) {
        const inspections::SpectrogramScene scene(*window.document().data()->input.recording());
        return {scene.xOf(seconds), scene.yOf(hertz)};
    }

    static int brightnessAt(Driven& window, double seconds, double hertz) {
        const QPoint middle = window.view().transform().toWidget(at(window, seconds, hertz)).toPoint();
        int most = 0;
        for (int index = 0; index < 9; ++index)
            most = std::max(most, qGray(window.frame().pixel(middle + QPoint(index % 3 - 1, index / 3 - 1))));
        return most;
    }

    static void turnWheel(Driven& window, QPointF inScene, int notches) {
        const QPointF point = window.view().transform().toWidget(inScene);
        QWheelEvent wheel(point, point, {}, {0, 120 * notches}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&window.view(), &wheel);
        window.settle();
    }

    static void pressRemedy(Driven& window) {
        for (QAbstractButton* button : window.part<ResultCard>("answer").findChildren<QAbstractButton*>()) {
            if (button->text() == window.answer().remedy.value().text) return QTest::mouseClick(button, Qt::LeftButton);
        }
    }

private slots:
    void aShortBurstInALongFileIsFoundMeasuredAndExported() {
        const QString file = testing::writeToneRecording(path("long"), {});
        QFile data(path("long.sigmf-data"));
        QVERIFY(data.open(QIODevice::WriteOnly) && data.resize(4 * 60000000) && data.seek(4 * 41000000));
        data.write(testing::toneSamples(2000, 0, {{0, 2000, 0.2, 20000}}));
        data.close();
        Driven window({});
        int provisionalFrames = 0;
        connect(&window.picture(), &window::LayerView::shownChanged, this,
                [&] { provisionalFrames += window.picture().isProvisional() ? 1 : 0; });
        window.dropFiles({file});
        QCOMPARE(window.document().inspection().about().name, "spectrogram");
        QVERIFY(provisionalFrames > 0 && !window.picture().isProvisional());
        QVERIFY(brightnessAt(window, 20.5005, 434.32e6) > 200 && brightnessAt(window, 20.3, 434.32e6) < 20);

        for (int round = 0; round < 4; ++round) turnWheel(window, at(window, 20.5005, 434.32e6), 5);
        QCOMPARE(qRound(window.view().transform().toWidget(window.view().sceneRect()).height()),
                 qRound(window.view().pictureRect().height()));
        QVERIFY(brightnessAt(window, 20.5005, 434.32e6) > 200);
        pressRemedy(window);
        window.drag(at(window, 20.4995, 434.5e6), at(window, 20.502, 434.1e6));
        const auto signal = *window.found<Findings>().signal;
        VERIFY_NEAR(signal.burst.value().from, 20.5, 5e-6);
        VERIFY_NEAR(signal.burst.value().length(), 0.001, 5e-6);
        VERIFY_NEAR(signal.frequencyHz.value(), 434.32e6, 20);
        QCOMPARE(window.answer().number + window.answer().aside, "434.3200MHz");

        window.drag(at(window, 20.502, 434.6e6), at(window, 20.5015, 434.7e6));
        const inspections::RecordingSelection selection = window.found<Findings>().selection.value();
        VERIFY_NEAR(static_cast<double>(selection.samples.count()), 4000, 60);
        VERIFY_NEAR(selection.band.length(), 400e3, 10e3);
        const testing::Answers answers({testing::Answers::type(path("burst.sigmf-data"))});
        pressRemedy(window);
        QVERIFY(window.settle() && answers.allGiven());
        QVERIFY(testing::readFile(path("burst.sigmf-data")).size() == 4 * selection.samples.count());
    }

    void theControlsAreLiveAndTheViewStays() {
        Driven window(opening(testing::writeToneRecording(
            path("short"), testing::toneSamples(200000, 30, {{100000, 20000, -0.2, 3000}}),
            R"({"core:sample_start": 98000, "core:sample_count": 24000, "core:label": "Key fob",
                "core:freq_lower_edge": 433.4e6, "core:freq_upper_edge": 433.6e6})")));
        QVERIFY(window.settle());
        QCOMPARE(window.view().outlines().at(0).label, "Key fob");
        window.click(at(window, 0.055, 433.5e6));
        VERIFY_NEAR(window.found<Findings>().signal->burst.value().length(), 0.01, 1e-5);
        window.press("zoom-to-cursors");
        const QRectF seen = window.view().visibleRect();
        const int beside = brightnessAt(window, 0.055, 433.54e6);
        window.part<QSlider>("fft-size").setValue(2);
        QVERIFY(window.settle() && window.found<Findings>().fftSize == 64 && window.view().visibleRect() == seen);
        QVERIFY(brightnessAt(window, 0.055, 433.54e6) > beside + 100);

        window.picture().setStyle({.limits = Range{-90, -30}});
        QVERIFY(window.settle() && window.part<QSlider>("power-min").value() == -900);
        window.part<QSlider>("power-max").setValue(400);
        QVERIFY(window.settle() && window.picture().limits() == (Range{-90, 40}));
        window.hover(window.view(), window.view().transform().toWidget(at(window, 0.055, 433.52e6)));
        VERIFY_CONTAINS(window.part<TagLabel>("readout").text(), "433.52");

        window.dropFiles({testing::writeToneRecording(path("other"), testing::toneSamples(9000, 30, {}))});
        QVERIFY(window.failure().isEmpty() && !window.found<Findings>().selection &&
                window.view().outlines().isEmpty());
    }

    void theOfdmTabReadsTheCellBetweenTheCursors() {
        testing::run({"demo", "ofdm", "--bins", "128", "--cell", "123", "--echo", "0", "-o", path("lte")});
        const QByteArray quiet = testing::toneSamples(200000, 30, {});
        testing::writeFile(path("lte/lte.sigmf-data"), quiet + testing::readFile(path("lte/lte.sigmf-data")) + quiet);
        Driven window(opening(path("lte/lte.sigmf-meta")));
        QVERIFY(window.settle());
        window.press("tool-highlight_alt");
        window.drag(at(window, 0.1, 0.7e6), at(window, 0.13, -0.7e6));
        VERIFY_NEAR(window.found<Findings>().signal->occupied.value().length(), 1.08e6, 40e3);
        window.command("OFDM");
        VERIFY_CONTAINS(window.part<FactList>("mib").text(), "Cell\t123\nBandwidth\t1.4 MHz, 6 blocks");
        QCOMPARE(window.part<Plot>("channel-response").content().series.at(0).x.size(), 72U);
        QVERIFY(window.answer().aside == "% against QPSK" && window.answer().value < 10);
        window.hover(window.view(), window.view().transform().toWidget(QPointF(64 + 14.5, 14 * 3 + 5.5)));
        VERIFY_CONTAINS(window.part<TagLabel>("readout").text().simplified(),
                        "Subframe 3, no. 9 of its frame Symbol 5 Resource block 4");
    }

    void clippingIsWarnedOfOnlyOnceItIsWritten() {
        Driven window(opening(
            testing::writeToneRecording(path("loud"), testing::toneSamples(20000, 1, {{0, 20000, 0.1, 30000}}))));
        QVERIFY(window.settle());
        window.command("OFDM");
        window.document().setParameter("fft-size", std::string("128"));
        QVERIFY(window.settle() && !window.notices().join(' ').contains("saturate"));
        QVERIFY(!window.part<Banner>("warnings").text().contains("saturate"));
        window.command("Export the result…", {testing::Answers::type(path("grid.sigmf-data"))});
        VERIFY_CONTAINS(window.notices().join(' '), "saturate");
    }
};

REGISTER_SUITE("radio_window", RadioWindowTest, Nothing);

}  // namespace
}  // namespace burstlens

#include "radio_window_test.moc"
