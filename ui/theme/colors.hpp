#pragma once

#include <QColor>
#include <QPalette>
#include <QPen>

namespace pfqi {

bool isDark(const QPalette& palette);

/// The colour of Arm::hue, or a grey for a negative one.
QColor hueColor(int hue, const QPalette& palette);
QPen curvePen(int hue, int dash, const QPalette& palette);

/// From dark purple at 0 to yellow at 1, evenly in lightness.
QColor heatColor(double share);

/// `share` of the way from one colour to the other.
QColor mix(const QColor& from, const QColor& to, double share);

/// For captions: quieter than the palette's text, and still easy to read.
QColor quietTextColor(const QPalette& palette);

}  // namespace pfqi
