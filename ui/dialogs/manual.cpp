#include "ui/dialogs/manual.hpp"

#include <optional>

#include <QAbstractTextDocumentLayout>
#include <QDialogButtonBox>
#include <QFile>
#include <QGridLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QSvgRenderer>
#include <QTextBrowser>
#include <QTextTable>

namespace pfqi {
namespace {

const QUrl frontPage("qrc:/manual/README.md");
constexpr int widestPicture = 640;

/// As a link has it.
QString slugOf(const QString& heading) {
  static const QRegularExpression others(R"([^\w\- ])");
  return heading.toLower().remove(others).replace(' ', '-');
}

class Pages : public QTextBrowser {
 public:
  Pages() {
    document()->setDocumentMargin(16);
    setWordWrapMode(QTextOption::WordWrap);
    connect(this, &QTextBrowser::sourceChanged, this, &Pages::polish);
  }

  QVariant loadResource(int type, const QUrl& name) override {
    QVariant bytes = QTextBrowser::loadResource(type, name);
    if (type != QTextDocument::ImageResource) {
      return bytes.toString().replace(" ± ", "\u00a0±\u00a0");
    }
    QImage image = QImage::fromData(bytes.toByteArray(), "PNG");
    if (name.path().endsWith(".svg")) {
      QSvgRenderer drawing(bytes.toByteArray());
      image = QImage(
          drawing.defaultSize().scaled(widestPicture / 2, widestPicture, Qt::KeepAspectRatio),
          QImage::Format_RGB32);
      image.fill(Qt::white);
      QPainter painter(&image);
      drawing.render(&painter);
    }
    return image.width() > widestPicture
               ? image.scaledToWidth(widestPicture, Qt::SmoothTransformation)
               : image;
  }

 private:
  static void polishTable(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setCellPadding(4);
    format.setBorderCollapse(true);
    format.setBottomMargin(8);
    table.setFormat(format);
    // After a block of code, Qt begins the first cell with an empty line, and sets it plain.
    QTextCursor first = table.cellAt(0, 0).firstCursorPosition();
    if (first.atBlockEnd() && first != table.cellAt(0, 0).lastCursorPosition()) {
      first.deleteChar();
    }
    first.setBlockFormat({});
    first.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    first.mergeCharFormat(bold);
  }

  // Qt gives headings no anchors, sets tables and paragraphs tightly, and leaves code plain.
  void polish(const QUrl& name) {
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      if (auto* table = qobject_cast<QTextTable*>(frame)) {
        polishTable(*table);
      }
    }
    std::optional<QTextBlock> wanted;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      if (QTextBlockFormat format = block.blockFormat(); format.headingLevel() > 0) {
        format.setTopMargin(18);
        format.setBottomMargin(4);
        QTextCursor(block).setBlockFormat(format);
        wanted = !wanted && slugOf(block.text()) == name.fragment() ? block : wanted;
      } else if (format.hasProperty(QTextFormat::BlockCodeLanguage)) {
        format.setBackground(palette().alternateBase());
        format.setNonBreakableLines(false);
        QTextCursor(block).setBlockFormat(format);
      }
    }
    setTextCursor(QTextCursor(wanted.value_or(document()->begin())));
    verticalScrollBar()->setValue(
        wanted ? static_cast<int>(document()->documentLayout()->blockBoundingRect(*wanted).top())
               : 0);
  }
};

/// The front page, and then those in its table of contents.
void listPages(QListWidget& list) {
  const auto add = [&](const QString& title, const QUrl& page) {
    (new QListWidgetItem(title, &list))->setData(Qt::UserRole, page);
  };
  add(Manual::tr("Getting started"), frontPage);
  QFile file(':' + frontPage.path());
  const QString text = file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
  const QRegularExpression entry(R"(^\| \[(.*?)\]\((docs/.*?\.md)\) \|)",
                                 QRegularExpression::MultilineOption);
  for (const QRegularExpressionMatch& match : entry.globalMatch(text)) {
    add(match.captured(1), frontPage.resolved(match.captured(2)));
  }
}

}  // namespace

Manual::Manual(QWidget* parent) : QDialog(parent) {
  setWindowTitle(tr("Manual"));
  setAttribute(Qt::WA_DeleteOnClose);
  auto* list = new QListWidget;
  list->setAccessibleName(tr("Pages"));
  list->setSpacing(2);
  listPages(*list);
  list->setFixedWidth(list->sizeHintForColumn(0) + 36);
  auto* pages = new Pages;
  pages->setAccessibleName(tr("The page"));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QPushButton* back = buttons->addButton(tr("&Back"), QDialogButtonBox::ResetRole);
  back->setEnabled(false);
  auto* grid = new QGridLayout(this);
  grid->addWidget(list, 0, 0);
  grid->addWidget(pages, 0, 1);
  grid->addWidget(buttons, 1, 0, 1, 2);

  connect(list, &QListWidget::currentItemChanged, pages, [pages](const QListWidgetItem* item) {
    pages->setSource(item->data(Qt::UserRole).toUrl());
  });
  connect(pages, &QTextBrowser::sourceChanged, list, [list](const QUrl& page) {
    const QSignalBlocker notTheUser(list);
    for (int row = 0; row < list->count(); ++row) {
      if (list->item(row)->data(Qt::UserRole).toUrl().fileName() == page.fileName()) {
        list->setCurrentRow(row);
      }
    }
  });
  connect(pages, &QTextBrowser::backwardAvailable, back, &QPushButton::setEnabled);
  connect(back, &QPushButton::clicked, pages, &QTextBrowser::backward);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::close);
  list->setCurrentRow(0);
  resize(QSize(940, 760).boundedTo(screen()->availableSize() - QSize(20, 60)));
}

}  // namespace pfqi
