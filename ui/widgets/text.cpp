#include "ui/widgets/text.hpp"

#include <cmath>

#include <QLabel>
#include <QRegularExpression>

#include "core/base/text.hpp"

namespace pfqi {

QString displayText(std::string_view text) {
  static const QRegularExpression prime(R"(\bk'(?!s))");
  return QString::fromUtf8(text.data(), std::ssize(text))
      .replace("B_k", "Bₖ")
      .replace("*_k", "*ₖ")
      .replace("π_k", "πₖ")
      .replace(prime, "k′");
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

QString titleText(const Task& task, const Inputs& inputs) {
  const QString title = QString::fromStdString(task.title);
  if (inputs.prices) {
    return QObject::tr("%1 on %2").arg(title, filesText(inputs.priceFiles));
  }
  return inputs.log && !task.onlyReplays
             ? QObject::tr("%1 on %2").arg(filesText({&inputs.logFile, 1}), title)
             : title;
}

QString fileStem(const Experiment& experiment) {
  constexpr int longest = 40;
  return experiment.log ? filesText({&experiment.logFile, 1})
                              .section('.', 0, 0, QString::SectionSkipEmpty)
                              .left(longest)
                        : displayText(experiment.task);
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
