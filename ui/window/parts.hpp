#pragma once

#include <array>

#include <QSplitter>

class QMenu;

namespace pfqi {

/// The window's three columns, of which each can be put away or fill the window.
class Parts : public QSplitter {
  Q_OBJECT

 public:
  Parts(QWidget* setUp, QWidget* charts, QWidget* viewer);

  /// Adds the entries that show, hide and enlarge them.
  void addTo(QMenu& menu);
  /// A button for each, which stays in sight when the part does not.
  [[nodiscard]] QWidget* makeSwitches();
  /// All are shown, in shares that suit the width.
  void resetLayout();
  void showSetUp();
  /// The same, but without the set-up if all three need more than this.
  void fitWithin(int pixels);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void fillWith(int part);
  void follow();

  std::array<QAction*, 3> shown_{};
  bool laidOut_ = false;
};

}  // namespace pfqi
