#include <random>

#include <QTest>

#include "core/batch/profile.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/logs.hpp"

namespace pfqi {
namespace {

Examination examine(std::string_view text, LogSource source = {}) {
  const test::Files files;
  source.files = {files.write(text)};
  JobControl control;
  return examineLog(readLogTable(source, control), source, control);
}

/// The steps, or else the obstacle.
QString stepsIn(std::string_view text, const LogSource& source = {}) {
  const Examination found = examine(text, source);
  return found.log ? test::stepsOf(*found.log)
                   : QString::fromStdString(found.obstacle.value_or(Obstacle()).message);
}

Obstacle obstacleIn(std::string_view text, const LogSource& source = {}) {
  return examine(text, source).obstacle.value_or(Obstacle{"None."});
}

/// The settings of its answers, as "key=value|key=value".
QString answersOf(const Obstacle& obstacle) {
  QStringList all;
  for (const Obstacle::Answer& answer : obstacle.answers) {
    all << QString::fromStdString(answer.settings[0].first + '=' + answer.settings[0].second);
  }
  return all.join('|');
}

template <class Row>
std::string table(std::string text, int rows, Row row) {
  for (int i = 0; i < rows; ++i) {
    text += '\n' + row(i);
  }
  return text + '\n';
}

#define VERIFY_SAYS(text, part) \
  QVERIFY2(std::string(text).find(part) != std::string::npos, std::string(text).c_str())

const char* const tank = "level,goal,action\n4,5,1\n6,5,0\n9,5,1\n2,5,0\n3,5,1\n";

}  // namespace

class PlantLogTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void formulasGiveTheRewardAndTheState() {
    QCOMPARE(stepsIn(tank, {.columns = "goal=ignore,level=ignore",
                            .reward = "-abs(next(error))",
                            .derive = "error = level - goal; was = prev(action)"}),
             "1 1>0 -4>4 0; 4 0>1 -3>-3 1; -3 1>0 -2>-2 0");
  }

  void theRowThatShowsAnEndStartsNothing() {
    QCOMPARE(
        stepsIn(tank,
                {.columns = "goal=ignore", .reward = "next(level)", .ends = "next(level) > 8"}),
        "4>1 6>6; 6>0 9>end | 2>0 3>3");
  }

  void aDerivedColumnCanHaveAnyRole() {
    QCOMPARE(stepsIn("n1,x,u\n0,1,5\n1,2,-5\n10,3,-7\n11,4,7\n",
                     {.columns = "n1=ignore,u=ignore,lot=episode,push=action,loss=cost",
                      .derive = "lot = n1 > 9; push = u > 0; loss = next(x)"}),
             "1>1 -2>2 | 3>0 -4>4");
  }

  void formulasUseStoredNextStates() {
    QCOMPARE(stepsIn("x,a,next_x\n1,0,2\n5,1,7\n", {.reward = "next(x)", .derive = "y = 2 * x"}),
             "1 2>0 2>2 4 | 5 10>1 7>7 14");
  }

  void aMistakeIsShownAtItsPlace() {
    const Obstacle typo = obstacleIn(tank, {.reward = "1", .derive = "a1 = 1; b = levl"});
    QVERIFY(typo.setting == "derive" && typo.position == 12 && typo.length == 4);
    VERIFY_SAYS(typo.message, "nearest is level");
    for (const char* derive : {"y = next(level)", "y = action", "z = next(level); y = z"}) {
      const LogSource source{
          .columns = derive[0] == 'z' ? "z=ignore" : "", .reward = "1", .derive = derive};
      VERIFY_SAYS(obstacleIn(tank, source).message,
                  "\"y\" is part of the state, so it may not look ahead");
    }
  }

  void aLogWithAnObstacleIsStillShown() {
    const Examination found = examine(tank);
    QCOMPARE(found.obstacle.value_or(Obstacle()).setting, "reward");
    QVERIFY(!found.summary.empty() && found.preview.rows.size() == 5);
    QCOMPARE(found.signals.series.size(), 3U);
  }

  void timesOrderAndCut_data() {
    QTest::addColumn<QString>("text");
    const auto row = [](const char* name, const char* text) { QTest::newRow(name) << text; };
    row("a gap", "time,x,a,r\n0,1,0,0\n5,2,1,0\n10,3,0,0\n60,7,1,0\n65,8,0,0\n");
    row("a restart", "time,x,a,r\n0,1,0,0\n5,2,1,0\n10,3,0,0\n0,7,1,0\n5,8,0,0\n");
    row("a restart with jitter", "time,x,a,r\n0,1,0,0\n5,2,1,0\n10,3,0,0\n0.1,7,1,0\n5.1,8,0,0\n");
    row("newest first", "time,x,a,r\n65,8,0,0\n60,7,1,0\n10,3,0,0\n5,2,1,0\n0,1,0,0\n");
    row("copies", "time,x,a,r\n0,1,0,0\n5,2,1,0\n5,2,1,0\n10,3,0,0\n60,7,1,0\n65,8,0,0\n");
    row("milliseconds", "time_ms,x,a,r\n0,1,0,0\n5e3,2,1,0\n1e4,3,0,0\n6e4,7,1,0\n65e3,8,0,0\n");
    row("midnight",
        "at,x,a,r\n23:59:55,1,0,0\n00:00:00,2,1,0\n00:00:05,3,0,0\n00:09:00,7,1,0\n00:09:05,8,0,"
        "0\n");
    row("a spreadsheet's days",
        "time,x,a,r\n46000,1,0,0\n46000.00005787,2,1,0\n46000.00011574,3,0,0\n46000.5,7,1,0\n46000."
        "50005787,8,0,0\n");
    row("units in the cells",
        "time,x,a,r\n0,1 kg,0,0\n5,2 kg,1,0\n10,3 kg,0,0\n60,7 kg,1,0\n65,8 kg,0,0\n");
    row("units", "time,oven,x,a,r\n0,p,1,0,0\n0,q,7,1,0\n5,p,2,1,0\n5,q,8,0,0\n10,p,3,0,0\n");
    row("a hole", "time,x,a,r\n0,1,0,0\n5,2,1,0\n10,3,0,0\n15,Bad,0,0\n20,7,1,0\n25,8,0,0\n");
  }
  void timesOrderAndCut() {
    QFETCH(QString, text);
    QCOMPARE(stepsIn(text.toStdString()), "1>0 0>2; 2>1 0>3 | 7>1 0>8");
    QCOMPARE(examine(text.toStdString()).signals.stepSeconds, 5);
  }

  void numberedUnitsAreAskedAbout() {
    const std::string text = table("time,oven,x,a,r", 12, [](int i) {
      return fmt::format("{},{},{},{},0", i / 2, i % 2, i * i, i / 2 % 2);
    });
    QCOMPARE(answersOf(obstacleIn(text)), "columns=oven=episode|columns=time=ignore");
  }

  void tagsWrittenOnChangeAreResampled() {
    const char* text = "time,tag,value\n0,x,1\n0,action,0\n7,x,2\n12,action,1\n18,x,3\n30,x,4\n";
    QVERIFY(answersOf(obstacleIn(text, {.reward = "x"})).startsWith("resample="));
    QCOMPARE(stepsIn(text, {.reward = "x", .resample = 10}), "1>0 1>2; 2>0 2>3; 3>1 3>4");
    VERIFY_SAYS(obstacleIn(text, {.reward = "x", .resample = 1e-7}).message, "limit");
  }

  void filesAreEpisodesWithColumnsMatchedByName() {
    const test::Files files;
    JobControl control;
    const Log log = readLog({.files = {files.write("x,a,r\n1,0,5\n2,0,0\n", "1.csv"),
                                       files.write("r,x,a\n6,3,1\n0,4,1\n", "2.csv")}},
                            control);
    QCOMPARE(test::stepsOf(log), "1>0 5>2 | 3>1 6>4");
  }

  void holesAreCountedAndNamed() {
    const char* text = "x,spare,a,r\n1,,0,1\n2,,,1\n3,,1,1\n4,,0,1\n#N/A,,1,1\n6,,1,1\n7,,,\n";
    QCOMPARE(stepsIn(text), "1>0 1>2 | 3>1 1>4 | 6>1 1>7");
    VERIFY_SAYS(examine(text).summary, "line 3, line 6.");
    VERIFY_SAYS(examine(text).summary, "\"spare\" is empty");
  }

  void aClosingRowMayLackAnInput() {
    QCOMPARE(stepsIn("x,y,fed,a,r\n1,1,5,0,0\n2,2,6,1,0\n3,3,,,\n"),
             "1 1 5>0 0>2 2 6; 2 2 6>1 0>3 3 6");
  }

  void levelsIncludeTheEndsOfTheRange() {
    const std::string text = table(
        "x,a,r,done", 900, [](int i) { return fmt::format("{},{},0,1", i % 7, i % 301 / 3.0); });
    QCOMPARE(answersOf(obstacleIn(text)), "action-bins=3|action-bins=5");
    VERIFY_SAYS(examine(text, {.actionBins = "3"}).summary, "0 (225), 50 (450), 100 (225)");
    VERIFY_SAYS(examine(text, {.actionLevels = "0,20"}).summary, "0 (90), 20 (810)");
  }

  void namesYieldToTheOtherColumns() {
    QCOMPARE(stepsIn("PV,SP,a,r\n1,5,0,0\n2,5,1,0\n3,6,0,0\n"), "1 5>0 0>2 5; 2 5>1 0>3 6");
    QCOMPARE(stepsIn("x,state,a,r\n1,9,0,0\n2,9,1,0\n3,9,0,0\n"), "1>0 0>2; 2>1 0>3");
    QCOMPARE(stepsIn("r,a,cost\n1,0,4\n2,1,3\n3,0,0\n"), "1>0 -4>2; 2>1 -3>3");
  }

  void flagsInWordsAreAskedAbout() {
    const char* text = "x,a,r,done\n1,0,0,fine\n2,1,0,burst\n";
    QVERIFY(answersOf(obstacleIn(text)).contains("ends=done == \"burst\""));
    QCOMPARE(stepsIn(text, {.ends = "done == \"burst\""}), "1>0 0>2; 2>1 0>end");
  }

  void aLoneCodeIsMissingButAPenaltyThatRecursIsKept() {
    const auto sumWith = [](int every) {
      const Examination found = examine(table("x,a,r", 21, [&](int i) {
        return fmt::format("{},{},{}", i % 3, i % 2, i % every == 5 ? -9999 : -(i % 2));
      }));
      return found.log ? countsOf(found.log->batch).rewardSum : 0;
    };
    QCOMPARE(sumWith(100), -9);
    QCOMPARE(sumWith(10), -8 - 2 * 9999);
  }

  void sumsOfRewardsAreNamed() {
    const auto rewardAt = [](int i) { return 1 + i * i % 7; };
    const auto sum = [&](int first, int last) {
      int total = 0;
      for (int i = first; i < last; ++i) {
        total += rewardAt(i);
      }
      return total;
    };
    const std::string text = table("episode,x,togo,whole,sofar,a,r", 30, [&](int i) {
      const int first = i / 10 * 10;
      return fmt::format("{},{},{},{},{},{},{}", first, i % 4, sum(i, first + 10),
                         sum(first, first + 10), sum(first, i + 1), i % 2, rewardAt(i));
    });
    VERIFY_SAYS(examine(text).summary, "State, 2 values: x, sofar.");
    VERIFY_SAYS(examine(text, {.columns = "sofar=cost"}).summary, "prev(sofar) - sofar");
  }

  void resetsAreNoSteps() {
    const std::string late = table("s,a,r,sp,done", 20, [](int i) {
      return fmt::format("{},{},{:d},{},{:d}", i % 5, i % 2, i % 5 == 3, (i + 1) % 5, i % 5 == 3);
    });
    VERIFY_SAYS(examine(late).summary, "16 transitions in 4 episodes");
    const std::string inPlace = table("s,a,r,sp,timeout", 20, [](int i) {
      return fmt::format("{},{},1,{},{:d}", i % 5, i % 2, (i + 1) % 5, i % 5 == 4);
    });
    VERIFY_SAYS(examine(inPlace).summary, "16 transitions in 4 episodes");
    const std::string unmarked =
        table("s,a,r", 100, [](int i) { return fmt::format("{},{},{}", i % 25, i % 2, i % 3); });
    VERIFY_SAYS(examine(unmarked).summary, "If episodes last 25 rows");
    VERIFY_SAYS(examine(unmarked, {.episodeLength = 25}).summary, "96 transitions in 4 episodes");
  }

  void independentRowsAreAskedAbout() {
    const std::string text = table("x,a,r", 400, [random = std::mt19937(1)](int i) mutable {
      return fmt::format("{},{},{}", random() % 1000, i % 2, i % 3);
    });
    VERIFY_SAYS(obstacleIn(text).message, "independent rows");
    QVERIFY(examine(text, {.ends = "1"}).log && examine(text, {.episodeLength = 400}).log);
  }

  void aGoalsRewardIsNotDroppedInSilence() {
    const std::string text = table("episode,x,a,r", 12, [](int i) {
      return fmt::format("{},{},{},{}", i / 4, i % 4, i % 2, i % 4 == 3 ? 50 : -1);
    });
    QCOMPARE(answersOf(obstacleIn(text)), "unmarked-ends=terminal|unmarked-ends=truncated");
    VERIFY_SAYS(examine(text, {.unmarkedEnds = UnmarkedEnds::Terminal}).summary, "sum to 141");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::PlantLogTest)
#include "plant_log_test.moc"
