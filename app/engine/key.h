#pragma once

#include <concepts>
#include <ranges>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

/// Cache keys that are derived from values, so that no member of a struct of settings can be forgotten.
namespace burstlens {

/// A quick 128-bit hash, as 32 hexadecimal digits. It is for this process's caches, and is never stored.
std::string hashKey(std::string_view bytes);

namespace key_detail {

struct AnyValue {
    template <class T>
    operator T() const;
};

/// The number of an aggregate's members: the most values that it can be initialised with.
template <class T, class... Values>
constexpr int countMembers() {
    if constexpr (requires { T{Values()..., AnyValue()}; }) return countMembers<T, Values..., AnyValue>();
    return sizeof...(Values);
}

template <class T>
auto tieMembers(const T& value) {
    constexpr int count = countMembers<T>();
    static_assert(count >= 1 && count <= 9, "group the members of a larger struct");
    // clang-format off
    if constexpr (count == 1) { const auto& [a] = value; return std::tie(a); }
    if constexpr (count == 2) { const auto& [a, b] = value; return std::tie(a, b); }
    if constexpr (count == 3) { const auto& [a, b, c] = value; return std::tie(a, b, c); }
    if constexpr (count == 4) { const auto& [a, b, c, d] = value; return std::tie(a, b, c, d); }
    if constexpr (count == 5) { const auto& [a, b, c, d, e] = value; return std::tie(a, b, c, d, e); }
    if constexpr (count == 6) { const auto& [a, b, c, d, e, f] = value; return std::tie(a, b, c, d, e, f); }
    if constexpr (count == 7) { const auto& [a, b, c, d, e, f, g] = value; return std::tie(a, b, c, d, e, f, g); }
    if constexpr (count == 8) { const auto& [a, b, c, d, e, f, g, h] = value; return std::tie(a, b, c, d, e, f, g, h); }
    if constexpr (count == 9) {
        const auto& [a, b, c, d, e, f, g, h, i] = value;
        return std::tie(a, b, c, d, e, f, g, h, i);
    }
    // clang-format on
}

template <class T>
void append(std::string& bytes, const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        append(bytes, std::string_view(value).size());
        bytes.append(value);
    } else if constexpr (requires { value.key(); }) {
        append(bytes, value.key());
    } else if constexpr (std::ranges::range<T>) {
        append(bytes, std::ranges::size(value));
        for (const auto& item : value) append(bytes, item);
    } else if constexpr (requires { *value; }) {
        append(bytes, static_cast<bool>(value));
        if (value) append(bytes, *value);
    } else {
        std::apply([&](const auto&... members) { (append(bytes, members), ...); }, tieMembers(value));
    }
}

}  // namespace key_detail

/// A hash of an operation's name and of all that its result depends on. A part is a number, an enum, a text, something
/// with a `key()` such as a raster, or a list, optional, pointer or plain struct of these.
template <class... Parts>
std::string makeKey(std::string_view name, const Parts&... parts) {
    std::string bytes(name);
    (key_detail::append(bytes, parts), ...);
    return hashKey(bytes);
}

}  // namespace burstlens
