#include "ui/window/export_menu.hpp"

#include <algorithm>

#include <QPointer>
#include <QProgressDialog>
#include <QTimer>

#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"
#include "ui/charts/figure_dialog.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/document/document.hpp"
#include "ui/document/write_file.hpp"
#include "ui/viewer/film.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// Another program may have replaced the file since it was opened.
int positionIn(std::span<const Arm> arms, const Arm& arm) {
  const auto found = std::ranges::find(arms, arm.key(), &Arm::key);
  if (found == arms.end()) {
    throw InputError("The result's file no longer has this policy. Open it again.");
  }
  return static_cast<int>(found - arms.begin());
}

/// What the user must agree to before it is written; usually nothing.
QString warningOf(const Export& prepared, const Results& results) {
  const std::optional<Advice> advice = summarize(results).advice;
  const bool unproven = prepared.policy() && advice && advice->verdict == Verdict::Unproven;
  return ((unproven ? ExportMenu::tr("It is unproven: try it only under supervision. ")
                    : QString()) +
          displayText(prepared.warning()))
      .trimmed();
}

}  // namespace

ExportMenu::ExportMenu(std::span<const Task> tasks, Document& document, const Viewer& viewer,
                       FileChooser& chooser, QWidget* window)
    : QMenu(tr("&Export"), window),
      tasks_(tasks),
      document_(document),
      viewer_(viewer),
      chooser_(chooser) {
  setObjectName("export");
  QList<QAction*> needBatch;
  for (const ExportFormat& format : exportFormats) {
    const QString title = displayText(format.title);
    if (format.isPolicy()) {
      QMenu* menu = addMenu(title);
      menu->setObjectName(title);
      connect(menu, &QMenu::aboutToShow, this,
              [this, menu, &format] { listPolicies(*menu, format); });
    } else {
      addAction(title + "…", this, [this, &format] { choose(format, {}); })->setObjectName(title);
    }
    if (format.isPolicy() || format.kind == ExportKind::BatchCsv ||
        format.kind == ExportKind::StudyCsv) {
      needBatch << actions().back();
    }
  }
  addSeparator();
  QMenu* charts = addMenu(tr("Figure"));
  charts->setObjectName("charts");
  connect(charts, &QMenu::aboutToShow, this, [this, charts] { listCharts(*charts); });
  addAction(tr("Viewer as GIF…"), this, &ExportMenu::film)->setObjectName("gif");

  menuAction()->setEnabled(false);
  connect(&document, &Document::summaryChanged, this, [this, needBatch] {
    menuAction()->setEnabled(document_.shown().hasCheckpoints());
    for (QAction* action : needBatch) {
      action->setEnabled(document_.shown().problem.batches != nullptr);
    }
  });
}

void ExportMenu::offer(Chart& chart) {
  charts_.push_back(&chart);
  chart.setContextMenuPolicy(Qt::CustomContextMenu);
  connect(&chart, &QWidget::customContextMenuRequested, this, [this, &chart](QPoint position) {
    auto* menu = new QMenu(&chart);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addFigure(*menu, tr("Save Figure…"), chart);
    menu->popup(chart.mapToGlobal(position));
  });
}

void ExportMenu::exportSmall(const ExportFormat& format, std::shared_ptr<const Shrinking> shrinking,
                             int leaves) {
  const Choice choice = shrinking->choice;
  choose(format, Pick{document_.shown().problem.arms[choice.arm], choice.runAt},
         {.leaves = leaves, .shrinking = std::move(shrinking)});
}

void ExportMenu::listPolicies(QMenu& menu, const ExportFormat& format) {
  menu.clear();
  qDeleteAll(menu.findChildren<QMenu*>());
  addAdvised(menu, format);
  menu.addSeparator();
  const OpenExperiment& shown = document_.shown();
  for (int arm = 0; arm < std::ssize(shown.problem.arms); ++arm) {
    QMenu* rates = menu.addMenu(tr("Learned at %1").arg(displayText(shown.problem.arms[arm].name)));
    rates->setEnabled(shown.summary.arms[arm].iteration > 0);
    addRates(*rates, format, arm);
  }
}

void ExportMenu::addAdvised(QMenu& menu, const ExportFormat& format) {
  const OpenExperiment& shown = document_.shown();
  const std::optional<Advice>& advice = shown.summary.advice;
  if (!advice) {
    menu.addAction(tr("There is no advice yet"))->setEnabled(false);
    return;
  }
  if (!advice->favoursChoice()) {
    menu.addAction(advice->verdict == Verdict::Keep ? tr("Advised: keep what you have…")
                   : shown.summary.provisional      ? tr("No verdict yet…")
                                                    : tr("Unproven: nothing is advised…"),
                   this, &ExportMenu::explainRefusal);
    return;
  }
  const Pick pick{shown.problem.arms[advice->choice.arm], advice->choice.runAt};
  const QString text = shown.summary.provisional ? tr("So far: %1, run at k′ = %2…")
                                                 : tr("Advised: %1, run at k′ = %2…");
  // Provisional advice may change while the menu is open, and the user gets what the entry said.
  menu.setDefaultAction(menu.addAction(
      text.arg(displayText(pick.arm.name)).arg(pick.runAt), this,
      [this, &format, own = shown.summary.provisional ? std::optional(pick) : std::nullopt] {
        choose(format, own);
      }));
}

void ExportMenu::addRates(QMenu& menu, const ExportFormat& format, int arm) {
  const Problem& problem = document_.shown().problem;
  const std::map<int, Estimate>& played = document_.shown().summary.arms[arm].returnsAt;
  for (const int runAt : problem.experiment.persistences) {
    QString text = tr("Run at k′ = %1").arg(runAt);
    if (const double step = problem.spaces.stepSeconds; step > 0) {
      text += QString(" (%1)").arg(displayText(rateText(step, runAt)));
    }
    if (played.contains(runAt)) {
      text += tr(", earns about %1").arg(displayText(estimateText({played.at(runAt).mean})));
      text += problem.measuresInTwin() ? tr(" in the twin") : QString();
    } else if (runAt == problem.arms[arm].persistence) {
      text += tr(", as learned");
    }
    menu.addAction(text + "…", this, [this, &format, pick = Pick{problem.arms[arm], runAt}] {
      choose(format, pick);
    });
  }
}

void ExportMenu::explainRefusal() {
  const OpenExperiment& shown = document_.shown();
  const AdviceText text = adviceText(shown.problem, *shown.results, shown.summary);
  showError(parentWidget(), tr("No policy is advised, so none was exported."),
            tr("%1\n\nTo export one all the same, choose it under “Learned at” in the same menu.")
                .arg(displayText(text.whole())));
}

void ExportMenu::listCharts(QMenu& menu) {
  menu.clear();
  Chart* oneOfFour = nullptr;
  for (Chart* chart : charts_) {
    if (chart->isVisible() && chart->hasFigure()) {
      addFigure(menu, chart->accessibleName() + "…", *chart);
      oneOfFour = chart->hasPanelsBeside() ? chart : oneOfFour;
    }
  }
  if (oneOfFour != nullptr) {
    menu.addSeparator();
    addFigure(menu, tr("All Four as One…"), *oneOfFour, true);
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("Go to a tab that has a chart"))->setEnabled(false);
  }
}

void ExportMenu::addFigure(QMenu& menu, const QString& title, Chart& chart, bool allPanels) {
  menu.addAction(title, this,
                 [this, &chart, allPanels] {
                   auto* dialog = new FigureDialog(chart, allPanels, parentWidget());
                   connect(dialog, &FigureDialog::chosen, this,
                           [this, &chart](const FigureStyle& style, const QString& suffix) {
                             saveFigure(chart, style, suffix);
                           });
                   dialog->open();
                 })
      ->setEnabled(chart.hasFigure());
}

void ExportMenu::saveFigure(Chart& chart, const FigureStyle& style, const QString& suffix) {
  const QString stem = fileStem(document_.shown().problem.subject) + '-' +
                       (style.allPanels ? "curves" : chart.objectName());
  chooser_.chooseToSave(tr("Save Figure"), stem, suffix,
                        [this, &chart, style](const QString& path) {
                          try {
                            chart.save(path, document_.shown().files(), style);
                            Q_EMIT exported(path, {});
                          } catch (const std::exception&) {
                            showError(parentWidget(), tr("The figure could not be saved."),
                                      errorText(std::current_exception()));
                          }
                        });
}

void ExportMenu::film() {
  // Now, as the episodes on show may have changed by the time that a name is chosen.
  const auto film = std::make_shared<Film>(*viewer_.player(), font());
  chooser_.chooseToSave(
      tr("Viewer as GIF"), fileStem(document_.shown().problem.subject), ".gif",
      [this, film](const QString& path) {
        work([this, film, path, inputs = document_.shown().files()](const RunControl& control) {
          writeFile(path, film->shoot(control), inputs);
          return [this, path] { Q_EMIT exported(path, {}); };
        });
      });
}

void ExportMenu::choose(const ExportFormat& format, const std::optional<Pick>& pick,
                        const PolicyRequest& size) {
  QString stem = fileStem(document_.shown().problem.subject) + '-' + displayText(format.what);
  if (pick && !size.shrinking) {
    stem += QString("-k%1-at%2").arg(pick->arm.persistence).arg(pick->runAt);
  }
  // Any refusal or warning comes before the user is asked for a name.
  work([this, tasks = tasks_, result = document_.shown().path, &format, pick, request = size,
        stem](JobControl& control) mutable -> BackgroundJobs::Answer {
    const StoredResult stored = readResult(result, tasks);
    if (pick) {
      request.choice = {positionIn(stored.problem.arms, pick->arm), pick->runAt};
    }
    std::shared_ptr<const Export> prepared;
    try {
      prepared = std::make_shared<const Export>(result, stored, format, request, control);
    } catch (const NoTreeSuffices& refusal) {
      return [this, message = displayText(refusal.what())] {
        showError(parentWidget(), tr("Nothing was exported."),
                  tr("%1\n\nThe C++ header and ONNX hold the whole policy. The Deploy tab has "
                     "every size of the advised one.")
                      .arg(message));
      };
    }
    return [this, &format, stem, prepared, warning = warningOf(*prepared, stored.results)] {
      const auto askName = [this, &format, stem, prepared] {
        chooser_.chooseToSave(displayText(format.title), stem, displayText(format.suffix),
                              [this, prepared](const QString& path) { write(prepared, path); });
      };
      warning.isEmpty()
          ? askName()
          : askFirst(parentWidget(), tr("Export this policy?"), warning, tr("Export"), askName);
    };
  });
}

void ExportMenu::write(const std::shared_ptr<const Export>& prepared, const QString& path) {
  work([this, prepared, path](const RunControl& control) {
    prepared->write(path.toStdString(), IfExists::Replace, control);
    return [this, prepared, path] {
      Q_EMIT exported(
          path, prepared->policy() ? displayText(prepared->policy()->description) : QString());
    };
  });
}

void ExportMenu::work(const std::function<BackgroundJobs::Answer(JobControl&)>& job) {
  const auto control = std::make_shared<JobControl>();
  auto* progress = new QProgressDialog(tr("Exporting…"), tr("Stop"), 0, 0, parentWidget());
  progress->setMinimumDuration(400);
  progress->setValue(0);
  connect(progress, &QProgressDialog::canceled, progress, [progress, control] {
    control->stop();
    progress->deleteLater();
  });
  // It only shows that it is busy, unless the job tells how far it has come.
  auto* timer = new QTimer(progress);
  timer->callOnTimeout(progress, [progress, control] {
    if (control->fraction() > 0) {
      progress->setMaximum(100);
      progress->setValue(static_cast<int>(99 * control->fraction()));
    }
  });
  timer->start(200);
  const QPointer<QProgressDialog> shown(progress);
  jobs_.run(
      [job, control, shown] {
        return [shown, answer = job(*control)] {
          if (shown) {
            delete shown;
            answer();
          }
        };
      },
      [this, shown](const QString& message) {
        delete shown;
        showError(parentWidget(), tr("The export failed."), message);
      });
}

}  // namespace pfqi
