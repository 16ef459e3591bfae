#include "ui/window/export_menu.hpp"

#include <QPointer>
#include <QProgressDialog>

#include "ui/document/document.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/dialogs.hpp"
#include "ui/window/file_chooser.hpp"

namespace pfqi {

ExportMenu::ExportMenu(std::span<const Task> tasks, Document& document, FileChooser& chooser,
                       QWidget* window)
    : QMenu(tr("&Export"), window), tasks_(tasks), document_(document), chooser_(chooser) {
  setObjectName("export");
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
  }
  menuAction()->setEnabled(false);
  connect(&document, &Document::summaryChanged, this,
          [this] { menuAction()->setEnabled(document_.hasCheckpoints()); });
}

void ExportMenu::listPolicies(QMenu& menu, const ExportFormat& format) {
  menu.clear();
  const Summary& summary = document_.summary();
  for (int index = 0; const Arm& arm : document_.results().arms()) {
    const bool recommended = summary.recommendation && summary.recommendation->arm == index;
    QAction* action = menu.addAction(
        (recommended ? tr("%1 (recommended)…") : tr("%1…")).arg(displayText(arm.name)), this,
        [this, &format, persistence = arm.persistence] { choose(format, persistence); });
    action->setEnabled(summary.arms[index++].iteration > 0);
  }
}

void ExportMenu::choose(const ExportFormat& format, std::optional<int> persistence) {
  const QString stem = fileStem(document_.results().experiment()) + '-' + displayText(format.what) +
                       (persistence ? QString("-k%1").arg(*persistence) : "");
  chooser_.chooseToSave(
      displayText(format.title), stem, displayText(format.suffix),
      [this, &format, persistence](const QString& path) { prepare(format, persistence, path); });
}

void ExportMenu::prepare(const ExportFormat& format, std::optional<int> persistence,
                         const QString& path) {
  work([this, tasks = tasks_, result = document_.path(), kind = format.kind, persistence,
        path](const RunControl&) {
    return
        [this, path, prepared = std::make_shared<const Export>(result, tasks, kind, persistence)] {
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
