#pragma once

#include <QPainter>
#include <QPalette>

#include "core/simulator/scene.hpp"

namespace pfqi {

/// Paints any task's scene against its sky, with the body in this hue, in the painter's font. It
/// may paint past `area`, and needs no GUI thread.
void paintScene(QPainter& painter, const QRectF& area, const Scene& scene, int hue,
                const QPalette& palette);

/// A few words on a pill, at the top of the area.
void paintBanner(QPainter& painter, const QRectF& area, const QString& text,
                 const QPalette& palette);

}  // namespace pfqi
