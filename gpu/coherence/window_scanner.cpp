#include "gpu/coherence/window_scanner.h"

#include <array>
#include <cstring>
#include <memory>

#include "gpu/coherence/line_kernels.h"

namespace burstlens {
namespace {

using line_kernels::lineStep;

constexpr int planes = 4;
/// Lines of scratch before the two rings.
enum WorkLine { ColumnSums, GroupedColumns, WindowSums, WorkLines };

/// The group size that needs the fewest loads. Making the groups costs one more pass, worth about 3 loads.
int bestGroup(int width) {
    const auto loads = [&](int group) { return group == 1 ? width : group + 3 + width / group + width % group; };
    int best = 1;
    for (int group = 2; group <= width; ++group) best = loads(group) < loads(best) ? group : best;
    return best;
}

/// Sums `width` terms: whole groups first, then the terms that are left.
template <class Term, class Group>
void sumWindow(int width, int group, Term term, Group grouped, int count, float* out, const std::byte* soon = nullptr) {
    std::array<const float*, largestWindow> parts;
    std::size_t used = 0;
    int at = 0;
    for (; group > 1 && at + group <= width; at += group) parts[used++] = grouped(at);
    for (; at < width; ++at) parts[used++] = term(at);
    line_kernels::sum({parts.data(), used}, count, out, soon);
}

template <class Term>
void sumTerms(int width, Term term, int count, float* out) {
    sumWindow(width, 1, term, term, count, out);
}

}  // namespace

WindowScanner::WindowScanner(PairView pair, Window window, Region block, std::vector<float>& scratch)
    : pair_(pair),
      window_(window),
      group_{bestGroup(window.lines), bestGroup(window.samples)},
      haloed_{block.line - (window.lines - 1) / 2, block.sample - (window.samples - 1) / 2,
              block.lines + window.lines - 1, block.samples + window.samples - 1},
      samples_(roundUp(block.samples, lineStep)),
      stride_(roundUp(haloed_.samples, lineStep) + lineStep),
      top_(haloed_.line) {
    // Sums across run past the end of a plane into the next. Only padding receives those, but it must be
    // ordinary numbers to keep the arithmetic fast.
    const auto floats = static_cast<std::size_t>(WorkLines + 2 * window.lines) * planes * stride_;
    scratch.assign(floats + lineStep, 0.0F);
    void* first = scratch.data();
    std::size_t room = scratch.size() * sizeof(float);
    scratch_ = static_cast<float*>(std::align(lineStep * sizeof(float), floats * sizeof(float), first, room));
    for (int i = 0; i < window.lines - 1; ++i) takeLine(top_ + i);
}

float* WindowScanner::line(int index) const { return scratch_ + std::ptrdiff_t{index} * planes * stride_; }

float* WindowScanner::termsLine(int imageLine) const {
    return line(WorkLines + (imageLine - haloed_.line) % window_.lines);
}

float* WindowScanner::groupLine(int imageLine) const {
    return line(WorkLines + window_.lines + (imageLine - haloed_.line) % window_.lines);
}

void WindowScanner::loadTerms(int imageLine, float* out) const {
    const Region inside = haloed_.withLines(imageLine, imageLine + 1)
                              .intersected(pair_.reference.region)
                              .intersected(pair_.secondary.region);
    if (inside.empty()) {
        std::fill_n(out, planes * stride_, 0.0F);
        return;
    }
    const ConstView& m = pair_.reference;
    const ConstView& s = pair_.secondary;
    const int whole = inside.samples / lineStep * lineStep;
    out += inside.sample - haloed_.sample;
    line_kernels::terms(m.pointer(imageLine, inside.sample), m.type, s.pointer(imageLine, inside.sample), s.type, whole,
                        out, stride_);
    if (whole == inside.samples) return;
    // The last samples go through the same vector code, so that their bits do not depend on the block.
    std::array<CFloat32, lineStep> mTail{};
    std::array<CFloat32, lineStep> sTail{};
    std::memcpy(mTail.data(), m.pointer(imageLine, inside.sample + whole), (inside.samples - whole) * bytesOf(m.type));
    std::memcpy(sTail.data(), s.pointer(imageLine, inside.sample + whole), (inside.samples - whole) * bytesOf(s.type));
    line_kernels::terms(mTail.data(), m.type, sTail.data(), s.type, lineStep, out + whole, stride_);
}

void WindowScanner::takeLine(int imageLine) {
    loadTerms(imageLine, termsLine(imageLine));
    const int first = imageLine - group_.lines + 1;
    if (group_.lines == 1 || first < haloed_.line) return;
    sumTerms(
        group_.lines, [&](int i) { return termsLine(first + i); }, planes * stride_, groupLine(first));
}

ScannedLine WindowScanner::next() {
    takeLine(top_ + window_.lines - 1);
    const int count = planes * stride_;
    float* columns = line(ColumnSums);
    float* grouped = line(GroupedColumns);
    float* sums = line(WindowSums);
    const auto soon = [&](const ConstView& image) {
        const int next = top_ + window_.lines;
        return image.region.contains(next, haloed_.sample) ? image.pointer(next, haloed_.sample) : nullptr;
    };
    const auto column = [&](int i) { return columns + i; };
    sumWindow(
        window_.lines, group_.lines, [&](int i) { return termsLine(top_ + i); },
        [&](int i) { return groupLine(top_ + i); }, count, columns, soon(pair_.reference));
    if (group_.samples > 1) sumTerms(group_.samples, column, count, grouped);
    sumWindow(
        window_.samples, group_.samples, column, [&](int i) { return grouped + i; }, count, sums,
        soon(pair_.secondary));

    const float* centre = termsLine(top_ + (window_.lines - 1) / 2) + (window_.samples - 1) / 2;
    const std::ptrdiff_t stride = stride_;
    line_kernels::finish(sums, stride_, centre + 2 * stride, samples_);
    ++top_;
    return {sums, sums + stride, sums + 2 * stride, centre, centre + stride};
}

}  // namespace burstlens
