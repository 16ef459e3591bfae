#include "ui/window/main_window.hpp"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>
#include <QTabWidget>

#include "ui/charts/curves_view.hpp"
#include "ui/data/data_view.hpp"
#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/results/results_view.hpp"
#include "ui/results/verdict.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/dialogs.hpp"
#include "ui/window/file_menu.hpp"
#include "ui/window/progress_view.hpp"
#include "ui/window/run_controls.hpp"

namespace pfqi {
namespace {

constexpr QSize preferredSize{1500, 860};
constexpr QSize windowFrame{8, 40};
constexpr int viewerWidth = 410;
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
      curves_(new CurvesView),
      table_(new ResultsView),
      data_(new DataView),
      viewer_(new Viewer),
      otherTask_(new Notice(Notice::Tone::Warning)),
      fileMenu_(new FileMenu(tasks, *document_, this)) {
  otherTask_->setObjectName("other-task");
  layOut();
  setAcceptDrops(true);
  menuBar()->addMenu(fileMenu_);
  menuBar()->addMenu(tr("&Help"))->addAction(tr("&About"), this, [this] { showAbout(this); });

  connect(document_, &Document::replaced, this, &MainWindow::showExperiment);
  connect(document_, &Document::summaryChanged, this, &MainWindow::showSummary);
  connect(document_, &Document::statusChanged, this, &MainWindow::showStatus);
  connect(document_, &Document::armAdvanced, curves_, &CurvesView::refreshArm);
  connect(document_, &Document::policyLearned, viewer_, &Viewer::setPolicy);
  connect(table_, &ResultsView::armActivated, viewer_, &Viewer::showArm);
  connect(document_, &Document::saved, this, [this](const std::filesystem::path& path) {
    const QString message =
        path == document_->path() ? tr("Saved as %1") : tr("Saved the points so far as %1");
    statusBar()->showMessage(message.arg(pathText(path)), messageMilliseconds);
  });
  connect(form_, &ExperimentForm::changed, this, &MainWindow::previewForm);
  connect(form_, &ExperimentForm::filesAsked, fileMenu_, &FileMenu::chooseFilesToOpen);
  connect(form_, &ExperimentForm::reviewAsked, fileMenu_, &FileMenu::review);
  connect(fileMenu_, &FileMenu::imported, form_, &ExperimentForm::adopt);
  connect(fileMenu_, &FileMenu::experimentOpened, form_, &ExperimentForm::setExperiment);
  connect(fileMenu_, &FileMenu::exported, this, [this](const QString& path) {
    statusBar()->showMessage(tr("Exported %1").arg(path), messageMilliseconds);
  });
  previewForm();
}

void MainWindow::layOut() {
  auto* tabs = new QTabWidget;
  tabs->addTab(curves_, tr("&Curves"));
  tabs->addTab(table_, tr("R&esults"));
  tabs->addTab(data_, tr("&Data"));

  auto* splitter = new QSplitter;
  splitter->setContentsMargins(8, 6, 8, 0);
  splitter->setHandleWidth(6);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(makeColumn({form_, new RunControls(*document_, *form_)}, form_));
  splitter->addWidget(makeColumn({otherTask_, tabs, new Verdict(*document_)}, tabs));
  splitter->addWidget(viewer_);
  splitter->setStretchFactor(1, 1);
  splitter->setSizes({form_->minimumWidth(), 1, viewerWidth});
  setCentralWidget(splitter);
  statusBar()->addWidget(new ProgressView(*document_), 1);
  resize(preferredSize.boundedTo(screen()->availableSize() - windowFrame));
}

void MainWindow::open(const std::vector<std::string>& paths) {
  fileMenu_->open(paths);
}

// The Data tab shows what Run would learn from. Until there is an experiment to play, so does the
// viewer.
void MainWindow::previewForm() {
  const std::optional<Experiment>& experiment = form_->experiment();
  if (experiment) {
    data_->setExperiment(form_->task(), *experiment);
  }
  if (experiment && document_->state() == Document::State::Empty) {
    viewer_->setExperiment(form_->task(), *experiment);
  } else if (experiment) {
    const Experiment& shown = document_->results().experiment();
    const bool same = shown.task == experiment->task && shown.prices == experiment->prices &&
                      shown.log == experiment->log;
    otherTask_->setMessage(
        same
            ? QString()
            : tr("The curves, the table and the viewer are still those of %1. Press Run for %2.")
                  .arg(titleText(document_->task(), shown), titleText(form_->task(), *experiment)));
  }
}

void MainWindow::showExperiment() {
  const Results& results = document_->results();
  form_->setExperiment(results.experiment());
  curves_->setResults(results);
  table_->setArms(document_->task(), results);
  viewer_->setExperiment(document_->task(), results.experiment());
  statusBar()->clearMessage();
}

void MainWindow::showSummary() {
  const Summary& summary = document_->summary();
  table_->setSummary(summary);
  if (summary.recommendation) {
    curves_->setRecommendedArm(summary.recommendation->arm);
    viewer_->setRecommendedArm(summary.recommendation->arm);
  }
}

void MainWindow::showStatus() {
  curves_->setTraining(document_->isTraining());
  const QString task = titleText(document_->task(), document_->results().experiment());
  const std::filesystem::path& path = document_->path();
  setWindowTitle(recent_runs::holds(path) ? task
                                          : tr("%1 (%2)").arg(pathText(path.filename()), task));
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (document_->isTraining() && !mayStopTraining_) {
    event->ignore();
    fileMenu_->unlessTraining(tr("Stop and Quit"), [this] {
      mayStopTraining_ = true;
      close();
    });
  }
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
