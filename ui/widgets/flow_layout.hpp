#pragma once

#include <QLayout>
#include <QList>

namespace pfqi {

/// Sets its items from left to right like words, on as many lines as they need.
class FlowLayout : public QLayout {
 public:
  enum class Widths {
    Natural,  ///< Each item is as wide as it asks to be.
    Equal,    ///< The items stand in columns that fill the line.
  };

  explicit FlowLayout(Widths widths);
  ~FlowLayout() override;

  void addItem(QLayoutItem* item) override { items_.append(item); }
  [[nodiscard]] int count() const override { return static_cast<int>(items_.size()); }
  [[nodiscard]] QLayoutItem* itemAt(int index) const override { return items_.value(index); }
  QLayoutItem* takeAt(int index) override;

  [[nodiscard]] Qt::Orientations expandingDirections() const override { return {}; }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;
  [[nodiscard]] QSize sizeHint() const override;
  void setGeometry(const QRect& area) override;

 private:
  [[nodiscard]] QList<QRect> places(int width) const;

  Widths widths_;
  QList<QLayoutItem*> items_;
};

}  // namespace pfqi
