// What is advised is what is reported, predicted with and exported.

#include <fstream>

#include <QLibrary>

#include <onnx/onnx_pb.h>

#include "tests/support/program.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

const QString small =
    "run --env cartpole --k 1,2,4 --runs 2 --episodes 30 --iterations 16 --trees 3 --out a.pfqi ";

/// Lets the test call a header's controller. Each thread has its own.
constexpr std::string_view library = R"(
#include "a.hpp"
thread_local pfqi_a::Controller controller;
extern "C" void reset() { controller.reset(); }
extern "C" int step(const double* s) { return int(controller.step({s[0], s[1], s[2], s[3]})); }
)";

}  // namespace

class AdviceTest : public QObject, test::InFolder {
  Q_OBJECT

  /// "learned at, run at", as both the header and the ONNX model of "a.pfqi" have it.
  [[nodiscard]] QString exported(const QString& flags = {}) const {
    succeed("export a.pfqi --force --out a.hpp " + flags);
    const QString header = bytesOf("a.hpp").left(2000);
    const auto constant = [&](const QString& name) {
      return QRegularExpression("int " + name + " = (\\d+);").match(header).captured(1);
    };
    const QString inHeader = constant("learnedPersistence") + ", " + constant("persistence");

    succeed("export a.pfqi --force --out a.onnx " + flags);
    onnx::ModelProto model;
    model.ParseFromString(bytesOf("a.onnx").toStdString());
    std::map<std::string, QString> facts;
    for (const auto& fact : model.metadata_props()) {
      facts[fact.key()] = QString::fromStdString(fact.value());
    }
    const QString inModel = facts["learned_k"] + ", " + facts["k"];
    return inHeader == inModel ? inHeader : inHeader + " in the header, but " + inModel;
  }

  static QString pairText(const QJsonValue& learnedAt, const QJsonValue& runAt) {
    return QString("%1, %2").arg(learnedAt.toInt()).arg(runAt.toInt());
  }

  [[nodiscard]] QString predicted(const QString& flags = {}) const {
    std::ofstream(pathOf("s.csv")) << "position,velocity,angle,angular_velocity\n0,0,0.05,0.3\n";
    return pfqi("predict a.pfqi --states s.csv " + flags).out;
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  // Only the first run's policies are judged.
  void cartpolesAdviceBalancesThePoleAndSoDoesItsHeader() {
    QVERIFY(pfqi("run --env cartpole --runs 1 --out a.pfqi")
                .out.contains("\nAdopt: act every 2 steps (25 Hz).\n"));
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "adopt");
    QCOMPARE(advice["judge"], "simulator");
    QCOMPARE(advice["run_at"], 2);
    QCOMPARE(advice["frequency_hz"], 25);
    QCOMPARE_GE(advice["return"]["mean"].toDouble(), 280);
    QVERIFY(advice["return"]["ci95"].isDouble() && advice["baseline_return"]["ci95"].isDouble());
    COMPARE_WITHIN(advice["baseline_return"]["mean"].toDouble(), 21, 4);
    QCOMPARE(advice["rates"].toArray().size(), 5);
    QCOMPARE(exported(), pairText(advice["k"], 2));

    std::ofstream(pathOf("a.cpp")) << library;
    const test::Outcome compiled =
        shell("'" PFQI_COMPILER "' -std=c++17 -shared -fPIC a.cpp -o a.so");
    QVERIFY2(compiled.status == 0, qPrintable(compiled.err.left(2000)));
    QLibrary header(folder_->filePath("a.so"));
    const auto reset = header.resolve("reset");
    const auto step = reinterpret_cast<int (*)(const double*)>(header.resolve("step"));
    QVERIFY2(reset != nullptr && step != nullptr, qPrintable(header.errorString()));
    const Policy controller{[&](const RandomStream&) {
      reset();
      return [&](StateView state) { return step(state.data()); };
    }};

    // It is asked at every step, so the holding is its own.
    const Problem problem = test::problemOf("task = 'cartpole'");
    const Starts starts = problem.judge->startsFor(Purpose::Confirmation,
                                                   problem.experiment.evaluation.judgeEpisodes);
    QCOMPARE(estimateMean(problem.judge->play(controller, 1, starts, {})).mean,
             advice["return"]["mean"].toDouble());
  }

  void flagsChooseAnotherPair() {
    succeed(small);
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(exported(), pairText(advice["k"], advice["run_at"]));
    QCOMPARE(exported("--run-at 3"), pairText(advice["k"], 3));
    QCOMPARE(exported("--k 2"), "2, 2");
    QCOMPARE(exported("--k 1 --run-at 4"), "1, 4");
    QVERIFY(pfqi("export a.pfqi --run-at 3 --out b.hpp").err.contains("not the advised choice"));
    for (const int k : {1, 2, 4}) {
      QCOMPARE(predicted(QString("--k %1").arg(k)) == predicted(), advice["k"] == k);
    }
  }

  // So short an episode never reaches the goal, so every policy earns the same.
  void nothingIsExportedAgainstTheVerdictUnlessAskedFor() {
    const test::Outcome run = pfqi(
        "run --env mountain-car --k 1,4 --runs 1 --episodes 4 --horizon 30 --iterations 8 --trees "
        "2 --out a.pfqi");
    QVERIFY(run.out.contains("\nKeep what you have"));
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "keep");
    QCOMPARE(advice["return"]["mean"], advice["baseline_return"]["mean"]);
    for (const QString out : {"a.hpp", "a.onnx", "a.hpp --run-at 1"}) {
      refuse("export a.pfqi --out " + out, "No policy is advised");
    }
    QCOMPARE(QDir(folder_->path()).entryList(QDir::Files), QStringList{"a.pfqi"});
    QCOMPARE(exported("--k 4"), "4, 4");
    succeed("export a.pfqi --out a.md");
  }

  void theIndexAloneIsUncheckedAndChangesNoMetric() {
    succeed(small);
    const QJsonDocument judged = report("a.pfqi");
    QVERIFY(pfqi(small + "--judge index --force").out.contains("\nUnchecked: act "));
    const QJsonDocument json = report("a.pfqi");
    for (const char* key : {"arms", "baselines", "selected_k", "selection_loss", "provisional"}) {
      QCOMPARE(json[key], judged[key]);
    }
    QCOMPARE(json["recommendation"]["verdict"], "unchecked");
    QCOMPARE(json["recommendation"]["judge"], "index");
    QCOMPARE(json["recommendation"]["k"], json["selected_k"]);
    QCOMPARE(json["recommendation"]["run_at"], json["selected_k"]);
    QCOMPARE(exported(), pairText(json["selected_k"], json["selected_k"]));
    QVERIFY(pfqi("export a.pfqi --out b.hpp").err.contains("It is unchecked"));
  }

  void aBareLogIsUncheckedAndHasNoReturn() {
    std::ofstream(pathOf("log.csv")) << "s,a,r\n0,0,1\n1,1,1\n2,0,1\n3,1,1\n";
    succeed("run --data log.csv --k 1,2 --iterations 64 --out a.pfqi");
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "unchecked");
    QCOMPARE(advice["judge"], "index");
    QVERIFY(advice["return"].isNull() && advice["baseline_return"].isNull());
    QVERIFY(advice["text"].toString().contains("is a tie between k = 1"));
    QCOMPARE(exported(), "1, 1");
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::AdviceTest)
#include "advice_test.moc"
