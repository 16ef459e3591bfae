#include "ui/widgets/text.hpp"

#include <cmath>

#include <QLabel>

#include "core/base/text.hpp"

namespace pfqi {

QString displayText(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text)).replace("B_k", "Bₖ");
}

QString pathText(const std::filesystem::path& path) {
  return QString::fromStdString(path.string());
}

QString filesText(std::span<const std::string> paths) {
  std::vector<std::string> names;
  for (const std::filesystem::path path : paths) {
    names.push_back((path.has_filename() ? path : path.parent_path()).filename());
  }
  return QString::fromStdString(listed(names, 3));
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
