#pragma once

#include <QSettings>

#include "ui/document/recent_runs.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

/// What the window remembers from one start to the next, in a file beside the recent runs.
class Preferences : public QSettings {
 public:
  Preferences()
      : QSettings(pathText(recent_runs::folder().parent_path() / "window.ini"), IniFormat) {}
};

}  // namespace pfqi
