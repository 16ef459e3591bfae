// The small controller, from a result to C and Structured Text.

#include <fstream>
#include <set>

#include <QRegularExpression>

#include <fmt/format.h>

#include "core/run/policy_archive.hpp"
#include "core/shrink/shrink.hpp"
#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/support/program.hpp"

namespace pfqi {
namespace {

/// Prints the action of a fresh controller for each state on its input, and that of one that runs
/// on.
constexpr std::string_view driver = R"(
#include <stdio.h>
#include "2 small.h"
int main(void) {
  pfqi_2_small_controller fresh, running;
  float state[2];
  pfqi_2_small_reset(&running);
  while (scanf("%f %f", state, state + 1) == 2) {
    pfqi_2_small_reset(&fresh);
    printf("%d ", pfqi_2_small_step(&fresh, state));
    printf("%d\n", pfqi_2_small_step(&running, state));
  }
  return pfqi_2_small_controls[1][0] == 1.0f ? 0 : 1;
})";

constexpr std::string_view firmware = R"(
#include "small.h"
volatile float sensors[small_state_size];
volatile int output;
int main(void) {
  small_controller controller;
  float state[small_state_size];
  small_reset(&controller);
  for (;;) {
    for (int i = 0; i < small_state_size; ++i) state[i] = sensors[i];
    output = small_step(&controller, state);
  }
})";

const QString strictly = " -Wall -Wextra -Wconversion -Wdouble-promotion -pedantic -Werror ";

/// Its names and labels would be code, if they were let out of their comments.
std::string awkwardLog() {
  const std::array actions{"*/ int", "(* END_IF *)", "$name$?\?/", "\u202e/*/\\"};
  RandomStream random({});
  std::string text = "IF,if *) END_VAR /*\\,action,reward,done\n";
  for (int row = 0; row < 2000; ++row) {
    const double x = random.uniform(-1, 1);
    const double y = 1e-8 * random.uniform();
    const int action = random.below(std::ssize(actions));
    text += fmt::format("{},{},{},{},1\n", x, y, actions.at(action),
                        std::sin(3 * x + 2e8 * y + action));
  }
  return text;
}

}  // namespace

class SmallExportTest : public QObject, test::InFolder {
  Q_OBJECT

  void write(const QString& name, std::string_view text) const {
    std::ofstream(pathOf(name)) << text;
  }

  void trainOnAwkwardLog() const {
    write("log.csv", awkwardLog());
    succeed(
        "run --data log.csv --k 1 --runs 1 --iterations 1 --trees 8 --judge index --out a.pfqi");
  }

  [[nodiscard]] QJsonDocument exported(const QString& arguments) const {
    return QJsonDocument::fromJson(pfqi("export --json --force " + arguments).out.toUtf8());
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void theCChoosesAsTheTreeInMemoryDoes_data() {
    QTest::addColumn<QString>("compiler");
    QTest::newRow("C") << PFQI_COMPILER " -x c -std=c99";
    QTest::newRow("C++") << PFQI_COMPILER " -x c++ -std=c++11 -O2";
  }
  void theCChoosesAsTheTreeInMemoryDoes() {
    QFETCH(QString, compiler);
    trainOnAwkwardLog();
    const QString flags = "a.pfqi --k 1 --run-at 3 --leaves 40 --out \"2 small.h\"";
    const QJsonDocument json = exported(flags);
    QVERIFY(json["return"].isNull() && json["text"].toString().contains("unchecked"));

    const StoredResult stored = readResult(pathOf("a.pfqi"), builtInTasks());
    JobControl control;
    const auto teacher = PolicyArchive(pathOf("a.pfqi"), stored.problem).require(0, control).q;
    const Shrinking shrinking = shrink(stored.problem, {0, 3}, teacher, 40, control);
    const SmallController& small = shrinking.sizes[shrinking.largestWithin(40)];
    const RuleTree& tree = *small.tree;
    QCOMPARE(json["leaves"].toInt(), tree.leaves());

    RandomStream random({.seed = 1});
    std::string states;
    std::string expected;
    std::set<int> seen;
    for (int row = 0, held = 0, left = 0; row < 10'000; ++row, --left) {
      std::array<double, 2> state{static_cast<float>(random.uniform(-1.3, 1.3)),
                                  static_cast<float>(1e-8 * random.uniform())};
      if (const RuleTree::Node& node = tree.nodes()[row % tree.nodes().size()];
          !node.isLeaf() && row % 3 == 0) {
        state.at(node.variable) = node.threshold;
      }
      if (row % 50 == 49) {
        state.at(random.below(2)) = std::array{NAN, INFINITY, -INFINITY}.at(random.below(3));
      }
      const int action = small.known.contains(state) ? greedyAction(tree.values(state)) : -1;
      if (action < 0 || left <= 0) {
        held = action;
        left = action < 0 ? 0 : 3;
      }
      seen.insert(action);
      states += fmt::format("{}\n", fmt::join(state, " "));
      expected += fmt::format("{} {}\n", action, held);
    }
    QCOMPARE(seen.size(), 5U);
    write("driver.c", driver);
    write("states", states);
    const test::Outcome run =
        shell(compiler + strictly + "driver.c -o driver && ./driver < states");
    QVERIFY2(run.status == 0, qPrintable(run.err));
    QVERIFY(run.out.toStdString() == expected);
    QVERIFY(shell(compiler + " -ffast-math driver.c").err.contains("a NaN could pass"));
  }

  void theLargestUsualTreeFitsAnArduino() {
    trainOnAwkwardLog();
    write("firmware.c", firmware);
    const int stated = exported("a.pfqi --leaves 256 --out small.h")["flash_bytes"].toInt();
    for (const QString compiler : {"avr-gcc -std=c99", "avr-g++ -x c++ -std=gnu++11"}) {
      const test::Outcome size = shell(
          compiler + strictly + "-Os -mmcu=atmega328p firmware.c && avr-size a.out | tail -1");
      QVERIFY2(size.status == 0, qPrintable(size.err));
      const QStringList sections = size.out.simplified().split(' ');
      QCOMPARE_LE(sections[0].toInt(), std::min(stated, 4096));
      QCOMPARE_GT(sections[0].toInt(), stated - 300);
      QCOMPARE(sections[1], "0");  // No table is copied to RAM.
    }
  }

  void theFunctionBlockKeepsNamesAndLabelsAsText() {
    trainOnAwkwardLog();
    const int leaves = exported("a.pfqi --leaves 12 --out TON.st")["leaves"].toInt();
    QString code = bytesOf("TON.st");
    QVERIFY(code.contains("if * ) END_VAR / *"));
    code.remove(
        QRegularExpression(R"(\(\*.*?\*\))", QRegularExpression::DotMatchesEverythingOption));
    QVERIFY(code.trimmed().startsWith(
        "FUNCTION_BLOCK PFQI_TON\nVAR_INPUT\n  in0_IF : REAL;\n  in1_if_END_VAR : REAL;"));
    QVERIFY(!code.contains(QRegularExpression(R"([^\w\s:;=<>().+-])")));
    QCOMPARE(code.count(QRegularExpression(R"(choice := \d)")), leaves);
    QCOMPARE(code.count("END_IF;"), leaves - 1 + 2);
  }

  void aTaskGivesAJudgedControllerFromAForestOrANetwork() {
    for (const QString regressor : {"--trees 15", "--regressor mlp"}) {
      succeed(
          "run --env cartpole --k 4 --runs 1 --iterations 64 --checkpoints 1 --force --out "
          "a.pfqi " +
          regressor);
      const QJsonDocument json = exported("a.pfqi --out small.h");
      QCOMPARE(json["judge"], "simulator");
      const double uniform = json["uniform_return"]["mean"].toDouble();
      const double lead = json["teacher_return"]["mean"].toDouble() - uniform;
      QCOMPARE_GT(lead, 50);
      QCOMPARE_GT(json["return"]["mean"].toDouble() - uniform, 0.98 * lead);
      QCOMPARE(json["bytes"].toInt(), bytesOf("small.h").size());
      QVERIFY(bytesOf("small.h").contains("Call it once every 0.02 s"));
      QVERIFY(bytesOf("small.h").simplified().contains("the verdict is adopt"));
    }
    const test::Outcome poor = pfqi("export a.pfqi --leaves 2 --out poor.st");
    QVERIFY2(poor.err.contains("not good enough"), qPrintable(poor.err));
    QVERIFY(bytesOf("poor.st").simplified().contains("no verdict holds for it"));
    QCOMPARE(exported("a.pfqi --out whole.hpp")["return"],
             report("a.pfqi")["recommendation"]["return"]);
    refuse("export a.pfqi --leaves 8 --out a.onnx", "for .h or .st");
    refuse("export a.pfqi --leaves 1 --out a.h", "--leaves");
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::SmallExportTest)

#include "small_export_test.moc"
