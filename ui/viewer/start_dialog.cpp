#include "ui/viewer/start_dialog.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>

#include "ui/widgets/text.hpp"

namespace pfqi {

void askForStart(QWidget* parent, const std::vector<std::string>& names,
                 const std::vector<double>& state,
                 std::function<void(const std::vector<double>&)> use) {
  constexpr double largest = 1000;
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("start-state");
  dialog->setWindowTitle(QObject::tr("Start State"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* form = new QFormLayout(dialog);
  form->addRow(
      makePlainLabel(QObject::tr("Every pane starts here, or as near as the task allows, until New "
                                 "start. Angles are in radians.")));

  std::vector<QDoubleSpinBox*> boxes(names.size());
  for (std::size_t index = 0; index < names.size(); ++index) {
    QDoubleSpinBox* box = boxes[index] = new QDoubleSpinBox;
    box->setObjectName(displayText(names[index]));
    box->setRange(-largest, largest);
    box->setDecimals(4);
    box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    box->setValue(state[index]);
    form->addRow(box->objectName(), box);
  }
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(dialog, &QDialog::accepted, parent, [boxes, use = std::move(use)] {
    std::vector<double> chosen(boxes.size());
    std::ranges::transform(boxes, chosen.begin(), &QDoubleSpinBox::value);
    use(chosen);
  });
  dialog->open();
}

}  // namespace pfqi
