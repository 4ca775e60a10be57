#pragma once

#include <QList>
#include <QString>
#include <optional>

namespace burstlens {

/// @file
/// Numbers as the window shows them, with a true minus and with thousands apart. What is copied or exported keeps every
/// digit.

QString decimalText(double value, int decimals);
/// With a plus too.
QString signedDecimalText(double value, int decimals);
/// With that many significant digits, and all those before the point. A very large or small one has a power of ten.
QString numberText(double value, int digits = 3);
/// A share from 0 to 1, as in "56 %". It never rounds to 0 % or 100 %.
QString percentText(double share);

/// About `count` multiples of 1, 2 or 5 times a power of ten.
QList<double> ticksBetween(double low, double high, int count);
/// With the decimals that ticks `step` apart need.
QString tickText(double value, double step);

/// The decimals that show a standard error's first digit.
int decimalsForError(double error);

/// Gives the numbers in a sentence of the command line their true minus and their powers of ten.
QString typeset(QString text);

/// Reads what these functions write, and what users type. A lone comma among the digits is a decimal one.
std::optional<double> readNumber(QString text);

}  // namespace burstlens
