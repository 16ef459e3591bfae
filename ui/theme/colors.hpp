#pragma once

#include <QColor>
#include <QPalette>

namespace pfqi {

bool isDark(const QPalette& palette);

/// The one colour of an arm, by its position in Results::arms().
QColor armColor(int arm, const QPalette& palette);

/// `share` of the way from one colour to the other.
QColor mix(const QColor& from, const QColor& to, double share);

/// For captions: quieter than the palette's text, and still easy to read.
QColor quietTextColor(const QPalette& palette);

}  // namespace pfqi
