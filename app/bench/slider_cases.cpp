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

struct SliderCase {
    const char* name;
    const char* inspection;
    const SliderInput& input;
    /// Makes one move. The moves are counted from 0, and each leads to a state that is new.
    std::function<void(TimedWindow&, int move)> move;
    CheckedKey checked;
    std::vector<Fact> flags;
    const char* layer = "";
    bool isOnMap = false;
    bool changesMarks = false;  ///< The move changes the marks on the picture, which are drawn from the result.
    /// For a control with few values. The cache is emptied of the earlier ones' tiles only by a new window.
    int mostMoves = 45;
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

auto chooseNext(const char* list) {
    return [=](TimedWindow& window, int) {
        auto& box = controlNamed<QComboBox>(window, list);
        box.setCurrentIndex((box.currentIndex() + 1) % box.count());
        emit box.activated(box.currentIndex());
    };
}

void zoomIn(TimedWindow& window, int) { window.view().zoomBy(1.1, QRectF(window.view().rect()).center()); }

/// The first move zooms in, so that there is somewhere to pan to.
void pan(TimedWindow& window, int move) {
    if (move == 0) {
        window.view().zoomBy(6, QRectF(window.view().rect()).center());
    } else {
        window.view().panBy({15, 40});
    }
}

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
        {"slider_interferogram_looks",
         "interferogram",
         subswathInput,
         slide("looks-samples", 21, 1),
         cells,
         {},
         "",
         false,
         false,
         40},
        {"slider_interferogram_threshold", "interferogram", subswathInput, slide("threshold-box", 0.31, 0.01), cells},
        {"slider_esd_threshold", "esd", subswathInput, slide("threshold-box", 0.105, 0.01), shift},
        {"slider_esd_window", "esd", subswathInput, slide("window-samples", 20, 1), shift},
        {"slider_spectrum_length", "spectrum", subswathInput, slide("length-box", 264, 8), {"/range/bandwidth"}},
        {"slider_stack_window",
         "stack",
         stackInput,
         slide("window-samples", 20, 1),
         {"/pairs/0/coherence", demos::syntheticCoherence, 0.05}},
        {.name = "slider_offsets_threshold",
         .inspection = "offsets",
         .input = burstInput,
         .move = slide("threshold-box", 0.41, -0.01),
         .checked = {"/offset_samples", 0, 0.05},
         .changesMarks = true,
         .mostMoves = 30},
        {.name = "slider_map_zoom",
         .inspection = "coherence",
         .input = mountainsInput,
         .move = zoomIn,
         .checked = mean,
         .isOnMap = true},
        {.name = "slider_map_pan",
         .inspection = "coherence",
         .input = mountainsInput,
         .move = pan,
         .checked = mean,
         .isOnMap = true}};
}

std::vector<SliderCase> pictureAndRadioSliders() {
    const CheckedKey roundTrip{"/max_roundtrip_error", 0, 1e-3};
    const CheckedKey blurred{"/rms_difference"};
    const CheckedKey recorded{"/samples", 2.5e9};
    return {
        {"slider_view_zoom", "view", colourInput, zoomIn, {"/mean"}},
#if BURSTLENS_WITH_SURF
            {.name = "slider_surf_threshold",
             .inspection = "surf",
             .input = photographInput,
             .move = slide("threshold-box", 0.11, 0.01),
             .checked = {"/count"},
             .changesMarks = true},
#endif
            {.name = "slider_match_ratio",
             .inspection = "match",
             .input = photographsInput,
             .move = slide("ratio-box", 0.505, 0.005),
             .checked = {"/shift/0", -photographShift, 0.1},
             .changesMarks = true},
            {"slider_wavelet_threshold",
             "wavelet",
             greyInput,
             slide("band-threshold-box", 1, 1),
             roundTrip,
             {},
             "reconstruction"},
            {.name = "slider_wavelet_levels",
             .inspection = "wavelet",
             .input = greyInput,
             .move = slide("levels-box", 4, 1),
             .checked = roundTrip,
             .mostMoves = 7},
            {"slider_wavelet_strength",         "wavelet",    greyInput,
             slide("strength-box", 1.01, 0.01), {"/psnr_db"}, {{"denoise", "true"}}},
            {.name = "slider_blur_radius",
             .inspection = "blur",
             .input = colourInput,
             .move = slide("radius-box", 2, 1),
             .checked = blurred,
             .flags = {{"radius", "1"}},
             .mostMoves = 5},
            {"slider_blur_sigma", "blur", colourInput, slide("sigma-box", 1, 0.2), blurred},
            {"slider_spectrogram_power", "spectrogram", recordingInput, slide("power-max-box", 1.5, -0.5), recorded},
            {.name = "slider_spectrogram_zoom",
             .inspection = "spectrogram",
             .input = recordingInput,
             .move = zoomIn,
             .checked = recorded},
            {.name = "slider_spectrogram_fft_size",
             .inspection = "spectrogram",
             .input = recordingInput,
             .move = chooseNext("fft-size-list"),
             .checked = recorded,
             .mostMoves = 4},
        {
            "slider_ofdm_cfo", "ofdm", lteInput, slide("cfo-box", 10, 10), { "/evm" }
        }
    };
}

session::WindowRequest requestFor(const SliderCase& slider, BenchFiles& files, const Device& device) {
    session::WindowRequest request{.inspection = inspections::inspectionNamed(slider.inspection),
                                   .device = device.id()};
    request.parameters = request.inspection->defaults();
    for (const Fact& flag : slider.flags) request.parameters.parse(flag.label, flag.text);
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
    if (*slider.layer != '\0') window.window().picture().setLayer(slider.layer);
    if (slider.isOnMap) window.window().picture().setOrientation(session::Orientation::Map);
    window.settle();
    window.takeLongestStall();

    const int moves = std::min(slider.mostMoves, context.device().isCuda() ? slider.mostMoves : mostMovesOnCpu);
    std::vector<double> first;
    std::vector<double> exact;
    const auto began = std::chrono::steady_clock::now();
    for (int move = 0; move < moves && millisecondsSince(began) < longestMilliseconds; ++move) {
        const auto start = std::chrono::steady_clock::now();
        slider.move(window, move);
        if (slider.changesMarks) {
            window.awaitMarks();
        } else {
            window.awaitNewPicture();
        }
        first.push_back(millisecondsSince(start));
        if (!slider.changesMarks) window.awaitExactPicture();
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
