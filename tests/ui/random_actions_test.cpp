// A seeded user who does anything, in any order. `./dev sanitize` runs it under the sanitizers.

#include <fstream>

#include <QListWidget>
#include <QRegularExpression>
#include <QSlider>
#include <QTabWidget>
#include <QTemporaryDir>

#include "tests/ui/workbench.hpp"
#include "ui/charts/chart.hpp"
#include "ui/viewer/scene_view.hpp"

namespace pfqi {
namespace {

using user::find;

class Meddler {
 public:
  void act() {
    static constexpr std::array actions{
        &Meddler::switchTask, &Meddler::changeStudy, &Meddler::run,     &Meddler::run,
        &Meddler::command,    &Meddler::command,     &Meddler::open,    &Meddler::pickExperiment,
        &Meddler::play,       &Meddler::play,        &Meddler::pickTab, &Meddler::point,
        &Meddler::point,      &Meddler::turn,        &Meddler::turn,    &Meddler::deploy,
        &Meddler::wait};
    std::invoke(anyOf(actions), this);
    answerDialogs();
    QCoreApplication::processEvents();
    checkpoints_ += bench_.document.shown().hasCheckpoints() ? 1 : 0;
    failures_ << bench_.document.shown().error;
  }

  /// Starts from a log's twin, which chance alone would seldom reach.
  [[nodiscard]] bool fitTwin() {
    if (!stopTraining()) {
      return false;
    }
    JobControl control;
    const Subject subject =
        loadSubject(builtInTasks(),
                    {.task = std::string(logTaskName), .log = {.files = {writeLog()}}}, control);
    bench_.form.setExperiment(subject, subject.preset(Preset::Quick));
    run();
    if (!QTest::qWaitFor([&] { return bench_.document.shown().hasCheckpoints(); }, patience)) {
      return false;
    }
    bench_.showTab("Twin");
    return appears("twin-errors");
  }

  /// The same for a simulator of the user's.
  [[nodiscard]] bool runOwnSimulator() {
    if (!stopTraining()) {
      return false;
    }
    JobControl control;
    const Experiment draft{
        .task = std::string(ownTaskName),
        .simulator = {.command = "python3 '" PFQI_SOURCE "/resources/samples/tank.py'"}};
    const Subject subject =
        loadSubject({}, draft, control, startSimulator(draft.simulator, {}, control));
    bench_.form.setExperiment(subject, subject.preset(Preset::Quick));
    run();
    return QTest::qWaitFor([&] { return bench_.document.shown().hasCheckpoints(); }, patience);
  }

  /// And for the small trees.
  [[nodiscard]] bool showTrees() {
    if (!stopTraining()) {
      return false;
    }
    const Subject subject(builtInTasks().front());
    bench_.form.setExperiment(subject, subject.preset(Preset::Quick));
    run();
    if (!bench_.reaches(Document::State::Finished)) {
      return false;
    }
    bench_.showTab("Deploy");
    if (auto& button = find<QPushButton>(bench_.window, "shrink"); button.isVisible()) {
      user::click(button);
    }
    return appears("rules");
  }

  /// How many actions ended with results on show.
  [[nodiscard]] int checkpoints() const { return checkpoints_; }
  [[nodiscard]] QStringList failures() const {
    // Two episodes are too few for a twin, and it is right to say so.
    return failures_.filter(QRegularExpression("^(?!.*A twin needs at least)."));
  }

 private:
  [[nodiscard]] bool stopTraining() const {
    find<QAction>(bench_.window, "reset-layout").trigger();
    find<QAction>(bench_.window, "stop-command").trigger();
    return QTest::qWaitFor([&] { return bench_.document.inTraining() == nullptr; }, patience);
  }

  [[nodiscard]] bool appears(const char* name) const {
    return QTest::qWaitFor([&] { return find<QWidget>(bench_.window, name).isVisible(); },
                           patience);
  }

  void deploy() {
    bench_.showTab("Deploy");
    if (auto& button = find<QPushButton>(bench_.window, anyOf(std::array{"shrink", "go-deploy"}));
        button.isVisible()) {
      user::click(button);
    }
    QTest::qWait(random_.below(100));
    QTest::keyClick(&find<QTableView>(bench_.window, "sizes"),
                    anyOf(std::array{Qt::Key_Up, Qt::Key_Down}));
  }

  std::string writeLog() {
    std::string path = folder_.filePath("log.csv").toStdString();
    std::ofstream out(path);
    out << "level,action,reward\n";
    double level = 0;
    for (int row = 0; row < 300; ++row) {
      const bool fills = random_.below(4) == 0 ? random_.below(2) == 0 : level < 0;
      out << level << ',' << fills << ',' << -std::abs(level) << '\n';
      level += (fills ? 1 : -1) + random_.uniform(-0.1, 0.1);
    }
    return path;
  }

  template <class Items>
  typename Items::value_type anyOf(const Items& items) {
    return items[random_.below(static_cast<int>(items.size()))];
  }

  /// Null if there is none.
  template <class Widget>
  Widget* anyUsable() {
    QList<Widget*> usable = bench_.window.findChildren<Widget*>();
    usable.removeIf([](const Widget* each) { return !each->isVisible() || !each->isEnabled(); });
    return usable.empty() ? nullptr : anyOf(usable);
  }

  QPoint anywhereIn(const QWidget& widget) {
    return {random_.below(widget.width() + 1), random_.below(widget.height() + 1)};
  }

  void switchTask() {
    auto& tasks = find<QComboBox>(bench_.window, "task");
    tasks.setCurrentIndex(random_.below(tasks.count()));
  }

  void changeStudy() {
    const QString key = anyOf(std::array{"study", "regressor", "algorithm", "judge"});
    QTest::keyClick(&find<QComboBox>(find<QWidget>(bench_.form, key)),
                    anyOf(std::array{Qt::Key_Up, Qt::Key_Down}));
  }

  /// Small enough to finish now and then.
  void run() {
    if (!bench_.form.problem() || !bench_.isEnabled("run")) {
      return;
    }
    Experiment experiment = bench_.experiment();
    experiment.persistences = anyOf(std::vector<std::vector<int>>{{2}, {1, 2}, {1, 2, 5}});
    experiment.runs = anyOf(std::array{1, 2, 30});
    experiment.collection.batchSizes = {1, 2};
    experiment.collection.episodes = experiment.forest.trees = experiment.evaluation.checkpoints =
        2;
    experiment.evaluation.episodes = experiment.evaluation.finalEpisodes =
        experiment.evaluation.pairEpisodes = 1;
    experiment.evaluation.judgeEpisodes = 4;
    experiment.timing.horizon = 20;
    experiment.learning.iterations = 4;
    experiment.ofvi.sampledStates = 48;
    experiment.ofvi.executions = 1;
    bench_.form.setExperiment(bench_.form.subject(), experiment);
    user::click(bench_.window, "run");
  }

  void command() {
    find<QAction>(
        bench_.window,
        anyOf(std::array{"stop-command", "stop-command", "pause-command", "resume", "duplicate",
                         "close", "close", "copy-command-line", "dark", "light", "fill-part1",
                         "fill-part2", "reset-layout", "reset-layout", "manual"}))
        .trigger();
  }

  void open() {
    const OpenExperiment& shown = bench_.document.shown();
    const std::filesystem::path saved =
        folder_.filePath(QString("%1.pfqi").arg(random_.below(40))).toStdString();
    if (shown.hasCheckpoints() && !exists(saved)) {
      bench_.document.saveAs(saved);
    } else {
      const auto recent = recent_runs::list();
      bench_.drop({recent.empty() || random_.below(2) == 0 ? saved : anyOf(recent).path});
    }
  }

  void pickExperiment() {
    auto& list = find<QListWidget>(bench_.window, "experiments");
    list.setCurrentRow(random_.below(list.count()));
    list.item(random_.below(list.count()))
        ->setCheckState(anyOf(std::array{Qt::Checked, Qt::Unchecked}));
  }

  void play() {
    auto& viewer = find<QWidget>(bench_.window, "viewer");
    user::click(viewer, anyOf(std::array{"playPause", "step", "restart", "newStart", "addPane",
                                         "removePane", "setStart"}));
    QTest::keyClick(&viewer, anyOf(std::array{Qt::Key_Left, Qt::Key_Right, Qt::Key_Up}),
                    anyOf(std::array{Qt::NoModifier, Qt::ShiftModifier}));
  }

  void pickTab() {
    auto& tabs = find<QTabWidget>(bench_.window);
    if (const int tab = random_.below(tabs.count()); tabs.isTabVisible(tab)) {
      tabs.setCurrentIndex(tab);
    }
  }

  void point() {
    QWidget* target =
        random_.below(3) == 0 ? static_cast<QWidget*>(anyUsable<SceneView>()) : anyUsable<Chart>();
    if (target == nullptr) {
      return;
    }
    const QPoint from = anywhereIn(*target);
    if (random_.below(4) == 0) {
      QTest::mouseDClick(target, Qt::LeftButton, {}, from);
    }
    QTest::mousePress(target, Qt::LeftButton, {}, from);
    QTest::mouseRelease(target, Qt::LeftButton, {},
                        random_.below(2) == 0 ? from : anywhereIn(*target));
    user::turnWheel(*target, random_.below(5) - 2);
  }

  void turn() {
    QWidget* control = random_.below(2) == 0 ? static_cast<QWidget*>(anyUsable<QSlider>())
                                             : anyUsable<QComboBox>();
    if (control != nullptr) {
      QTest::keyClick(control,
                      anyOf(std::array{Qt::Key_Home, Qt::Key_Up, Qt::Key_Down, Qt::Key_End}));
    }
  }

  void wait() { QTest::qWait(random_.below(260)); }

  void answerDialogs() {
    for (QDialog* dialog : bench_.window.findChildren<QDialog*>()) {
      if (dialog->isVisible()) {
        user::click(*anyOf(dialog->findChildren<QPushButton*>()));
      }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  QTemporaryDir folder_;
  Workbench bench_;
  RandomStream random_{{.seed = qEnvironmentVariableIntValue("PFQI_SEED")}};
  int checkpoints_ = 0;
  QStringList failures_;
};

}  // namespace

class RandomActionsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void twoThousandOfThemBreakNothing() {
    Meddler meddler;
    for (int action = 0; action < 2000; ++action) {
      QVERIFY(action % 500 != 0 || meddler.fitTwin());
      QVERIFY(action % 500 != 250 || meddler.runOwnSimulator());
      QVERIFY(action % 500 != 400 || meddler.showTrees());
      meddler.act();
    }
    QVERIFY2(meddler.failures().empty(), qPrintable(meddler.failures().value(0)));
    QCOMPARE_GT(meddler.checkpoints(), 200);
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::RandomActionsTest)
#include "random_actions_test.moc"
