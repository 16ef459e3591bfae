#pragma once

#include <functional>

#include <QObject>

namespace pfqi {

/// Makes all of the program's text larger, as for a lecture hall, or as it was.
void setLargeText(bool large);

/// Calls `fit` now, and while `context` lives again whenever the text changes size. It is for what
/// is worked out from a font once, such as a fixed width.
void followTextSize(QObject* context, const std::function<void()>& fit);

}  // namespace pfqi
