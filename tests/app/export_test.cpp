// A log in and a policy out, through the command line.

#include <fstream>

#include <fmt/format.h>
#include <onnx/checker.h>
#include <onnx/onnx_pb.h>
#include <onnx/shape_inference/implementation.h>

#include "core/base/random.hpp"
#include "tests/support/program.hpp"

namespace pfqi {
namespace {

const QString exactly = " --gamma 0.5 --min-split 2 --min-leaf 1 --runs 1 --trees 4 ";

/// Prints what the header makes of each state on its input, as `pfqi predict` does, and last the
/// actions of a controller that is reset after six steps.
constexpr std::string_view driver = R"(
#include <iostream>
#include "my policy.hpp"
int main() {
  using namespace pfqi_my_policy;
  std::cout.precision(17);
  Controller controller;
  State state;
  for (int row = 0; std::cin >> state[0] >> state[1] >> state[2]; ++row) {
    if (row == 6) controller.reset();
    std::cout << actionLabels[greedyAction(state)] << '\t' << values(state)[0] << '\t'
              << actionLabels[controller.step(state)] << '\t' << knows(state) << '\n';
  }
})";

std::string randomLog(const std::vector<std::string>& actions) {
  RandomStream random({});
  std::string text = "x,y,stamp_like,action,reward,done\n";
  for (int row = 0; row < 900; ++row) {
    const double x = random.uniform(-1, 1);
    const int action = random.below(static_cast<int>(actions.size()));
    text += fmt::format("{},{},{},{},{},{:d}\n", x, 1e-8 * random.below(4),
                        1.7e9 + 10 * random.below(50), actions[action], std::sin(3 * x + action),
                        row % 30 == 29);
  }
  return text;
}

std::string randomStates(char separator) {
  RandomStream random({.seed = 1});
  std::string text;
  for (int row = 0; row < 10'000; ++row) {
    const double x = random.uniform(-1.2, 1.2);
    const double y = 1e-8 * random.below(4);
    text += fmt::format("{1}{0}{2}{0}{3}\n", separator, x, y, 1.7e9 + random.below(500));
  }
  return text;
}

/// The label of a row of `pfqi predict`, as a spreadsheet would show it.
QString labelOf(QString cell) {
  cell = cell.startsWith('"') ? cell.mid(1, cell.size() - 2).replace("\"\"", "\"") : cell;
  return cell.startsWith('\'') ? cell.mid(1) : cell;
}

}  // namespace

class ExportTest : public QObject, test::InFolder {
  Q_OBJECT

  void write(const QString& name, std::string_view text) const {
    std::ofstream(pathOf(name)) << text;
  }

  [[nodiscard]] QString read(const QString& name) const {
    QFile file(pathOf(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QString();
  }

  [[nodiscard]] onnx::ModelProto modelIn(const QString& name) const {
    onnx::ModelProto model;
    model.ParseFromString(bytesOf(name).toStdString());
    return model;
  }

  /// Its output, or else its error.
  [[nodiscard]] QString say(const QString& arguments) const {
    const test::Outcome outcome = pfqi(arguments);
    return outcome.status == 0 ? outcome.out
                               : QString("%1 %2").arg(outcome.status).arg(outcome.err);
  }

  /// The row that `pfqi predict` gives for state 0.
  [[nodiscard]] QStringList atZero(std::string_view log, int persistence = 1) const {
    write("log.csv", log);
    write("zero.csv", "s\n0\n");
    succeed("run --data log.csv --k 1,2 --force --out a.pfqi" + exactly);
    return say(QString("predict a.pfqi --states zero.csv --k %1").arg(persistence))
        .section('\n', 1, 1)
        .split(',');
  }

  /// For each state, the cells that the driver prints.
  [[nodiscard]] QStringList runHeader(std::string_view states) const {
    write("driver.cpp", driver);
    QProcess process;
    process.setWorkingDirectory(folder_->path());
    process.start(PFQI_COMPILER, {"-std=c++17", "-Wall", "-Wextra", "-Wconversion", "-Werror",
                                  "driver.cpp", "-o", "driver"});
    if (const test::Outcome compiled = test::finish(process); compiled.status != 0) {
      return {compiled.err.left(2000)};
    }
    process.start(folder_->filePath("driver"), {});
    process.write(states.data(), std::ssize(states));
    process.closeWriteChannel();
    return test::finish(process).out.trimmed().split('\n');
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void aTimeLimitIsNotTerminal() {
    const auto row =
        atZero("s,a,r,next_s,terminated,truncated\n0,0,1,0,0,0\n0,1,1,0,0,0\n0,0,1,0,0,1\n");
    QCOMPARE_LT(std::abs(row.value(1).toDouble() - 2), 1e-6);
  }

  void aRowBothTerminatedAndTruncatedIsTerminal() {
    QCOMPARE(atZero("s,a,r,next_s,terminated,truncated\n0,0,1,0,1,1\n0,1,1,0,1,1\n"),
             (QStringList{"0", "1", "1"}));
  }

  void persistenceChangesTheChoiceInTheTwoStepProblem() {
    const std::string log = "s,a,r,sp,done\n0,a0,0,1,0\n1,a0,0,1,1\n0,a1,0.1,0,1\n1,a1,1,1,1\n";
    QCOMPARE(atZero(log, 1).value(0), "a0");
    QCOMPARE_LT(std::abs(atZero(log, 1).value(1).toDouble() - 0.5), 1e-6);
    QCOMPARE(atZero(log, 2).value(0), "a1");
    QCOMPARE_LT(std::abs(atZero(log, 2).value(1).toDouble()), 1e-6);
  }

  void noKIsRecommendedOverAnotherByRounding() {
    write("log.csv", "s,a,r\n0,0,1\n1,1,1\n2,0,1\n3,1,1\n");
    const test::Outcome run = pfqi("run --data log.csv --iterations 64 --out a.pfqi");
    QVERIFY(run.out.contains("is a tie between k = 1, k = 2"));
    QVERIFY(run.err.contains("1 row had no successor"));
    QCOMPARE(report("a.pfqi")["selected_k"].toInt(), 1);
  }

  void onlyLoggedActionsAreChosen() {
    for (const QString actions : {"0,2,3", "-1,0,1", "1,2,3,4,5,6,7", "[0 1],[1 0]"}) {
      std::string log = "s,a,r,done\n";
      for (const QString& action : actions.split(',')) {
        log += "0," + action.toStdString() + ",-1,1\n";
      }
      const QStringList row = atZero(log);
      QCOMPARE(row.value(0), actions.section(',', 0, 0));
      QCOMPARE(say("predict a.pfqi --states zero.csv").section('\n', 0, 0),
               "action,q_" + actions.split(',').join(",q_"));
      QCOMPARE(row.mid(1), QStringList(actions.count(',') + 1, "-1"));
    }
  }

  void theHeaderChoosesAsPredictDoes_data() {
    using Labels = std::vector<std::string>;
    QTest::addColumn<Labels>("actions");
    QTest::addColumn<QString>("flags");
    QTest::newRow("text that is not code")
        << Labels{"=1+1", R"("""*/")", "<b>", "$k$\\?\?/"} << "--trees 7";
    QTest::newRow("one forest") << Labels{"-2", "0", "0.5"} << "--trees 7 --layout joint";
    Labels pairs;
    for (int cell = 1; cell < 12; ++cell) {
      pairs.push_back(fmt::format("[{} {}]", cell / 4 - 1, cell % 4));
    }
    QTest::newRow("part of a grid") << pairs << "--trees 7 --layout joint";
    QTest::newRow("a network") << Labels{"a", "b", "c", "d"} << "--regressor mlp --epochs 20";
    QTest::newRow("a joint network") << pairs << "--regressor mlp --epochs 20 --layout joint";
  }
  void theHeaderChoosesAsPredictDoes() {
    QFETCH(std::vector<std::string>, actions);
    QFETCH(QString, flags);
    write("log.csv", randomLog(actions));
    write("states.csv", "X,Y,Stamp like\n" + randomStates(','));
    succeed("run --data log.csv --k 4 --runs 1 --iterations 8 --out a.pfqi " + flags);
    std::filesystem::remove(pathOf("log.csv"));
    succeed("export a.pfqi --out \"my policy.hpp\"");

    const QString predictions = say("predict a.pfqi --states states.csv");
    QVERIFY(!predictions.contains("\n="));
    const QStringList expected = predictions.trimmed().split('\n').mid(1);
    const QStringList actual = runHeader(randomStates(' '));
    QVERIFY2(actual.size() == 10'000 && expected.size() == 10'000,
             qPrintable(actual.front() + predictions.left(300)));
    QSet<QString> chosen;
    for (int row = 0; row < actual.size(); ++row) {
      QCOMPARE(actual[row].section('\t', 0, 0), labelOf(expected[row].section(',', 0, 0)));
      QCOMPARE_LT(std::abs(actual[row].section('\t', 1, 1).toDouble() -
                           expected[row].section(',', 1, 1).toDouble()),
                  1e-12);
      const int decided = row < 6 ? row / 4 * 4 : 6 + (row - 6) / 4 * 4;
      QCOMPARE(actual[row].section('\t', 2, 2), actual[decided].section('\t', 0, 0));
      chosen << actual[row].section('\t', 0, 0);
    }
    QCOMPARE_GE(chosen.size(), 3);
    const QStringList edges = runHeader("1.05 0 1700000010  1.5 0 1700000010  0 0 0");
    QCOMPARE(edges.value(0).right(1) + edges.value(1).right(1) + edges.value(2).right(1), "100");

    succeed("export a.pfqi --out a.onnx");
    onnx::ModelProto model = modelIn("a.onnx");
    onnx::checker::check_model(model);
    // This throws if the shapes that follow from the graph are not those that it declares.
    onnx::shape_inference::InferShapes(model, onnx::OpSchemaRegistry::Instance(), {true, 1});
    const auto ranges = std::ranges::find(model.metadata_props(), "state_ranges",
                                          &onnx::StringStringEntryProto::key);
    const QJsonValue x = QJsonDocument::fromJson(ranges->value().c_str())[0];
    QVERIFY(x[0].toDouble() < -1 && x[1].toDouble() > 1 && x[1].toDouble() < 1.5);
  }

  void aStateAtAThresholdGoesLeftInEveryForm() {
    write("log.csv", "s0,s1,s2,a,r,done\n0,0,0,0,1,1\n0,0,0,1,0.5,1\n1,0,0,0,0,1\n0,0,0,1,0.5,1\n");
    succeed(
        "run --data log.csv --k 1 --gamma 0 --min-split 2 --min-leaf 1 --runs 1 --trees 1 --out "
        "a.pfqi");
    succeed("export a.pfqi --out \"my policy.hpp\"");
    succeed("export a.pfqi --out a.onnx");

    const onnx::ModelProto model = modelIn("a.onnx");
    QCOMPARE(model.ir_version(), 8);
    QCOMPARE(model.metadata_props(5).value(), R"(["0","1"])");
    const auto trees =
        std::ranges::find(model.graph().node(), "TreeEnsembleRegressor", &onnx::NodeProto::op_type);
    const auto attribute = [&](const char* name) {
      return *std::ranges::find(trees->attribute(), name, &onnx::AttributeProto::name);
    };
    QCOMPARE(attribute("nodes_modes").strings(0), "BRANCH_LEQ");
    const double at = attribute("nodes_values").floats(0);
    const double above = std::nextafter(static_cast<float>(at), 2.0F);

    write("states.csv", fmt::format("s0,s1,s2\n{},0,0\n{},0,0\n", at, above));
    const QStringList predicted = say("predict a.pfqi --states states.csv").split('\n');
    const QStringList compiled = runHeader(fmt::format("{} 0 0 {} 0 0", at, above));
    QCOMPARE(predicted.value(1).left(1) + predicted.value(2).left(1), "01");
    QCOMPARE(compiled.value(0).left(1) + compiled.value(1).left(1), "01");
  }

  void anExportedBatchGivesIdenticalCurves_data() {
    QTest::addColumn<QString>("task");
    QTest::addColumn<QString>("layout");
    QTest::newRow("named actions") << "mountain-car"
                                   << "per-action";
    QTest::newRow("terminal states") << "cartpole"
                                     << "per-action";
    QTest::newRow("several controls") << "hopper"
                                      << "joint";
  }
  void anExportedBatchGivesIdenticalCurves() {
    QFETCH(QString, task);
    QFETCH(QString, layout);
    const QString same =
        " --k 1,3 --runs 1 --trees 4 --min-split 5 --min-leaf 2 --iterations 12 --gamma 0.9 "
        "--layout " +
        layout;
    succeed("run --episodes 30 --out a.pfqi --env " + task + same);
    succeed("export a.pfqi --what batch --out batch.csv");
    succeed("run --data batch.csv --starts first --out attached.pfqi --env " + task + same);
    succeed("run --data batch.csv --starts first --judge index --out bare.pfqi" + same);
    for (const QString name : {"a", "attached", "bare"}) {
      succeed(QString("export %1.pfqi --out %1.csv").arg(name));
    }
    QCOMPARE_GT(read("a.csv").count('\n'), 50);
    QCOMPARE(read("attached.csv"), read("a.csv"));
    QCOMPARE(read("bare.csv"), read("a.csv").remove(QRegularExpression(".*expected_return.*\n")));
    QVERIFY(report("bare.pfqi")["arms"][0]["expected_return"].isNull());
    QVERIFY(report("bare.pfqi")["arms"][0]["frequency_hz"].isNull());
  }

  void tablesAndTheExperimentAreExported() {
    write("log.csv", randomLog({"a", "b"}));
    succeed(
        "run --data log.csv --columns y=ignore --step-seconds 0.1 --gamma 0.9 --k 1,2 --runs 2 "
        "--trees 3 --out a.pfqi");
    QCOMPARE(report("a.pfqi")["arms"][1]["frequency_hz"].toDouble(), 5.0);
    QCOMPARE(report("a.pfqi")["arms"][0]["iteration"].toInt(), 64);
    for (const QString out : {"a.md", "a.tex", "a.toml", "table.csv --what table"}) {
      succeed("export a.pfqi --out " + out);
    }
    QVERIFY(read("a.md").contains(
        QString("| **k = %1** |").arg(report("a.pfqi")["selected_k"].toInt())));
    QVERIFY(read("a.tex").contains("$\\pm$") && read("a.tex").endsWith("\\end{tabular}\n"));
    QVERIFY(read("table.csv").contains("\nk = 2,2,5,64,"));
    succeed("run a.toml --out b.pfqi");
    QCOMPARE(report("b.pfqi"), report("a.pfqi"));
  }

  void theMachinesLanguageAndZoneChangeNothing() {
    write("log.csv", randomLog({"0.5", "1.5"}));
    const auto exportedUnder = [&](const char* language, const char* zone) {
      qputenv("LC_ALL", language);
      qputenv("TZ", zone);
      succeed("run --data log.csv --gamma 0.5 --k 2 --runs 1 --trees 2 --force --out a.pfqi");
      succeed("export a.pfqi --force --out a.hpp");
      succeed("export a.pfqi --force --out a.csv");
      return read("a.hpp") + read("a.csv") + say("predict a.pfqi --states log.csv");
    };
    const QString german = exportedUnder("de_DE.UTF-8", "Europe/Berlin");
    QVERIFY(german.contains("discount = 0.5;") && german.contains("action,q_0.5,q_1.5"));
    QCOMPARE(german, exportedUnder("C", "UTC"));
  }

  void refusesWithStatusTwoAndLosesNothing() {
    const std::string log = randomLog({"a", "b"});
    write("log.csv", log);
    write("swapped.csv", "y,x,other\n1,2,3\n");
    succeed("run --data log.csv --k 1 --runs 1 --trees 1 --out a.pfqi");
    for (const auto& [arguments, cause] : std::initializer_list<std::pair<QString, QString>>{
             {"export a.pfqi --out swapped.csv", "already exists"},
             {"run --data log.csv --out log.csv --force", "is an input"},
             {"export a.pfqi --out log.csv --force", "is an input"},
             {"export a.pfqi --out log.csv --what batch --force", "is an input"},
             {"export a.pfqi --out a.md --run-at 2", "choose a policy"},
             {"export a.pfqi --out a.hpp --run-at 0", "--run-at"},
             {"run --data log.csv --judge simulator --out b.pfqi", "no task attached"},
             {"export a.pfqi --out a.xlsx", "The exports are"},
             {"export a.pfqi --out a.onnx --k 3", "has no k = 3"},
             {"run --data log.csv --episodes 5 --out b.pfqi", "Has no meaning for a log"},
             {"run --data log.csv --env cartpole --out b.pfqi", "Cartpole's is 4 values"},
             {"predict a.pfqi --states swapped.csv", "takes 3 values: x, y"},
             {"inspect missing.csv", "No such file"}}) {
      const QString said = say(arguments);
      QVERIFY2(said.startsWith("2 ") && said.contains(cause), qPrintable(said));
    }
    QCOMPARE(read("log.csv").toStdString(), log);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::ExportTest)

#include "export_test.moc"
