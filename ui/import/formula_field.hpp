#pragma once

#include <cstddef>
#include <optional>

#include <QBoxLayout>
#include <QLineEdit>

#include "ui/form/setting_field.hpp"

namespace pfqi {

/// A line of text in which a mistake is underlined, with no harm to the typing.
class FormulaEdit : public QLineEdit {
  Q_OBJECT

 public:
  FormulaEdit();

  /// In bytes of UTF-8. The mark goes when the text changes.
  void mark(std::size_t position, std::size_t length);
  void clearMark();
  [[nodiscard]] QString markedText() const { return first_ ? text().mid(*first_, count_) : ""; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::optional<qsizetype> first_;
  qsizetype count_ = 0;
};

/// A setting that holds formulas or a path, and so takes a whole line.
class FormulaField : public SettingField {
  Q_OBJECT

 public:
  FormulaField(const Setting& setting, const QString& example);

  void addBeside(QWidget* button) { row_->addWidget(button); }

  [[nodiscard]] QString text() const override { return line_->text(); }
  void setText(const QString& text) override;
  void setProblem(const QString& message) override;
  void pointAt(std::size_t position, std::size_t length) override;

 private:
  FormulaEdit* line_;
  QHBoxLayout* row_;
};

}  // namespace pfqi
