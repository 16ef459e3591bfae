#include "ui/window/main_window.hpp"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStatusBar>
#include <QTabWidget>

#include "ui/charts/chart.hpp"
#include "ui/charts/curves_view.hpp"
#include "ui/data/data_view.hpp"
#include "ui/deploy/deploy_view.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/help.hpp"
#include "ui/dialogs/manual.hpp"
#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/document/sameness.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/map/map_view.hpp"
#include "ui/results/advice_card.hpp"
#include "ui/results/results_view.hpp"
#include "ui/study/study_view.hpp"
#include "ui/twin/twin_view.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/experiment_list.hpp"
#include "ui/window/export_menu.hpp"
#include "ui/window/file_menu.hpp"
#include "ui/window/parts.hpp"
#include "ui/window/progress_view.hpp"
#include "ui/window/run_controls.hpp"
#include "ui/window/unsaved_offer.hpp"
#include "ui/window/view_menu.hpp"

namespace pfqi {
namespace {

constexpr QSize preferredSize{1500, 860};
constexpr QSize windowFrame{8, 40};
constexpr int messageMilliseconds = 6000;

QWidget* makeColumn(std::initializer_list<QWidget*> parts, const QWidget* stretched) {
  auto* column = new QWidget;
  auto* layout = new QVBoxLayout(column);
  layout->setContentsMargins({});
  for (QWidget* part : parts) {
    layout->addWidget(part, part == stretched ? 1 : 0);
  }
  return column;
}

std::vector<std::string> draggedFiles(const QDropEvent& event) {
  std::vector<std::string> paths;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (url.isLocalFile()) {
      paths.push_back(url.toLocalFile().toStdString());
    }
  }
  return paths;
}

}  // namespace

MainWindow::MainWindow(std::span<const Task> tasks, QWidget* parent)
    : QMainWindow(parent),
      document_(new Document(tasks, this)),
      form_(new ExperimentForm(tasks)),
      controls_(new RunControls(*document_, *form_)),
      tabs_(new QTabWidget),
      curves_(new CurvesView),
      results_(new ResultsView),
      study_(new StudyView),
      data_(new DataView),
      twin_(new TwinView(*document_)),
      deploy_(new DeployView(*document_)),
      viewer_(new Viewer),
      otherTask_(new Notice(Notice::Tone::Warning)),
      fileMenu_(new FileMenu(tasks, *document_, *viewer_, this)) {
  otherTask_->setObjectName("other-task");
  layOut();
  setAcceptDrops(true);
  for (QMenu* menu : std::initializer_list<QMenu*>{fileMenu_, controls_->menu(), viewMenu_}) {
    menuBar()->addMenu(menu);
  }
  QMenu* help = menuBar()->addMenu(tr("&Help"));
  help->addAction(tr("Reading the &Curves"), QKeySequence::HelpContents, this,
                  [this] { showCurvesHelp(this); })
      ->setObjectName("help");
  help->addAction(tr("&Manual"), tr("Shift+F1"), this, [this] { (new Manual(this))->show(); })
      ->setObjectName("manual");
  help->addAction(tr("&About"), this, [this] { showAbout(this); });

  connectDocument();
  connectCommands();
  showExperiment();
  showSummary();
  previewForm();
}

void MainWindow::layOut() {
  tabs_->addTab(curves_, tr("&Curves"));
  tabs_->addTab(results_, tr("R&esults"));
  tabs_->addTab(study_, tr("&Study"));
  tabs_->addTab(new MapView(*viewer_), tr("&Map"));
  tabs_->addTab(data_, tr("&Data"));
  tabs_->addTab(twin_, tr("T&win"));
  tabs_->addTab(deploy_, tr("Deplo&y"));

  auto* card = new AdviceCard(*document_);
  connect(card, &AdviceCard::deployAsked, this, [this] { tabs_->setCurrentWidget(deploy_); });
  auto* parts = new Parts(
      makeColumn({new ExperimentList(*document_), form_, controls_}, form_),
      makeColumn({new UnsavedOffer(*document_), otherTask_, tabs_, card}, tabs_), viewer_);
  connect(fileMenu_, &FileMenu::imported, parts, &Parts::showSetUp);
  connect(fileMenu_, &FileMenu::experimentOpened, parts, &Parts::showSetUp);
  setCentralWidget(parts);
  menuBar()->setCornerWidget(parts->makeSwitches());
  connect(statusBar(), &QStatusBar::messageChanged, this, [this] { statusBar()->setToolTip({}); });
  statusBar()->addWidget(new ProgressView(*document_), 1);
  resize(preferredSize.boundedTo(screen()->availableSize() - windowFrame));
  viewMenu_ = new ViewMenu(*tabs_, *parts, this);
}

void MainWindow::connectDocument() {
  connect(document_, &Document::switched, this, [this] {
    statusBar()->clearMessage();
    // A copy, since a draft changes with the form.
    const Problem shown = document_->shown().problem;
    form_->setExperiment(shown.subject, shown.experiment);
  });
  connect(document_, &Document::replaced, this, &MainWindow::showExperiment);
  connect(document_, &Document::summaryChanged, this, &MainWindow::showSummary);
  connect(document_, &Document::statusChanged, this, &MainWindow::showStatus);
  connect(document_, &Document::armAdvanced, this, [this](int arm) {
    curves_->refreshArm(arm);
    viewer_->setCheckpoints(*document_->shown().results, arm);
  });
  connect(document_, &Document::policyLearned, viewer_, &Viewer::setPolicy);
  connect(document_, &Document::policyLearned, curves_, &CurvesView::setPolicy);
  connect(document_, &Document::policyRecalled, viewer_, &Viewer::setEarlierPolicy);
  connect(document_, &Document::saved, this, [this](const std::filesystem::path& path) {
    const bool whole = path == document_->shown().path;
    tell((whole ? tr("Saved as %1") : tr("Saved the points so far as %1")).arg(pathText(path)));
  });
}

void MainWindow::connectCommands() {
  connect(viewer_, &Viewer::policiesWanted, document_, &Document::recall);
  connect(curves_, &CurvesView::pointClicked, viewer_, &Viewer::showCheckpoint);
  connect(results_, &ResultsView::armActivated, viewer_, &Viewer::showArm);
  connect(results_, &ResultsView::choiceClicked, viewer_, &Viewer::showChoice);
  connect(study_, &StudyView::choiceClicked, viewer_, &Viewer::showChoice);
  connect(deploy_, &DeployView::treeChosen, viewer_, &Viewer::showSmallTree);
  connect(deploy_, &DeployView::exportAsked, &fileMenu_->exports(), &ExportMenu::exportSmall);
  connect(form_, &ExperimentForm::changed, this, &MainWindow::previewForm);
  connect(form_, &ExperimentForm::filesAsked, fileMenu_, &FileMenu::chooseFilesToOpen);
  const auto showStudies = [this] { fileMenu_->showStudies(form_->subject()); };
  connect(form_, &ExperimentForm::studiesAsked, this, showStudies);
  connect(fileMenu_, &FileMenu::studiesAsked, this, showStudies);
  connect(form_, &ExperimentForm::reviewAsked, fileMenu_, &FileMenu::review);
  connect(form_, &ExperimentForm::simulatorAsked, fileMenu_,
          [this] { fileMenu_->askForSimulator({}); });
  connect(form_, &ExperimentForm::startAsked, fileMenu_,
          [this] { fileMenu_->startSimulatorOf(form_->subject()); });
  connect(fileMenu_, &FileMenu::imported, form_, &ExperimentForm::adopt);
  connect(fileMenu_, &FileMenu::experimentOpened, form_, &ExperimentForm::setExperiment);
  connect(fileMenu_, &FileMenu::studyChosen, this, &MainWindow::takeStudy);
  connect(&fileMenu_->exports(), &ExportMenu::exported, this, &MainWindow::tellOfExport);
  connect(controls_, &RunControls::copied, this, [this] { tell(tr("Copied the command line.")); });
  for (Chart* chart : findChildren<Chart*>()) {
    fileMenu_->exports().offer(*chart);
  }
}

void MainWindow::open(const std::vector<std::string>& paths) {
  fileMenu_->open(paths, FileMenu::Code::Runs);
}

void MainWindow::tell(const QString& message) {
  statusBar()->showMessage(message, messageMilliseconds);
}

void MainWindow::tellOfExport(const QString& path, const QString& description) {
  if (description.isEmpty()) {
    tell(tr("Exported %1").arg(path));
    return;
  }
  // A whole path would crowd it out, and it takes longer to read.
  const QString message = tr("Exported %1. %2").arg(QFileInfo(path).fileName(), description);
  statusBar()->showMessage(fontMetrics().elidedText(message, Qt::ElideRight, width() - 40),
                           3 * messageMilliseconds);
  statusBar()->setToolTip(plainToolTip(message));
}

void MainWindow::takeStudy(const Experiment& experiment, bool run) {
  form_->setStudy(experiment);
  if (!run) {
    return;
  }
  if (document_->inTraining() == nullptr) {
    document_->run(Problem(form_->problem().value()));
  }
  if (experiment.evaluation.judge == JudgeSetting::Twin &&
      tabs_->isTabVisible(tabs_->indexOf(twin_))) {
    tabs_->setCurrentWidget(twin_);
    return;
  }
  const bool hasOwnFigure =
      experiment.collection.study != Study::None || form_->subject().task().mdp;
  tabs_->setCurrentWidget(hasOwnFigure ? static_cast<QWidget*>(study_) : curves_);
}

// The Data tab shows what Run would learn from, and a draft is whatever the form says.
void MainWindow::previewForm() {
  const std::optional<Problem>& problem = form_->problem();
  if (!problem) {
    return;
  }
  data_->setProblem(*problem);
  if (document_->shown().state == Document::State::Empty) {
    document_->setDraft(*problem);
  }
  const Problem& shown = document_->shown().problem;
  otherTask_->setMessage(
      haveSameSubject(shown, *problem)
          ? QString()
          : tr("The curves, the table and the viewer are still those of %1. Press Run for %2.")
                .arg(titleText(shown.subject), titleText(problem->subject)));
}

void MainWindow::showExperiment() {
  const OpenExperiment& shown = document_->shown();
  curves_->setResults(shown.problem, shown.results);
  study_->setResults(shown.problem, shown.results);
  viewMenu_->offerTab(twin_, shown.problem.twins || shown.problem.awaitedTwins);
  viewer_->setProblem(shown.problem);
  for (int arm = 0; arm < std::ssize(shown.results->arms()); ++arm) {
    viewer_->setCheckpoints(*shown.results, arm);
  }
}

void MainWindow::showSummary() {
  const OpenExperiment& shown = document_->shown();
  results_->setResults(shown.problem, shown.summary);
  curves_->setSummary(shown.summary);
  study_->setSummary(shown.summary);
  if (shown.summary.advice) {
    viewer_->setAdvised(shown.summary.advice->choice);
  }
}

void MainWindow::showStatus() {
  const OpenExperiment& shown = document_->shown();
  curves_->setTraining(&shown == document_->inTraining());
  viewer_->setTraining(&shown == document_->inTraining());
  showOverlays();
  const QString task = titleText(shown.problem.subject);
  setWindowTitle(shown.path.empty() || recent_runs::holds(shown.path)
                     ? task
                     : tr("%1 (%2)").arg(pathText(shown.path.filename()), task));
}

void MainWindow::showOverlays() {
  const OpenExperiment* shown = &document_->shown();
  std::vector<const OpenExperiment*> drawn = document_->all();
  std::erase_if(drawn, [&](const OpenExperiment* each) {
    return each != shown &&
           !(each->overlaid && each->experiment().task == shown->experiment().task);
  });
  const auto labelOf = [&](const OpenExperiment* own) {
    const QString settings = distinction(*own, drawn);
    return !settings.isEmpty() ? settings : own == shown ? tr("on show") : tr("the same settings");
  };
  std::vector<Overlay> overlays;
  for (const OpenExperiment* each : drawn) {
    if (each != shown) {
      overlays.push_back({labelOf(each), each->results});
    }
  }
  curves_->setOverlays(labelOf(shown), std::move(overlays));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (document_->inTraining() != nullptr && !mayStopTraining_) {
    event->ignore();
    fileMenu_->askToStop(tr("Stop and Quit"), [this] {
      mayStopTraining_ = true;
      close();
    });
    return;
  }
  viewMenu_->rememberLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!draggedFiles(*event).empty()) {
    event->setDropAction(Qt::CopyAction);
    event->accept();
  }
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  open(draggedFiles(*event));
}

}  // namespace pfqi
