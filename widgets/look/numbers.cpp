#include "widgets/look/numbers.h"

#include <QLocale>
#include <QObject>
#include <QRegularExpression>
#include <algorithm>
#include <cmath>

namespace burstlens {
namespace {

constexpr QChar minusSign(0x2212);

QString powerOfTen(int exponent) {
    const QString raised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    QString text = exponent < 0 ? " × 10⁻" : " × 10";
    for (const QChar digit : QString::number(std::abs(exponent))) text += raised[digit.digitValue()];
    return text;
}

}  // namespace

QString decimalText(double value, int decimals) {
    static const QLocale grouping(QLocale::English);
    const QString digits = grouping.toString(std::abs(value), 'f', decimals);
    const bool readsAsZero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
    return value < 0 && !readsAsZero ? minusSign + digits : digits;
}

QString signedDecimalText(double value, int decimals) {
    return (value >= 0.5 * std::pow(10.0, -decimals) ? "+" : "") + decimalText(value, decimals);
}

QString numberText(double value, int digits) {
    if (!std::isfinite(value)) return std::isnan(value) ? QObject::tr("None") : (value < 0 ? "−∞" : "∞");
    if (value == 0) return "0";
    const auto exponent = static_cast<int>(std::floor(std::log10(std::abs(value))));
    if (exponent >= 9 || exponent < -6)
        return decimalText(value / std::pow(10.0, exponent), digits - 1) + powerOfTen(exponent);
    return decimalText(value, value == std::round(value) ? 0 : std::max(0, digits - 1 - exponent));
}

QString percentText(double share) {
    if (share > 0 && share < 0.001) return "< 0.1 %";
    if (share < 1 && share > 0.999) return "> 99.9 %";
    const bool isNearAnEnd = (share > 0 && share < 0.1) || (share < 1 && share > 0.99);
    return decimalText(100 * share, isNearAnEnd ? 1 : 0) + " %";
}

QList<double> ticksBetween(double low, double high, int count) {
    if (!(high > low) || !std::isfinite(high - low)) return {};
    const double rough = (high - low) / std::max(1, count);
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    double step = 10 * decade;
    for (const double multiple : {5, 2, 1}) {
        if (rough <= multiple * decade * (1 + 1e-9)) step = multiple * decade;
    }
    const double first = std::ceil(low / step - 1e-6);
    QList<double> ticks;
    for (int tick = 0; tick <= count + 1 && (first + tick) * step <= high + 1e-6 * step; ++tick)
        ticks << (first + tick) * step + 0.0;
    return ticks;
}

QString tickText(double value, double step) {
    if (std::abs(value) < 1e-6 * step) return "0";
    if (step >= 1e8 || step < 1e-7)
        return numberText(value, 2 + static_cast<int>(std::log10(std::max(1.0, std::abs(value) / step))));
    return decimalText(value, std::max(0, static_cast<int>(-std::floor(std::log10(step) + 1e-6))));
}

int decimalsForError(double error) {
    return error > 0 ? std::clamp(static_cast<int>(-std::floor(std::log10(error))), 0, 9) : 5;
}

QString typeset(QString text) {
    static const QRegularExpression exponent(R"((?<=\d)e([+-]\d+))");
    static const QRegularExpression hyphen(R"((?<![\w-])-(?=\d))");
    for (auto match = exponent.match(text); match.hasMatch(); match = exponent.match(text))
        text.replace(match.capturedStart(), match.capturedLength(), powerOfTen(match.captured(1).toInt()));
    return text.replace(hyphen, minusSign);
}

std::optional<double> readNumber(QString text) {
    bool isNumber = false;
    const double value = text.replace(minusSign, '-').replace(',', '.').trimmed().toDouble(&isNumber);
    return isNumber && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace burstlens
