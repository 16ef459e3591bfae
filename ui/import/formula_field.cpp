#include "ui/import/formula_field.hpp"

#include <algorithm>

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>

#include "ui/widgets/shades.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

FormulaEdit::FormulaEdit() {
  connect(this, &QLineEdit::textChanged, this, &FormulaEdit::clearMark);
}

void FormulaEdit::mark(std::size_t position, std::size_t length) {
  const QByteArray bytes = text().toUtf8();
  const auto letters = [&](std::size_t end) {
    return QString::fromUtf8(bytes.left(static_cast<qsizetype>(end))).size();
  };
  first_ = letters(position);
  count_ = letters(position + length) - *first_;
  // Scrolls it into view, unless the cursor is where the user left it.
  if (!isModified() && !hasFocus()) {
    setCursorPosition(static_cast<int>(*first_ + count_));
  }
  update();
}

void FormulaEdit::clearMark() {
  first_.reset();
  update();
}

void FormulaEdit::paintEvent(QPaintEvent* event) {
  QLineEdit::paintEvent(event);
  if (!first_) {
    return;
  }
  // Only the cursor tells how far the text has scrolled.
  const QFontMetricsF metrics(font());
  const QRectF cursor = cursorRect();
  const auto x = [&](qsizetype place) {
    return cursor.center().x() + metrics.horizontalAdvance(text().left(place)) -
           metrics.horizontalAdvance(text().left(cursorPosition()));
  };
  // Something that is missing has no width of its own.
  const double width = std::max(x(*first_ + count_) - x(*first_), metrics.averageCharWidth());
  const QRectF place(x(*first_), cursor.top(), width, cursor.height());
  const QColor red(225, 60, 50);
  QPainter painter(this);
  painter.setClipRect(rect().adjusted(2, 1, -2, -1));
  painter.fillRect(place, faded(red, 0.2F));
  painter.fillRect(QRectF(place.left(), place.bottom() - 2, width, 2), red);
}

FormulaField::FormulaField(const Setting& setting, const QString& example)
    : SettingField(setting), line_(new FormulaEdit), row_(new QHBoxLayout) {
  QLabel* label = makePlainLabel(displayText(setting.label));
  label->setBuddy(line_);
  line_->setAccessibleName(label->text());
  line_->setPlaceholderText(example);
  auto* rows = new QVBoxLayout;
  rows->setSpacing(1);
  rows->addWidget(label);
  row_->setSpacing(4);
  row_->addWidget(line_);
  rows->addLayout(row_);
  addRow(rows);
  connect(line_, &QLineEdit::textEdited, this, &SettingField::edited);
}

void FormulaField::setText(const QString& text) {
  line_->setText(text);
  line_->setCursorPosition(0);
}

void FormulaField::setProblem(const QString& message) {
  SettingField::setProblem(message);
  line_->clearMark();
}

void FormulaField::pointAt(std::size_t position, std::size_t length) {
  line_->mark(position, length);
}

}  // namespace pfqi
