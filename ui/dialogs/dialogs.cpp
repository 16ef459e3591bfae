#include "ui/dialogs/dialogs.hpp"

#include <QGuiApplication>
#include <QMessageBox>
#include <QPushButton>

namespace pfqi {
namespace {

QMessageBox* makeBox(QWidget* parent, QMessageBox::Icon icon, const QString& title,
                     const QString& detail, QMessageBox::StandardButton button) {
  // One text, because the informative text ignores the format and guesses at markup.
  auto* box = new QMessageBox(icon, QGuiApplication::applicationDisplayName(),
                              title + "\n\n" + detail, button, parent);
  box->setTextFormat(Qt::PlainText);
  box->setAttribute(Qt::WA_DeleteOnClose);
  return box;
}

}  // namespace

void showError(QWidget* parent, const QString& title, const QString& detail) {
  makeBox(parent, QMessageBox::Warning, title, detail, QMessageBox::Ok)->open();
}

void askFirst(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
              std::function<void()> proceed) {
  QMessageBox* box = makeBox(parent, QMessageBox::Question, question, detail, QMessageBox::Cancel);
  box->setDefaultButton(QMessageBox::Cancel);
  // Queued, so that the box has gone by the time `proceed` closes the window or opens a dialog.
  QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent,
                   std::move(proceed), Qt::QueuedConnection);
  box->open();
}

void showAbout(QWidget* parent) {
  makeBox(parent, QMessageBox::Information, QObject::tr("PFQI Workbench %1").arg(PFQI_VERSION),
          QObject::tr(
              "Finds how often a controller should act, by Persistent Fitted Q-Iteration (Metelli, "
              "Mazzolini, Bisi, Sabbioni and Restelli, ICML 2020).\n\nThe charts are drawn by Qt "
              "Charts, which is under the GPL-3.0. So binaries of this program may be passed on "
              "only under the GPL-3.0, unless they were built with a commercial Qt licence."),
          QMessageBox::Ok)
      ->open();
}

}  // namespace pfqi
