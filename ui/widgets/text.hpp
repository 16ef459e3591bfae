#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <QString>

class QLabel;

namespace pfqi {

class Subject;

/// The core's UTF-8 text as the window shows it, with the subscript of "B_k" and the prime of "k'"
/// set as such.
QString displayText(std::string_view text);

/// So that no line ends between a mean and its interval, or within "k = 4".
QString unbroken(QString text);

QString pathText(const std::filesystem::path& path);

/// The names of the first few.
QString filesText(std::span<const std::string> paths);

QString titleText(const Subject& subject);
/// Short enough to name other files by.
QString fileStem(const Subject& subject);

/// A tooltip that wraps its lines and shows `text` literally.
QString plainToolTip(const QString& text);

/// A label that wraps its lines and never takes its text for markup.
QLabel* makePlainLabel(const QString& text = {});

/// "42 s", "3 min 5 s", "2 h 10 min"
QString durationText(double seconds);

}  // namespace pfqi
