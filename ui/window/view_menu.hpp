#pragma once

#include <QMenu>

class QTabWidget;

namespace pfqi {

class Parts;

/// Chooses the tab and the theme, and keeps the window's layout from one start to the next.
class ViewMenu : public QMenu {
  Q_OBJECT

 public:
  /// Restores what was remembered.
  ViewMenu(QTabWidget& tabs, Parts& parts, QWidget* window);

  void rememberLayout() const;
  /// Shows or hides a tab, and its entry.
  void offerTab(const QWidget* page, bool offered);

 private:
  void addThemes();

  QTabWidget& tabs_;
  Parts& parts_;
};

}  // namespace pfqi
