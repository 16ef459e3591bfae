#pragma once

class QWidget;

namespace pfqi {

/// Explains the four curves and the recommendation, beside the window.
void showCurvesHelp(QWidget* parent);

}  // namespace pfqi
