#include "ui/window/run_controls.hpp"

#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>

#include "core/problem/experiment_text.hpp"
#include "ui/document/document.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

RunControls::RunControls(Document& document, const ExperimentForm& form, QWidget* parent)
    : QWidget(parent),
      document_(document),
      form_(form),
      obstacle_(new Notice(Notice::Tone::Error)),
      menu_(new QMenu(tr("E&xperiment"), this)),
      run_(addCommand("run-command", tr("Run"), tr("Ctrl+R"), [this] { run(); })),
      // Copies, since the form and the document both change under these calls.
      runAfresh_(addCommand("run-afresh", tr("Run from the &Start"), tr("Ctrl+Shift+R"),
                            [this] { document_.run(Problem(form_.problem().value())); })),
      resume_(addCommand("resume", tr("&Finish the Experiment on Show"), {},
                         [this] { document_.goOnTo(Problem(document_.shown().problem)); })),
      pause_(addCommand("pause-command", tr("Pause"), tr("Ctrl+P"),
                        [this] {
                          document_.setPaused(document_.inTraining()->state !=
                                              Document::State::Paused);
                        })),
      stop_(addCommand("stop-command", tr("Stop"), tr("Ctrl+."), [this] { document_.stop(); })) {
  pause_->setToolTip(tr("Pause the training, or let it go on"));
  stop_->setToolTip(tr("End the training and keep its points"));
  menu_->addSeparator();
  addCommand("duplicate", tr("&Duplicate"), tr("Ctrl+D"), [this] { document_.duplicate(); });
  copy_ = addCommand("copy-command-line", tr("&Copy as Command Line"), tr("Ctrl+Shift+C"),
                     [this] { copyCommandLine(); });

  QPushButton* runButton = makeButton("run", run_);
  runButton->setFont(boldFont(font()));
  runButton->setDefault(true);
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 4, 0);
  grid->addWidget(obstacle_, 0, 0, 1, 3);
  grid->addWidget(runButton, 1, 0);
  grid->addWidget(makeButton("pause", pause_), 1, 1);
  grid->addWidget(makeButton("stop", stop_), 1, 2);

  connect(&document, &Document::statusChanged, this, &RunControls::refresh);
  connect(&form, &ExperimentForm::changed, this, &RunControls::refresh);
  refresh();
}

void RunControls::run() {
  if (const std::optional<Problem> problem = form_.problem(); problem && run_->isEnabled()) {
    document_.canGoOnTo(*problem) ? document_.goOnTo(*problem) : document_.run(*problem);
  }
}

QAction* RunControls::addCommand(const char* name, const QString& text, const QKeySequence& keys,
                                 const std::function<void()>& effect) {
  QAction* command = menu_->addAction(text, keys, this, effect);
  command->setObjectName(name);
  return command;
}

QPushButton* RunControls::makeButton(const char* name, QAction* command) {
  auto* button = new QPushButton;
  button->setObjectName(name);
  const auto follow = [button, command] {
    button->setText(command->text());
    button->setEnabled(command->isEnabled());
    button->setToolTip(QString("%1 (%2)").arg(
        command->toolTip(), command->shortcut().toString(QKeySequence::NativeText)));
  };
  follow();
  followTextSize(button,
                 [button] { button->setMinimumHeight(button->sizeHint().height() * 4 / 3); });
  connect(command, &QAction::changed, button, follow);
  connect(button, &QPushButton::clicked, command, &QAction::trigger);
  return button;
}

void RunControls::copyCommandLine() {
  const Problem& problem = form_.problem().value();
  QGuiApplication::clipboard()->setText(QString::fromStdString(
      commandLine(problem, fileStem(problem.subject).toStdString() + ".pfqi")));
  Q_EMIT copied();
}

void RunControls::refresh() {
  const std::optional<Problem>& problem = form_.problem();
  const OpenExperiment* trained = document_.inTraining();
  const bool paused = trained != nullptr && trained->state == Document::State::Paused;
  const bool underWay = trained != nullptr && trained->state != Document::State::Stopping;
  pause_->setText(paused ? tr("Resume") : tr("Pause"));
  pause_->setEnabled(underWay);
  stop_->setEnabled(underWay);

  if (!problem || !document_.canGoOnTo(*problem)) {
    run_->setText(tr("Run"));
    run_->setToolTip(tr("Train every k"));
  } else if (problem->experiment == document_.shown().experiment()) {
    run_->setText(tr("Resume"));
    run_->setToolTip(tr("Go on from the last checkpoints"));
  } else {
    run_->setText(tr("Extend"));
    run_->setToolTip(
        tr("Train only any added runs and k, into the result on show, and advise again"));
  }
  const bool unstarted = problem && problem->subject.awaitsSimulator();
  runAfresh_->setEnabled(problem && trained == nullptr && !unstarted);
  run_->setEnabled(runAfresh_->isEnabled() || (problem && document_.canGoOnTo(*problem)));
  resume_->setEnabled(document_.canGoOnTo(document_.shown().problem));
  copy_->setEnabled(problem.has_value());
  obstacle_->setMessage(problem ? QString()
                                : tr("To run, correct “%1”.").arg(form_.invalidSetting()));
}

}  // namespace pfqi
