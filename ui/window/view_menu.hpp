#pragma once

#include <QMenu>

class QSplitter;
class QTabWidget;

namespace pfqi {

/// Chooses the tab and the theme, and keeps the window's layout from one start to the next.
class ViewMenu : public QMenu {
  Q_OBJECT

 public:
  /// Restores what was remembered. `usualSizes` are the splitter's, of which the middle one
  /// stretches.
  ViewMenu(QTabWidget& tabs, QSplitter& splitter, QList<int> usualSizes, QWidget* window);

  void rememberLayout() const;
  /// Shows or hides a tab, and its entry.
  void offerTab(const QWidget* page, bool offered);

 private:
  void addThemes();

  QTabWidget& tabs_;
  QSplitter& splitter_;
};

}  // namespace pfqi
