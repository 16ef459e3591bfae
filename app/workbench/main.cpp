#include <QApplication>
#include <QCommandLineParser>

#include "envs/tasks.hpp"
#include "ui/window/main_window.hpp"

int main(int argc, char* argv[]) {
  const QApplication application(argc, argv);
  QApplication::setApplicationName("pfqi-workbench");
  QApplication::setApplicationDisplayName("PFQI Workbench");
  QApplication::setApplicationVersion(PFQI_VERSION);

  QCommandLineParser parser;
  parser.setApplicationDescription("Finds how often a controller should act.");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("FILE", "A result, a log, prices or an experiment.", "[FILE]");
  constexpr int usageError = 2;
  if (!parser.parse(QApplication::arguments()) || parser.positionalArguments().size() > 1) {
    qCritical().noquote() << (parser.positionalArguments().size() > 1 ? "Give at most one file."
                                                                      : parser.errorText());
    return usageError;
  }
  parser.process(application);

  pfqi::MainWindow window(pfqi::builtInTasks());
  window.show();
  for (const QString& file : parser.positionalArguments()) {
    window.open({file.toStdString()});
  }
  return QApplication::exec();
}
