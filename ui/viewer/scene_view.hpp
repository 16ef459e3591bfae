#pragma once

#include <optional>

#include <QWidget>

#include "core/simulator/scene.hpp"

namespace pfqi {

/// Shows a scene at any size, in the light or dark of its palette.
class SceneView : public QWidget {
  Q_OBJECT

 public:
  explicit SceneView(QWidget* parent = nullptr);

  void setScene(Scene scene);
  /// Of the controlled body.
  void setHue(int hue);
  /// A few words over the top of the picture; none if empty.
  void setBanner(const QString& text);
  /// Lets a drag across the picture give a shove.
  void setPushable(bool pushable);

  [[nodiscard]] QSize sizeHint() const override { return {200, 120}; }

 Q_SIGNALS:
  /// As a Push takes it.
  void pushed(pfqi::Point shove);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;

 private:
  Scene scene_;
  int hue_ = 0;
  QString banner_;
  bool pushable_ = false;
  std::optional<QLineF> drag_;
};

}  // namespace pfqi
