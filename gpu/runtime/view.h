#pragma once

#include <type_traits>

#include "gpu/runtime/errors.h"
#include "gpu/runtime/region.h"
#include "gpu/runtime/samples.h"

namespace burstlens {

/// Borrowed pixels, on the host or on a device. A view knows its place in the whole image, and is indexed
/// by the image's coordinates. The region of an operator's output view is its region of interest.
template <class T>
struct View {
    T* data = nullptr;  ///< The first pixel of `region`.
    Region region;
    std::int64_t pitch = 0;  ///< Pixels from one line to the next.

    constexpr T* pointer(int line, int sample) const {
        return data + (line - region.line) * pitch + (sample - region.sample);
    }
    constexpr T& at(int line, int sample) const { return *pointer(line, sample); }
    constexpr explicit operator bool() const { return data != nullptr; }
    template <class Const, class = std::enable_if_t<std::is_same_v<Const, const T>>>
    constexpr operator View<Const>() const {
        return {data, region, pitch};
    }
};

/// A view whose sample type is known only at run time.
template <class Byte>
struct UntypedView {
    Byte* data = nullptr;
    Region region;
    std::int64_t pitch = 0;
    SampleType type = SampleType::Float32;

    UntypedView() = default;
    UntypedView(Byte* first, Region place, std::int64_t linePitch, SampleType sampleType)
        : data(first), region(place), pitch(linePitch), type(sampleType) {}
    template <class T>
    UntypedView(View<T> view)
        : UntypedView(reinterpret_cast<Byte*>(view.data), view.region, view.pitch, SampleTypeOf<T>::value) {}
    template <class Other>
    UntypedView(UntypedView<Other> view) : UntypedView(view.data, view.region, view.pitch, view.type) {}

    std::int64_t pitchBytes() const { return pitch * bytesOf(type); }
    std::int64_t lineBytes() const { return region.samples * bytesOf(type); }
    Byte* pointer(int line, int sample) const {
        return data + (line - region.line) * pitchBytes() + (sample - region.sample) * bytesOf(type);
    }

    template <class T>
    auto as() const {
        require(type == SampleTypeOf<T>::value, "the view holds another sample type");
        using Sample = std::conditional_t<std::is_const_v<Byte>, const T, T>;
        return View<Sample>{reinterpret_cast<Sample*>(data), region, pitch};
    }
    UntypedView part(Region inner) const {
        require(region.contains(inner), "the region lies outside the view");
        return {pointer(inner.line, inner.sample), inner, pitch, type};
    }
    /// The same pixels, at another place in the image.
    UntypedView moved(int byLines, int bySamples) const {
        return {data, region.moved(byLines, bySamples), pitch, type};
    }
};

using AnyView = UntypedView<std::byte>;
using ConstView = UntypedView<const std::byte>;

/// Calls `use` with the typed view of a CInt16 or CFloat32 raster.
template <class Use>
void withComplex(ConstView view, Use&& use) {
    require(isComplex(view.type), "the operator needs complex samples");
    if (view.type == SampleType::CInt16) {
        use(view.as<CInt16>());
    } else {
        use(view.as<CFloat32>());
    }
}

}  // namespace burstlens
