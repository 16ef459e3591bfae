#pragma once

#include "core/run/training.hpp"

namespace pfqi::cli {

/// One line of standard error that is drawn over and over. It is silent unless that is a terminal.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(const Progress& progress) const;
  void show(double fraction, std::string_view activity) const;
  /// Frees the line for other text.
  void clear() const;

 private:
  bool onTerminal_;
};

}  // namespace pfqi::cli
