#pragma once

#include "widgets/look/theme.h"
#include "widgets/plot/plot_content.h"

class QCustomPlot;

namespace burstlens {

struct PlotLook {
    Colours inks;
    double scale = 1;        ///< Of the text and the lines.
    bool isLarge = false;    ///< It has room for the axes' labels and more ticks.
    bool hasLegend = false;  ///< Else the card around it has one.
};

/// Replaces what a QCustomPlot shows.
void drawPlot(QCustomPlot& plot, const PlotContent& content, const PlotLook& look);

}  // namespace burstlens
