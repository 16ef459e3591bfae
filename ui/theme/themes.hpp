#pragma once

#include <QIcon>
#include <QPalette>

namespace pfqi {

enum class Theme { System, Light, Dark };

/// For the whole application.
void applyTheme(Theme theme);

/// Black on white, for figures.
QPalette paperPalette();

QIcon applicationIcon();

}  // namespace pfqi
