#pragma once

#include <QWidget>

#include "core/task/scene.hpp"

namespace pfqi {

/// Paints any task's scene, at any size, in the light or dark of its palette.
class SceneView : public QWidget {
  Q_OBJECT

 public:
  explicit SceneView(QWidget* parent = nullptr);

  void setScene(Scene scene);
  /// The controlled body takes this arm's colour; the first arm's until then.
  void setArm(int arm);
  /// A few words over the top of the picture; none if empty.
  void setBanner(const QString& text);

  [[nodiscard]] QSize sizeHint() const override { return {200, 120}; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Scene scene_;
  int arm_ = 0;
  QString banner_;
};

}  // namespace pfqi
