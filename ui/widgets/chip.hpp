#pragma once

#include <optional>

#include <QAbstractButton>

namespace pfqi {

/// A small rounded toggle, with a caption beneath its text or an arm's colour before it.
class Chip : public QAbstractButton {
  Q_OBJECT

 public:
  explicit Chip(const QString& text, QWidget* parent = nullptr);

  void setCaption(const QString& caption);
  [[nodiscard]] const QString& caption() const { return caption_; }

  void setHue(int hue);
  /// Shows a grey line of this kind, in place of a dot.
  void setDash(int dash);
  /// Turns the arm's dot into a star, and keeps the chip's size.
  void setStarred(bool starred);
  [[nodiscard]] bool isStarred() const { return starred_; }

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void paintMark(QPainter& painter, const QColor& color) const;

  QString caption_;
  std::optional<int> hue_;
  std::optional<int> dash_;
  bool starred_ = false;
};

}  // namespace pfqi
