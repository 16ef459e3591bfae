#pragma once

class QWidget;

namespace pfqi {

/// Explains the four curves and the verdict, beside the window.
void showCurvesHelp(QWidget* parent);

}  // namespace pfqi
