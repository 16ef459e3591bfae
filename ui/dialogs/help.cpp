#include "ui/dialogs/help.hpp"

#include <QDialog>
#include <QDialogButtonBox>
#include <QTextBrowser>
#include <QVBoxLayout>

#include "resources/curvesHelp.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

void showCurvesHelp(QWidget* parent) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName("curves-help");
  dialog->setWindowTitle(QObject::tr("Reading the Curves"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* text = new QTextBrowser;
  text->setAccessibleName(dialog->windowTitle());
  text->document()->setDocumentMargin(14);
  text->setMarkdown(displayText(resources::curvesHelp));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::close);
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(text);
  column->addWidget(buttons);
  dialog->resize(640, 640);
  dialog->show();
}

}  // namespace pfqi
