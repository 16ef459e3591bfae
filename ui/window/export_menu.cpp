#include "ui/window/export_menu.hpp"

#include <QPointer>
#include <QProgressDialog>

#include "ui/charts/chart.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/document/document.hpp"
#include "ui/document/write_file.hpp"
#include "ui/viewer/film.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

ExportMenu::ExportMenu(std::span<const Task> tasks, Document& document, const Viewer& viewer,
                       FileChooser& chooser, QWidget* window)
    : QMenu(tr("&Export"), window),
      tasks_(tasks),
      document_(document),
      viewer_(viewer),
      chooser_(chooser) {
  setObjectName("export");
  QList<QAction*> onlyOfPfqi;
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
      onlyOfPfqi << actions().back();
    }
  }
  addSeparator();
  QMenu* charts = addMenu(tr("Chart"));
  charts->setObjectName("charts");
  connect(charts, &QMenu::aboutToShow, this, [this, charts] { listCharts(*charts); });
  addAction(tr("Viewer as GIF…"), this, &ExportMenu::film)->setObjectName("gif");

  menuAction()->setEnabled(false);
  connect(&document, &Document::summaryChanged, this, [this, onlyOfPfqi] {
    menuAction()->setEnabled(document_.shown().hasCheckpoints());
    for (QAction* action : onlyOfPfqi) {
      action->setEnabled(document_.shown().experiment().algorithm == Algorithm::Pfqi);
    }
  });
}

void ExportMenu::offer(Chart& chart) {
  charts_.push_back(&chart);
  chart.setContextMenuPolicy(Qt::CustomContextMenu);
  connect(&chart, &QWidget::customContextMenuRequested, this, [this, &chart](QPoint position) {
    auto* menu = new QMenu(&chart);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addPictureFormats(*menu, chart);
    menu->popup(chart.mapToGlobal(position));
  });
}

void ExportMenu::listPolicies(QMenu& menu, const ExportFormat& format) {
  menu.clear();
  const Summary& summary = document_.shown().summary;
  for (int index = 0; const Arm& arm : document_.shown().results->arms()) {
    const bool recommended = summary.recommendation && summary.recommendation->arm == index;
    QAction* action = menu.addAction(
        (recommended ? tr("%1 (recommended)…") : tr("%1…")).arg(displayText(arm.name)), this,
        [this, &format, arm] { choose(format, arm); });
    action->setEnabled(summary.arms[index++].iteration > 0);
  }
}

void ExportMenu::listCharts(QMenu& menu) {
  menu.clear();
  qDeleteAll(menu.findChildren<QMenu*>());
  for (Chart* chart : charts_) {
    if (chart->isVisible() && chart->hasFigure()) {
      addPictureFormats(*menu.addMenu(chart->accessibleName()), *chart);
    }
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("Go to a tab that has a chart"))->setEnabled(false);
  }
}

void ExportMenu::addPictureFormats(QMenu& menu, Chart& chart) {
  const auto save = [this, &chart](const QString& path) {
    try {
      chart.save(path);
      Q_EMIT exported(path);
    } catch (const InputError& error) {
      showError(parentWidget(), tr("The chart could not be saved."), error.what());
    }
  };
  const QString stem = fileStem(document_.shown().experiment()) + '-' + chart.objectName();
  for (const QString format : {"PNG", "SVG", "PDF"}) {
    menu.addAction(tr("Save as %1…").arg(format), this,
                   [this, stem, format, save] {
                     chooser_.chooseToSave(tr("Save Chart"), stem, '.' + format.toLower(), save);
                   })
        ->setEnabled(chart.hasFigure());
  }
}

void ExportMenu::film() {
  // Now, as the episodes on show may have changed by the time that a name is chosen.
  const auto film = std::make_shared<Film>(*viewer_.player(), font());
  chooser_.chooseToSave(tr("Viewer as GIF"), fileStem(document_.shown().experiment()), ".gif",
                        [this, film](const QString& path) {
                          work([this, film, path](const RunControl& control) {
                            writeFile(path, film->shoot(control));
                            return [this, path] { Q_EMIT exported(path); };
                          });
                        });
}

void ExportMenu::choose(const ExportFormat& format, const std::optional<Arm>& arm) {
  const QString stem = fileStem(document_.shown().experiment()) + '-' + displayText(format.what) +
                       (arm ? QString("-k%1").arg(arm->persistence) : "");
  const ArmChoice choice{.name = arm ? std::optional(arm->name) : std::nullopt};
  chooser_.chooseToSave(
      displayText(format.title), stem, displayText(format.suffix),
      [this, &format, choice](const QString& path) { prepare(format, choice, path); });
}

void ExportMenu::prepare(const ExportFormat& format, const ArmChoice& choice, const QString& path) {
  work([this, tasks = tasks_, result = document_.shown().path, kind = format.kind, choice,
        path](const RunControl&) {
    return [this, path, prepared = std::make_shared<const Export>(result, tasks, kind, choice)] {
      if (prepared->warning().empty()) {
        write(prepared, path);
      } else {
        askFirst(parentWidget(), tr("Export this policy?"), displayText(prepared->warning()),
                 tr("Export"), [this, prepared, path] { write(prepared, path); });
      }
    };
  });
}

void ExportMenu::write(const std::shared_ptr<const Export>& prepared, const QString& path) {
  work([this, prepared, path](const RunControl& control) {
    prepared->write(path.toStdString(), IfExists::Replace, control);
    return [this, path] { Q_EMIT exported(path); };
  });
}

void ExportMenu::work(const std::function<BackgroundJobs::Answer(const RunControl&)>& job) {
  const auto control = std::make_shared<RunControl>();
  auto* progress = new QProgressDialog(tr("Exporting…"), tr("Stop"), 0, 0, parentWidget());
  progress->setMinimumDuration(400);
  progress->setValue(0);
  connect(progress, &QProgressDialog::canceled, progress, [progress, control] {
    control->stop();
    progress->deleteLater();
  });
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
