#pragma once

#include <optional>

#include "app/qa/pixels/survey.h"

namespace burstlens::qa {

/// A rectangle of one level with sharp borders, as a failed read or a missing tile leaves.
struct FlatPart {
    double share = 0;  ///< Of the picture.
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// The largest. Bars on two opposite sides are a frame, and a burnt-out sky has no straight border, so neither counts.
FlatPart findFlatPart(const Survey& survey);

/// Whether most of its rim and a fifth of its area have one level, as around a chart or an object that is cut out.
bool hasPlainGround(const Survey& survey);

/// These two take a survey's lines or its columns, and give the indices of the faulty ones.
std::vector<int> findDroppedLines(const std::vector<LineSums>& lines);
std::vector<int> findRepeatedLines(const std::vector<LineSums>& lines);

/// By how many levels the steps on a grid of 8 pixels exceed the others, over the root of those. It is of the axis
/// where that is less.
double measureBlocking(const Survey& survey);

/// The indices of the channels that hold nothing, beside one that holds a picture.
std::vector<std::size_t> findDeadChannels(const Survey& survey);

/// The level that the brightest thousandth of the pixels reach, as a share of the scale.
double measureBrightness(const Survey& survey);
/// The share of the pixels that are white in some channel.
double measureBurntShare(const Survey& survey);

int countGreyLevels(const Survey& survey);
/// Whether it is nearly all white and nowhere dark. A page has its ink.
bool isWashedOut(const Survey& survey);
/// Whether several long, strong edges run exactly along each axis, as in a table or a screenshot.
bool isRuled(const Survey& survey);

/// Whether its edges lie between areas of one level, as in a drawing, a chart or a mask, and never in a photograph.
bool isDrawn(const Survey& survey);

/// The deviation in levels of the white noise in the calmer parts. None if no part is fit to show it.
std::optional<double> measureGrain(const Survey& survey);

/// The width of the sharpest edges, as a Gaussian's deviation in pixels. None without edges.
std::optional<double> measureEdgeBlur(const Survey& survey);

struct MotionBlur {
    double strength = 0;  ///< How many times rougher the picture is across the smear than along it. 0 without a smear.
    double length = 0;    ///< In pixels.
    double degrees = 0;   ///< Anticlockwise from the horizontal.
};

MotionBlur findMotionBlur(const Survey& survey);

}  // namespace burstlens::qa
