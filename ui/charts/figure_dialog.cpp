#include "ui/charts/figure_dialog.hpp"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

#include "ui/document/preferences.hpp"

namespace pfqi {
namespace {

constexpr QSize previewSize{620, 440};
constexpr QSize roomForFour{180, 125};  // In millimetres: the width of a page's text.

QSpinBox* makeSpinBox(const char* name, int low, int high, double usual, const QString& unit) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setRange(low, high);
  box->setSuffix(unit);
  box->setValue(Preferences().value(name, usual).toInt());
  box->setKeyboardTracking(false);
  return box;
}

}  // namespace

FigureDialog::FigureDialog(Chart& chart, bool allPanels, QWidget* parent)
    : QDialog(parent),
      chart_(chart),
      width_(makeSpinBox("figure-width", smallestFigure, largestFigure,
                         FigureStyle().millimetres.width(), tr(" mm"))),
      height_(makeSpinBox("figure-height", smallestFigure, largestFigure,
                          FigureStyle().millimetres.height(), tr(" mm"))),
      font_(makeSpinBox("figure-font", smallestFigureFont, largestFigureFont,
                        FigureStyle().fontPoints, tr(" pt"))),
      dashes_(new QCheckBox(tr("&Dashes, to read in greyscale"))),
      allPanels_(new QCheckBox(tr("&All four charts as one"))),
      preview_(new QLabel) {
  setWindowTitle(tr("Save Figure"));
  setAttribute(Qt::WA_DeleteOnClose);
  dashes_->setObjectName("figure-dashes");
  dashes_->setChecked(Preferences().value("figure-dashes").toBool());
  allPanels_->setObjectName("figure-panels");
  allPanels_->setToolTip(tr("Two by two, or in a row if the figure is wide."));
  preview_->setAccessibleName(tr("Preview"));
  preview_->setFixedSize(previewSize);
  preview_->setAlignment(Qt::AlignCenter);
  preview_->setBackgroundRole(QPalette::Mid);
  preview_->setAutoFillBackground(true);

  auto* form = new QFormLayout;
  form->addRow(tr("&Width"), width_);
  form->addRow(tr("&Height"), height_);
  form->addRow(tr("&Font size"), font_);
  form->addRow(dashes_);
  form->addRow(allPanels_);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  for (const QString format : {"PDF", "SVG", "PNG"}) {
    QPushButton* save =
        buttons->addButton(tr("Save as %1…").arg(format), QDialogButtonBox::ActionRole);
    save->setObjectName("save-" + format.toLower());
    save->setAutoDefault(false);  // Enter in a field only shows its effect.
    connect(save, &QPushButton::clicked, this, [this, format] { finish('.' + format.toLower()); });
  }
  buttons->button(QDialogButtonBox::Cancel)->setAutoDefault(false);
  auto* grid = new QGridLayout(this);
  grid->addLayout(form, 0, 0);
  grid->addWidget(preview_, 0, 1);
  grid->addWidget(buttons, 1, 0, 1, 2);
  dashes_->setVisible(chart.hasCurves());
  allPanels_->setVisible(chart.hasPanelsBeside());

  for (QSpinBox* box : {width_, height_, font_}) {
    connect(box, &QSpinBox::valueChanged, this, &FigureDialog::showPreview);
  }
  connect(dashes_, &QCheckBox::toggled, this, &FigureDialog::showPreview);
  connect(allPanels_, &QCheckBox::toggled, this, [this](bool all) {
    if (all && style().millimetres == FigureStyle().millimetres) {
      width_->setValue(roomForFour.width());
      height_->setValue(roomForFour.height());
    }
    showPreview();
  });
  allPanels_->setChecked(allPanels);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  showPreview();
}

FigureStyle FigureDialog::style() const {
  return {QSizeF(width_->value(), height_->value()), static_cast<double>(font_->value()),
          dashes_->isChecked(), allPanels_->isChecked()};
}

void FigureDialog::showPreview() {
  const QSizeF pixels = style().millimetres * logicalDpiX() / 25.4;
  const double zoom =
      std::min(1.0, pixels.scaled(previewSize - QSize(16, 16), Qt::KeepAspectRatio).width() /
                        pixels.width());
  QImage image = chart_.picture(style(), devicePixelRatio());
  image = image.scaled(image.size() * zoom, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
  preview_->setPixmap(QPixmap::fromImage(image));
}

void FigureDialog::finish(const QString& suffix) {
  Preferences preferences;
  for (QSpinBox* box : {width_, height_, font_}) {
    box->interpretText();
    preferences.setValue(box->objectName(), box->value());
  }
  preferences.setValue("figure-dashes", dashes_->isChecked());
  accept();
  Q_EMIT chosen(style(), suffix);
}

}  // namespace pfqi
