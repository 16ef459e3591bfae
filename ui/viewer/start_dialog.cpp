#include "ui/viewer/start_dialog.hpp"

#include <cmath>
#include <optional>

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/text.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

// A spin box would have a range and a number of decimals, and a log's values can be of any size.
std::optional<std::vector<double>> numbersIn(const std::vector<QLineEdit*>& fields) {
  std::vector<double> numbers;
  for (const QLineEdit* field : fields) {
    const auto number = plainNumber<double>(field->text().trimmed().toStdString());
    if (!number || !std::isfinite(*number)) {
      return std::nullopt;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

void askForStart(QWidget* parent, const QString& explanation, const std::vector<std::string>& names,
                 const std::vector<double>& state,
                 std::function<void(const std::vector<double>&)> use) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("start-state");
  dialog->setWindowTitle(QObject::tr("Start State"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* form = new QFormLayout(dialog);
  form->addRow(makePlainLabel(explanation));

  std::vector<QLineEdit*> fields(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    QLineEdit* field = fields[index] = new QLineEdit(QString::number(state[index], 'g', 7));
    field->setObjectName(displayText(names[index]));
    field->setAccessibleName(field->objectName());
    form->addRow(makePlainLabel(field->objectName()), field);
  }
  auto* obstacle = new Notice(Notice::Tone::Error);
  form->addRow(obstacle);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  form->addRow(buttons);
  for (const QLineEdit* field : fields) {
    QObject::connect(field, &QLineEdit::textChanged, dialog, [fields, obstacle, buttons] {
      const bool valid = numbersIn(fields).has_value();
      buttons->button(QDialogButtonBox::Ok)->setEnabled(valid);
      obstacle->setMessage(valid ? QString()
                                 : QObject::tr("Each must be a number, such as 0.5 or 1e5."));
    });
  }
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent,
                   [fields, use = std::move(use)] { use(numbersIn(fields).value()); });
  dialog->open();
}

}  // namespace pfqi
