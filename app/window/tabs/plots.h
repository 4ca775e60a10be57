#pragma once

#include <QString>
#include <functional>
#include <string>
#include <vector>

#include "app/inspections/result.h"
#include "widgets/plot/plot_content.h"

namespace burstlens::window {

/// @file
/// What several tabs' plots are made of.

/// Rounds a value that was dragged to two significant digits.
double roundDragged(double value);

/// A histogram's bars, faint where `kept` is false. The axes fit them.
PlotContent histogramPlot(const inspections::Curve& curve, const QString& bottom, const QString& left,
                          const std::function<bool(double)>& kept = nullptr);

/// The same of shares, in per cent.
PlotContent sharesPlot(inspections::Curve shares, const QString& bottom,
                       const std::function<bool(double)>& kept = nullptr);

/// An axis that holds the values, with some room.
PlotContent::Axis axisAround(const QString& label, const std::vector<const std::vector<double>*>& values,
                             double room = 0.08);

/// "Name (unit)", or the name alone.
QString withUnit(const QString& name, const std::string& unit);

}  // namespace burstlens::window
