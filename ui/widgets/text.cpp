#include "ui/widgets/text.hpp"

#include <cmath>

#include <QLabel>
#include <QRegularExpression>

#include "core/base/text.hpp"
#include "core/problem/subject.hpp"

namespace pfqi {

QString displayText(std::string_view text) {
  static const QRegularExpression prime(R"(\bk'(?!s))");
  return QString::fromUtf8(text.data(), std::ssize(text))
      .replace("B_k", "Bₖ")
      .replace("*_k", "*ₖ")
      .replace("π_k", "πₖ")
      .replace(prime, "k′");
}

QString unbroken(QString text) {
  return text.replace(" ± ", "\u00a0±\u00a0").replace(" = ", "\u00a0=\u00a0");
}

QString pathText(const std::filesystem::path& path) {
  return QString::fromStdString(path.string());
}

QString filesText(std::span<const std::string> paths) {
  return QString::fromStdString(fileNames(paths));
}

QString titleText(const Subject& subject) {
  return QString::fromStdString(subject.title());
}

QString fileStem(const Subject& subject) {
  constexpr int longest = 40;
  return QString::fromStdString(subject.stem()).left(longest);
}

QString plainToolTip(const QString& text) {
  return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

QLabel* makePlainLabel(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setText(text);
  return label;
}

QString durationText(double seconds) {
  const auto whole = std::llround(std::ceil(seconds));
  if (whole < 60) {
    return QObject::tr("%1 s").arg(whole);
  }
  if (whole < 3600) {
    return QObject::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
  }
  return QObject::tr("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60);
}

}  // namespace pfqi
