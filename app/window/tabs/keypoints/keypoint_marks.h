#pragma once

#include "app/window/picture/annotations.h"
#include "gpu/matching/keypoint.h"

namespace burstlens::window {

/// A dot for each keypoint, circles for the strongest in view that do not overlap, and a ring around the selected one.
Annotations annotateKeypoints(const Annotated& subject);

/// Two dots for each match, lines for some, and the first image's border on the second.
Annotations annotateMatches(const Annotated& subject);

inline QPointF centreOf(const Keypoint& keypoint) { return {keypoint.x + 0.5, keypoint.y + 0.5}; }

}  // namespace burstlens::window
