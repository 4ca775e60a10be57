#pragma once

#include "app/inspections/keypoints/findings.h"
#include "app/window/picture/annotations.h"
#include "gpu/matching/keypoint.h"
#include "widgets/picture/view_transform.h"

namespace burstlens::window {

/// A dot for each keypoint, circles for the strongest in view that do not overlap, and a ring around the selected one.
Annotations annotateKeypoints(const Annotated& subject);

/// Two dots for each match, lines for some, rings for the selected one, and the first image's border on the second.
Annotations annotateMatches(const Annotated& subject);

/// The match whose dot, or else whose line, those annotations draw nearest to a point of the layer. None if all are out
/// of the pointer's reach.
std::optional<inspections::Match> matchNear(QPointF point, const inspections::MatchFindings& found, bool inliersOnly,
                                            const ViewTransform& view, const QRectF& visible);

/// How far from a dot a click still selects it, in pixels of the screen.
inline constexpr double clickReach = 12;

inline QPointF centreOf(const Keypoint& keypoint) { return {keypoint.x + 0.5, keypoint.y + 0.5}; }

}  // namespace burstlens::window
