#include "ui/window/run_controls.hpp"

#include <QGridLayout>
#include <QPushButton>
#include <QShortcut>

#include "ui/document/document.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/widgets/notice.hpp"

namespace pfqi {
namespace {

QPushButton* makeButton(const char* name, const QString& text, const QString& help,
                        const QKeySequence& keys) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  button->setToolTip(QString("%1 (%2)").arg(help, keys.toString(QKeySequence::NativeText)));
  button->setMinimumHeight(button->sizeHint().height() * 4 / 3);
  // The button's own shortcut would be lost when its text changes.
  QObject::connect(new QShortcut(keys, button), &QShortcut::activated, button, &QPushButton::click);
  return button;
}

}  // namespace

RunControls::RunControls(Document& document, const ExperimentForm& form, QWidget* parent)
    : QWidget(parent),
      document_(document),
      form_(form),
      obstacle_(new Notice(Notice::Tone::Error)),
      run_(makeButton("run", tr("Run"), tr("Train every k"), tr("Ctrl+R"))),
      pause_(makeButton("pause", tr("Pause"), tr("Pause or resume the training"), tr("Ctrl+P"))),
      stop_(makeButton("stop", tr("Stop"), tr("End the training and keep its points"),
                       tr("Ctrl+."))) {
  QFont bold = font();
  bold.setBold(true);
  run_->setFont(bold);
  run_->setDefault(true);

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 4, 0);
  grid->addWidget(obstacle_, 0, 0, 1, 3);
  grid->addWidget(run_, 1, 0);
  grid->addWidget(pause_, 1, 1);
  grid->addWidget(stop_, 1, 2);

  connect(run_, &QPushButton::clicked, this, &RunControls::run);
  connect(pause_, &QPushButton::clicked, this, &RunControls::togglePause);
  connect(stop_, &QPushButton::clicked, &document, &Document::stop);
  connect(&document, &Document::statusChanged, this, &RunControls::refresh);
  connect(&form, &ExperimentForm::changed, this, &RunControls::refresh);
  refresh();
}

void RunControls::run() {
  // A copy, since the form is set anew from the experiment that opens.
  if (const std::optional<Experiment> experiment = form_.experiment()) {
    document_.run(*experiment);
  }
}

void RunControls::togglePause() {
  if (document_.state() == Document::State::Paused) {
    document_.resume();
  } else {
    document_.pause();
  }
}

void RunControls::refresh() {
  const bool paused = document_.state() == Document::State::Paused;
  const bool underWay = paused || document_.state() == Document::State::Running;
  pause_->setText(paused ? tr("Resume") : tr("Pause"));
  pause_->setEnabled(underWay);
  stop_->setEnabled(underWay);
  run_->setEnabled(form_.experiment() && !document_.isTraining());
  obstacle_->setMessage(
      form_.experiment() ? QString() : tr("To run, correct “%1”.").arg(form_.invalidSetting()));
}

}  // namespace pfqi
