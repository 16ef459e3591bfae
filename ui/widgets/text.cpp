#include "ui/widgets/text.hpp"

#include <cmath>

#include <QLabel>

namespace pfqi {

QString displayText(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text)).replace("B_k", "Bₖ");
}

QString pathText(const std::filesystem::path& path) {
  return QString::fromStdString(path.string());
}

QString filesText(std::span<const std::string> paths) {
  constexpr std::size_t most = 3;
  QStringList names;
  for (const std::string& path : paths.first(std::min(paths.size(), most))) {
    names << pathText(std::filesystem::path(path).filename());
  }
  const QString listed = names.join(", ");
  return paths.size() > most
             ? QObject::tr("%1 and %2 more").arg(listed, QString::number(paths.size() - most))
             : listed;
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
