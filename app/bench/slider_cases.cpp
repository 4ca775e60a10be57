#include <fmt/format.h>

#include <QComboBox>
#include <QDoubleSpinBox>

#include "app/bench/file_case.h"
#include "app/bench/timed_window.h"
#include "app/demos/demos.h"
#include "app/demos/synthetic_product.h"
#include "app/inspections/json.h"
#include "gpu/runtime/elapsed.h"

namespace burstlens::bench {
namespace {

/// The largest ordinary input of some inspections.
struct SliderInput {
    const char* description;
    void (*fill)(BenchFiles&, session::WindowRequest&);
};

/// A key of the inspection's JSON. Its value in the window must be the one that a fresh run gives, and the truth if
/// that is known.
struct CheckedKey {
    const char* pointer;
    std::optional<double> truth;
    double tolerance = 0;
};

/// What a move changes on screen.
enum class Change {
    Picture,
    View,    ///< The last picture moves along at once, and counts as the first frame.
    Result,  ///< Numbers, plots or the marks on the picture. The move waits for the result and its marks.
};

struct SliderCase {
    const char* name;
    const char* inspection;
    const SliderInput& input;
    /// Makes one move. The moves are counted from 0, and each leads to a state that is new.
    std::function<void(TimedWindow&, int move)> move;
    CheckedKey checked;
    Change change = Change::Picture;
    int mostMoves = 45;
    std::function<void(window::MainWindow&)> prepare;
};

template <class Widget>
Widget& controlNamed(TimedWindow& window, const char* name) {
    auto* control = window.window().findChild<Widget*>(name);
    if (control == nullptr) throw Error(fmt::format("the window has no control named {}", name));
    return *control;
}

auto slide(const char* box, double first, double step) {
    return
        [=](TimedWindow& window, int move) { controlNamed<QDoubleSpinBox>(window, box).setValue(first + move * step); };
}

/// Through 45 places of a logarithmic slider, four at a time, so that a few moves already cross its range.
auto stride(const char* box, double least, double factor) {
    return [=](TimedWindow& window, int move) {
        controlNamed<QDoubleSpinBox>(window, box).setValue(least * std::pow(factor, 4 * move % 45));
    };
}

auto choose(const char* box, const std::vector<double>& values) {
    return [=](TimedWindow& window, int move) { controlNamed<QDoubleSpinBox>(window, box).setValue(values.at(move)); };
}

auto pick(const char* list, const QStringList& texts) {
    return [=](TimedWindow& window, int move) {
        auto& box = controlNamed<QComboBox>(window, list);
        box.setCurrentText(texts.at(move));
        emit box.activated(box.currentIndex());
    };
}

void zoomIn(TimedWindow& window, int) { window.view().zoomBy(1.1, QRectF(window.view().rect()).center()); }

void pan(TimedWindow& window, int) { window.view().panBy({15, 40}); }

void showMap(window::MainWindow& window) { window.picture().setOrientation(session::Orientation::Map); }

void showPartOfMap(window::MainWindow& window) {
    showMap(window);
    RasterView& view = window.picture().view();
    view.zoomBy(6, QRectF(view.rect()).center());
}

void showReconstruction(window::MainWindow& window) { window.picture().setLayer("reconstruction"); }

void denoise(window::MainWindow& window) { window.document().setParameter("denoise", true); }

void startAtSmallestRadius(window::MainWindow& window) { window.document().setParameter("radius", 1.0); }

constexpr SliderInput subswathInput{"a subswath", [](BenchFiles& files, session::WindowRequest& request) {
                                        request.paths = files.subswath(Packaging::Folder);
                                    }};
constexpr SliderInput mountainsInput{"a subswath with a DEM", [](BenchFiles& files, session::WindowRequest& request) {
                                         request.paths = files.subswath(Packaging::Folder);
                                         request.selection.dem = files.dem(request.paths[0]);
                                     }};
constexpr SliderInput frameInput{"a frame of three subswaths", [](BenchFiles& files, session::WindowRequest& request) {
                                     request.paths = files.frame(Packaging::Folder);
                                     request.selection.swath = "all";
                                 }};
constexpr SliderInput stackInput{"three dates of a subswath", [](BenchFiles& files, session::WindowRequest& request) {
                                     request.paths = files.stack();
                                 }};
constexpr SliderInput burstInput{"a pair of 1500x21632", [](BenchFiles& files, session::WindowRequest& request) {
                                     request.paths = files.burstPair();
                                 }};
constexpr SliderInput greyInput{"a grey picture of 8192x8192", [](BenchFiles& files, session::WindowRequest& request) {
                                    request.paths = {files.greyPicture()};
                                }};
constexpr SliderInput colourInput{
    "an RGBA picture of 8192x8192",
    [](BenchFiles& files, session::WindowRequest& request) { request.paths = {files.colourPicture()}; }};
constexpr SliderInput photographInput{"a 4K photograph", [](BenchFiles& files, session::WindowRequest& request) {
                                          request.paths = {files.photographs()[0]};
                                      }};
constexpr SliderInput photographsInput{"two 4K photographs", [](BenchFiles& files, session::WindowRequest& request) {
                                           request.paths = files.photographs();
                                       }};
constexpr SliderInput recordingInput{"a 10 GB recording", [](BenchFiles& files, session::WindowRequest& request) {
                                         request.paths = {files.recording()};
                                     }};
constexpr SliderInput lteInput{"the LTE demo", [](BenchFiles&, session::WindowRequest& request) {
                                   request.demo = &session::findDemo(demos::allDemos(), "ofdm");
                               }};

std::vector<SliderCase> radarSliders() {
    const CheckedKey mean{"/mean", demos::syntheticCoherence, 0.03};
    const CheckedKey cells{"/mean_coherence", demos::syntheticCoherence, 0.05};
    const CheckedKey shift{"/shift_lines", trueShiftLines, 0.0005};
    return {
        {"slider", "coherence", subswathInput, slide("window-samples", 20, 1), mean},
        {"slider_coherence_threshold", "coherence", subswathInput, slide("threshold-box", 0.3, 0.01), mean},
        {"slider_coherence_looks", "coherence", subswathInput, slide("looks-samples", 2, 1), mean},
        {"slider_coherence_frame", "coherence", frameInput, slide("window-samples", 20, 1), mean},
        {"slider_interferogram_filter", "interferogram", subswathInput, slide("filter-box", 0.51, 0.01), cells},
        {"slider_interferogram_looks", "interferogram", subswathInput, slide("looks-samples", 21, 1), cells,
         Change::Picture, 40},
        {"slider_interferogram_threshold", "interferogram", subswathInput, slide("threshold-box", 0.31, 0.01), cells},
        {"slider_esd_threshold", "esd", subswathInput, slide("threshold-box", 0.105, 0.01), shift},
        {"slider_esd_window", "esd", subswathInput, slide("window-samples", 20, 1), shift},
        {"slider_spectrum_length",
         "spectrum",
         subswathInput,
         choose("length-box", {32, 64, 128, 256, 1024, 2048, 4096}),
         {"/range/bandwidth"},
         Change::Result,
         7},
        {"slider_stack_window",
         "stack",
         stackInput,
         slide("window-samples", 20, 1),
         {"/pairs/0/coherence", demos::syntheticCoherence, 0.05}},
        {"slider_offsets_threshold",
         "offsets",
         burstInput,
         slide("threshold-box", 0.41, -0.01),
         {"/offset_samples", 0, 0.05},
         Change::Result,
         30},
        {"slider_map_zoom", "coherence", mountainsInput, zoomIn, mean, Change::View, 45, showMap},
        {"slider_map_pan", "coherence", mountainsInput, pan, mean, Change::View, 45, showPartOfMap}};
}

std::vector<SliderCase> pictureAndRadioSliders() {
    const CheckedKey roundTrip{"/max_roundtrip_error", 0, 1e-3};
    const CheckedKey blurred{"/rms_difference"};
    const CheckedKey recorded{"/samples", 2.5e9};
    return {
        {"slider_view_zoom", "view", colourInput, zoomIn, {"/mean"}, Change::View},
#if BURSTLENS_WITH_SURF
            {"slider_surf_threshold", "surf", photographInput, slide("threshold-box", 0.11, 0.01), {"/count"},
             Change::Result},
#endif
            {"slider_match_ratio",
             "match",
             photographsInput,
             slide("ratio-box", 0.505, 0.005),
             {"/shift/0", -photographShift, 0.1},
             Change::Result},
            {"slider_wavelet_threshold",
             "wavelet",
             greyInput,
             slide("band-threshold-box", 1, 1),
             roundTrip,
             Change::Picture,
             45,
             showReconstruction},
            {"slider_wavelet_levels", "wavelet", greyInput, slide("levels-box", 4, 1), roundTrip, Change::Picture, 7},
            {"slider_wavelet_strength", "wavelet", greyInput, slide("strength-box", 1.01, 0.01), {"/psnr_db"},
             Change::Picture,           45,        denoise},
            {"slider_blur_radius", "blur", colourInput,          slide("radius-box", 2, 1), blurred,
             Change::Picture,      5,      startAtSmallestRadius},
            {"slider_blur_sigma", "blur", colourInput, stride("sigma-box", 1, 1.11), blurred},
            {"slider_spectrogram_power", "spectrogram", recordingInput, slide("power-max-box", 1.5, -0.5), recorded},
            {"slider_spectrogram_zoom", "spectrogram", recordingInput, zoomIn, recorded, Change::View},
            {"slider_spectrogram_fft_size",
             "spectrogram",
             recordingInput,
             pick("fft-size-list", {"512", "256", "128", "64", "2048", "4096", "8192", "16384"}),
             recorded,
             Change::Picture,
             8},
        {
            "slider_ofdm_cfo", "ofdm", lteInput, slide("cfo-box", 10, 10), { "/evm" }
        }
    };
}

session::WindowRequest requestFor(const SliderCase& slider, BenchFiles& files, const Device& device) {
    session::WindowRequest request{.inspection = inspections::inspectionNamed(slider.inspection),
                                   .device = device.id()};

    slider.input.fill(files, request);
    return request;
}

/// The picture on screen and the result must be those that an empty cache gives for the last move.
void checkAgainstFreshRun(TimedWindow& window, const CheckedKey& checked, Context& context) {
    const window::LayerView& picture = window.window().picture();
    window::LayerRecipe recipe = picture.recipe();
    QImage fresh;
    window::renderBoth(
        recipe.make(context), picture.projection(), {window.view(), window.view().visibleRect()}, context,
        [&](const Frame& frame, const std::optional<Frame>&) { fresh = window::pictureOf(frame).image; });
    const QImage& shown = window.view().picture().image;
    checkAnswer("frame's height", shown.height(), fresh.height(), 0);
    // Sums in another order may move a few pixels to the next colour.
    std::int64_t differing = 0;
    for (int y = 0; y < shown.height(); ++y) {
        for (int x = 0; x < shown.width(); ++x) differing += shown.pixel(x, y) != fresh.pixel(x, y) ? 1 : 0;
    }
    checkAnswer("number of wrong pixels in the frame", static_cast<double>(differing), 0,
                1e-3 * shown.height() * shown.width());

    const io::Json::json_pointer key(checked.pointer);
    const double value = window.window().document().result()->json().at(key);
    const double expected = checked.truth ? *checked.truth : recipe.task.analyse(context).json().at(key).get<double>();
    checkAnswer(checked.pointer, value, expected, checked.truth ? checked.tolerance : 1e-6 * std::abs(expected));
    context.forget();
}

double percentile95(std::vector<double> values) {
    std::ranges::sort(values);
    return values[divideUp<std::size_t>(values.size() * 95, 100) - 1];
}

/// Each move comes as soon as the last one's exact frame is on screen, while its statistics are still being made.
Measurement measureSlider(const SliderCase& slider, BenchFiles& files, Context& context) {
    constexpr int mostMovesOnCpu = 12;
    constexpr double longestMilliseconds = 30e3;
    TimedWindow window(requestFor(slider, files, context.device()));
    window.settle();
    if (slider.prepare) slider.prepare(window.window());
    window.settle();
    window.takeLongestStall();

    const int moves = std::min(slider.mostMoves, context.device().isCuda() ? slider.mostMoves : mostMovesOnCpu);
    std::vector<double> first;
    std::vector<double> exact;
    const auto began = std::chrono::steady_clock::now();
    for (int move = 0; move < moves && millisecondsSince(began) < longestMilliseconds; ++move) {
        const auto start = std::chrono::steady_clock::now();
        window.startMove();
        slider.move(window, move);
        if (slider.change == Change::Result) window.awaitFirstResult();
        if (slider.change == Change::View) window.awaitPaint();
        if (slider.change == Change::Picture) window.awaitNewPicture();
        first.push_back(millisecondsSince(start));
        if (slider.change == Change::Result) {
            window.awaitMarks();
        } else {
            window.awaitExactPicture();
        }
        exact.push_back(millisecondsSince(start));
    }
    const double stall = window.takeLongestStall();
    window.settle();
    checkAgainstFreshRun(window, slider.checked, context);
    return {.workload = fmt::format(
                "{}: the 95th percentile of {} moves to the exact, painted 1920x1080 frame, on the {} "
                "platform; the first frame, which may be provisional, in {:.1f} ms; the GUI thread "
                "stalls for at most {:.1f} ms",
                slider.input.description, exact.size(), TimedWindow::platform(), percentile95(first), stall),
            .milliseconds = percentile95(exact),
            .firstFrameMilliseconds = percentile95(first),
            .longestStallMilliseconds = stall};
}

}  // namespace

std::vector<FileCase> sliderCases() {
    std::vector<FileCase> cases;
    for (const std::vector<SliderCase>& group : {radarSliders(), pictureAndRadioSliders()}) {
        for (const SliderCase& slider : group)
            cases.push_back({slider.name, [slider](BenchFiles& files, Context& context) {
                                 return measureSlider(slider, files, context);
                             }});
    }
    return cases;
}

}  // namespace burstlens::bench
