#include <algorithm>
#include <exception>

#include <QApplication>
#include <QCommandLineParser>

#include <fmt/core.h>

#include "core/base/error_text.hpp"
#include "core/base/input_error.hpp"
#include "core/base/staged_file.hpp"
#include "core/base/standard_streams.hpp"
#include "envs/tasks.hpp"
#include "ui/study/save_chart.hpp"
#include "ui/theme/themes.hpp"
#include "ui/window/main_window.hpp"

namespace {

double numberIn(const QString& text, int low, int high, std::string_view flag) {
  if (const double number = text.toDouble(); number >= low && number <= high) {
    return number;
  }
  throw pfqi::InputError(fmt::format("{}: Each number must be from {} to {}.", flag, low, high));
}

int run(const QApplication& application) {
  const QCommandLineOption chart("chart", "Save this chart of the result, and open no window.",
                                 "KEY");
  const QCommandLineOption out("out", "Where to save it: .png, .svg or .pdf.", "PICTURE");
  const QCommandLineOption force("force", "Replace that picture if it exists.");
  const QCommandLineOption size("size", "Its width and height in millimetres, as 180x125.", "WxH");
  const QCommandLineOption font("font-size", "The size of its text, in points.", "POINTS");
  const QCommandLineOption dashes("dashes", "Give each curve its own dashes, for greyscale.");
  QCommandLineParser parser;
  parser.setApplicationDescription("Finds how often a controller should act.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addOptions({chart, out, size, font, dashes, force});
  parser.addPositionalArgument(
      "FILE",
      "Results, the files or folder of a log, prices, an experiment, or a .py or .fmu to run.",
      "[FILE...]");
  if (!parser.parse(QApplication::arguments())) {
    throw pfqi::InputError(parser.errorText().toStdString());
  }
  parser.process(application);
  const QStringList files = parser.positionalArguments();
  if (parser.isSet(chart) || parser.isSet(out)) {
    if (files.size() != 1 || !parser.isSet(chart) || !parser.isSet(out)) {
      throw pfqi::InputError("To save a chart, give a result, --chart and --out.");
    }
    pfqi::requireWritable(parser.value(out).toStdString(),
                          parser.isSet(force) ? pfqi::IfExists::Replace : pfqi::IfExists::Refuse);
    pfqi::FigureStyle style{.dashes = parser.isSet(dashes)};
    if (const QString text = parser.value(size); parser.isSet(size)) {
      style.millimetres = {
          numberIn(text.section('x', 0, 0), pfqi::smallestFigure, pfqi::largestFigure, "--size"),
          numberIn(text.section('x', 1), pfqi::smallestFigure, pfqi::largestFigure, "--size")};
    }
    if (parser.isSet(font)) {
      style.fontPoints = numberIn(parser.value(font), pfqi::smallestFigureFont,
                                  pfqi::largestFigureFont, "--font-size");
    }
    pfqi::saveChart(files.front().toStdString(), pfqi::builtInTasks(),
                    parser.value(chart).toStdString(), parser.value(out), style);
    return 0;
  }

  pfqi::MainWindow window(pfqi::builtInTasks());
  window.show();
  if (!files.empty()) {
    std::vector<std::string> paths;
    std::ranges::transform(files, std::back_inserter(paths), &QString::toStdString);
    window.open(paths);
  }
  return QApplication::exec();
}

}  // namespace

int main(int argc, char* argv[]) {
  pfqi::reserveStandardStreams();
  const QApplication application(argc, argv);
  QApplication::setApplicationName("pfqi-workbench");
  QApplication::setApplicationDisplayName("PFQI Workbench");
  QApplication::setApplicationVersion(PFQI_VERSION);
  QApplication::setDesktopFileName("pfqi-workbench");
  QApplication::setWindowIcon(pfqi::applicationIcon());
  try {
    return run(application);
  } catch (const std::exception& error) {
    constexpr int failure = 1;
    constexpr int badInput = 2;
    pfqi::tell(fmt::format("pfqi-workbench: {}\n", pfqi::errorText(error)));
    return dynamic_cast<const pfqi::InputError*>(&error) != nullptr ? badInput : failure;
  }
}
