#include "ui/form/setting_field.hpp"

#include <algorithm>

#include <QAbstractSpinBox>
#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

#include "ui/form/without_wheel.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// A spin box that keeps what was typed. QSpinBox would drop a bad value without a word.
class Stepper : public WithoutWheel<QAbstractSpinBox> {
 public:
  explicit Stepper(const Setting::Integer& limits) : limits_(limits) {}

  using QAbstractSpinBox::lineEdit;

  void stepBy(int steps) override {
    const auto value = std::clamp<qint64>(qint64{text().toInt()} + steps, limits_.min, limits_.max);
    selectAll();
    lineEdit()->insert(QString::number(value));  // As if typed, so that it counts as an edit.
  }

 protected:
  [[nodiscard]] StepEnabled stepEnabled() const override { return StepUpEnabled | StepDownEnabled; }

 private:
  Setting::Integer limits_;
};

class TypedField : public SettingField {
 public:
  /// `line` is the editor itself or a part of it.
  TypedField(const Setting& setting, QWidget* editor, QLineEdit* line)
      : SettingField(setting), line_(line) {
    addLabelledEditor(editor);
    connect(line_, &QLineEdit::textEdited, this, &SettingField::edited);
  }

  [[nodiscard]] QString text() const override { return line_->text(); }
  void setText(const QString& text) override {
    line_->setText(text);
    line_->setCursorPosition(0);
  }

 private:
  QLineEdit* line_;
};

class ChoiceField : public SettingField {
 public:
  ChoiceField(const Setting& setting, const Setting::Choice& choice) : SettingField(setting) {
    for (const std::string_view name : choice.names) {
      box_->addItem(displayText(name));
    }
    addLabelledEditor(box_);
    connect(box_, &QComboBox::activated, this, &SettingField::edited);
  }

  [[nodiscard]] QString text() const override { return box_->currentText(); }
  void setText(const QString& text) override { box_->setCurrentText(text); }

 private:
  QComboBox* box_ = new WithoutWheel<QComboBox>;
};

}  // namespace

SettingField::SettingField(const Setting& setting)
    : setting_(setting), rows_(new QVBoxLayout(this)), problem_(new Notice(Notice::Tone::Error)) {
  setObjectName(displayText(setting.key));
  setToolTip(plainToolTip(displayText(setting.help)));
  rows_->setContentsMargins({});
  rows_->setSpacing(4);
  rows_->addWidget(problem_);
}

void SettingField::setProblem(const QString& message) {
  problem_->setMessage(message);
}

QString SettingField::problem() const {
  return problem_->text();
}

void SettingField::addLabelledEditor(QWidget* editor) {
  QLabel* label = makePlainLabel(displayText(setting_.label));
  label->setBuddy(editor);
  editor->setAccessibleName(label->text());
  const int digits = std::holds_alternative<Setting::Real>(setting_.kind) ||
                             std::holds_alternative<Setting::IntegerSet>(setting_.kind) ||
                             setting_.concernsFiles()
                         ? 19
                         : 13;
  followTextSize(editor, [this, editor, digits] {
    editor->setFixedWidth(fontMetrics().horizontalAdvance('0') * digits);
  });
  auto* row = new QHBoxLayout;
  row->addWidget(label, 1);
  row->addWidget(editor);
  addRow(row);
}

void SettingField::addRow(QLayout* row) {
  rows_->insertLayout(rows_->indexOf(problem_), row);
}

SettingField* makeSettingField(const Setting& setting) {
  if (const auto* choice = std::get_if<Setting::Choice>(&setting.kind)) {
    return new ChoiceField(setting, *choice);
  }
  if (const auto* integer = std::get_if<Setting::Integer>(&setting.kind)) {
    auto* stepper = new Stepper(*integer);
    return new TypedField(setting, stepper, stepper->lineEdit());
  }
  auto* line = new QLineEdit;
  return new TypedField(setting, line, line);
}

}  // namespace pfqi
