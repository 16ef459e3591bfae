#include <QTest>

#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"
#include "core/store/input_codec.hpp"
#include "envs/tasks.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/logs.hpp"

namespace pfqi {
namespace {

using test::stepsOf;

Log readText(std::string_view text, const LogSource& source = {}, const Task* task = nullptr) {
  const test::Files files;
  return test::readLogAt(files.write(text), source, task);
}

bool says(const Log& log, std::string_view text) {
  return summaryText(log).find(text) != std::string::npos;
}

/// `row(i)` for i from 0.
template <class Row>
std::string table(std::string header, int rows, Row row) {
  for (int i = 0; i < rows; ++i) {
    header += '\n' + row(i);
  }
  return header;
}

}  // namespace

class CsvLogTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyFormGivesTheSameSteps_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const char* text) {
      QTest::newRow(name) << QByteArray(text);
    };
    row("plain",
        "episode,s0,s1,action,reward,next_s0,next_s1,terminated,truncated\n"
        "0,1,2,0,0.5,3,4,0,0\n0,3,4,1,-1,0,0,1,0\n1,5,6,1,2,7,8,0,1\n");
    row("no next states",
        "obs_0,obs_1,act,r,Done,Timeout\n1,2,0,.5,FALSE,false\n3,4,1,-1,True,false\n5,6,1,2,no,"
        "no\n7,8,0,9,no,yes\n");
    row("breaks in the chain",
        "s:0,s:1,a,r,sp1,sp0,terminal\n1,2,0,.5,4,3,0\n3,4,1.0,-1,0,0,1.0\n5,6,1,2,8,7,0\n");
    row("MINERVA",
        "episode,observation:0,observation:1,action:0,reward,terminal\n0,1,2,0,.5,0\n0,3,4,1,-1,"
        "1\n1,5,6,1,2,0\n1,7,8,0,9,0\n");
    row("vectors",
        "state,action,reward,nextState,done\n[1. 2.],[0],0.5,\"[3, 4]\",0\n[3. "
        "4.],[1],-1,\"array([0., 0.], dtype=float32)\",1\n\"(5, 6)\",[1],2,[ 7  8 ],0\n");
    row("other columns",
        ",Time,step,Episode ID,T,pressure,note,Action,action_prob,Reward,done,terminated\n"
        "0,9:00,0,x,1,2,hi,0,.3,.5,0,0\n1,9:01,1,x,3,4,,1,.3,-1,1,1\n2,9:02,0,y,5,6,,1,.3,2,0,0\n3,"
        "9:03,1,y,7,8,,0,.3,9,1,0\n");
    row("suffixes",
        "x;v;action;reward;v_next;x_next;done\n1;2;0;0,5;4;3;0\n3;4;1;-1;0;0;1\n;;;;;;\n5;6;1;2;8;"
        "7;0\n");
    row("alternating",
        "episode,s0,s1,a,r,done\n0,1,2,0,.5,0\n1,5,6,1,2,0\n0,3,4,1,-1,1\n1,7,8,0,9,0\n");
    row("out of order",
        "episode,step,s0,s1,a,r,done\n0,1,3,4,1,-1,1\n0,0,1,2,0,.5,0\n1,1,7,8,0,9,0\n1,0,5,6,1,2,"
        "0\n");
    row("costs, and last states by themselves",
        "Run,x,v,action,cost,done\n1,1,2,0,-.5,0\n1,3,4,1,1,0\n1,9,9,,,1\n2,5,6,1,-2,0\n2,7,8,NaN,"
        "NaN,\n");
    row("from R", "x,v,a,r,done\n1,1,2,0,.5,0\n2,3,4,1,-1,1\n3,5,6,1,2,0\n4,7,8,0,9,0\n");
  }
  void everyFormGivesTheSameSteps() {
    QFETCH(QByteArray, text);
    // A "T" that only ever rises cannot be told from a clock.
    const LogSource source{.columns = text.contains(",T,") ? "t=state" : ""};
    QCOMPARE(stepsOf(readText(text.toStdString(), source)),
             "1 2>0 0.5>3 4; 3 4>1 -1>end | 5 6>1 2>7 8");
  }

  void aTruncatedRowWithoutANextStateGivesNoTransition() {
    const Log log = readText("s,a,r,truncated\n0,0,0,0\n1,0,0,1\n100,1,0,0\n101,0,0,1\n");
    QCOMPARE(stepsOf(log), "0>0 0>1 | 100>1 0>101");
    QVERIFY(says(log, "2 rows had no successor"));
  }

  void letterCaseAndAccountantsBracketsChangeNothing() {
    QCOMPARE(stepsOf(readText("s,a,r,done\n0,ON,(2.5),1\n1,on,0,1\n2,on,0,1\n3,Off,1,1\n")),
             "0>on -2.5>end | 1>on 0>end | 2>on 0>end | 3>Off 1>end");
  }

  void unmarkedEndsCanBeTerminal() {
    QCOMPARE(stepsOf(readText("s,a,r,sp,timeout\n0,0,1,1,0\n1,1,1,2,0\n7,1,1,8,1\n",
                              {.unmarkedEnds = UnmarkedEnds::Terminal})),
             "0>0 1>1; 1>1 1>end | 7>1 1>8");
  }

  void twoTerminalRowsAreTwoEpisodes() {
    QCOMPARE(stepsOf(readText("episode,s,a,r,done\n0,0,0,1,1\n0,1,1,2,1\n")),
             "0>0 1>end | 1>1 2>end");
  }

  void noTransitionIsInventedAcrossARestart() {
    QCOMPARE(stepsOf(readText("step,x,a,r\n0,1,0,0\n1,2,1,0\n0,7,1,0\n1,8,0,0\n")),
             "1>0 0>2 | 7>1 0>8");
    const Log joined =
        readText("episode,x,a,r\n0,1,0,0\n0,2,0,0\n1,3,1,0\n1,4,0,0\n0,5,0,0\n0,6,0,0\n");
    QCOMPARE(stepsOf(joined), "1>0 0>2 | 3>1 0>4 | 5>0 0>6");
  }

  void theSummarySaysWhatWasTakenForTheState() {
    const Log log =
        readText("time_s,T,a_x,action,reward\n0.1,20,1,on,0\n0.2,22,2,off,1\n0.3,21,1,on,0\n");
    QCOMPARE(log.stateNames, (std::vector<std::string>{"T", "a_x"}));
    QVERIFY(says(log, "all the other columns of numbers were taken") && says(log, "step of 0.1 s"));
  }

  void rolesCanBeChosen() {
    const LogSource source{.columns = "Valve=action, #3=reward,reward=state"};
    QCOMPARE(stepsOf(readText("x,valve,gain,reward\n1,on,5,7\n2,off,6,8\n3,on,0,9\n", source)),
             "1 7>on 5>2 8; 2 8>off 6>3 9");
    VERIFY_REFUSED(readText("x,a,r\n1,2,3\n", {.columns = "y=state"}), "no column \"y\"");
    VERIFY_REFUSED(requireRoleChoices("x=prize"), "The roles are");
  }

  void continuousActionsAreBinnedOrRefusedWithTheirCount() {
    const std::string text = table("s,a0,a1,r,done", 101, [](int i) {
      return fmt::format("{},{},{},0,1", i, i / 50.0 - 1, i % 2);
    });
    VERIFY_REFUSED(readText(text), "101 distinct actions");
    QCOMPARE(readText(text, {.actionBins = "2"}).batch.actions.fullLabels(),
             (std::vector<std::string>{"[-1 0]", "[-1 1]", "[1 0]", "[1 1]"}));
    QCOMPARE(readText(text, {.actionBins = "5,1"}).batch.actions.label(2), "0");
  }

  void refusesWithThePlaceAndTheCause() {
    const std::string start = "s,a,r,done\n0,0,1,0\n1,1,1,0\n";
    VERIFY_REFUSED(readText(start + "2,0,1x,0\n"), "file.csv\". Line 4: \"r\" is \"1x\"");
    VERIFY_REFUSED(readText(start + "2,0,1\n3,0,1,0\n"), "Line 4: the row has 3 cells");
    VERIFY_REFUSED(readText(start + "2,0,1,0,7\n"), "Line 4: the row has 5 cells");
    VERIFY_REFUSED(readText("s,a,r\n0,0,1,7\n1,1,1\n2,1,1\n"), "Line 2: the row has 4 cells");
    VERIFY_REFUSED(readText(start + "2,0,1,2\n"), "not 0, 1, true or false");
    VERIFY_REFUSED(readText("s,a,r\n[1 2],0,1\n[1],1,1\n"), "Line 3: \"s\" has 1 number");
    VERIFY_REFUSED(readText("s,a\n0,0\n1,1\n"), "no reward column");
    VERIFY_REFUSED(readText("s,a,r\n0,go,1\n1,go,1\n"), "only action is \"go\"");
    VERIFY_REFUSED(readText("s0,s1,a,r,next_s0\n0,0,0,0,0\n"), "its next state has 1");
    VERIFY_REFUSED(readText("0,0,1\n1,1,1\n"), "no header");
  }

  void refusesPastEachLimit() {
    VERIFY_REFUSED(readText("s,a,r\n0,0,-1e308\n1,1,0\n"),
                   "line 2, a reward of -1e+308 passes the limit");
    VERIFY_REFUSED(
        readText("s,a,r\n[" + fmt::to_string(fmt::join(std::vector(257, 1), " ")) + "],0,0\n"),
        "257 values, and the limit is 256");
    VERIFY_REFUSED(readText(table("s,a,r", 1100, [](int i) { return fmt::format("0,go{},0", i); })),
                   "limit of 1,024 actions");
    VERIFY_REFUSED(
        readText(table("s,a,r", 10'000'001, [](int) { return std::string("0,0,0"); }) + '\n'),
        "10,000,001 rows, and the limit is 10,000,000");
  }

  void readingCanBeStopped() {
    const test::Files files;
    JobControl control;
    control.stop();
    QVERIFY_THROWS_EXCEPTION(Stopped, readLog({.files = {files.write("s,a,r\n0,0,0\n")}}, control));
  }

  void aGapInTheStepsInventsNoTransition() {
    const Log log = readText("step,s,a,r\n0,1,0,1\n10,2,1,1\n20,3,0,1\n40,4,0,1\n50,5,1,1\n",
                             {.unmarkedEnds = UnmarkedEnds::Terminal});
    QCOMPARE(stepsOf(log), "1>0 1>2; 2>1 1>3 | 4>0 1>5; 5>1 1>end");
    QVERIFY(says(log, "1 gap"));
  }

  void doneAtATimeLimitIsNotTerminal() {
    const std::string rows = ",timeout\n1,0,1,2,1,1\n3,1,1,4,1,0\n";
    QCOMPARE(stepsOf(readText("s,a,r,next_s,Done" + rows)), "1>0 1>2 | 3>1 1>end");
    QCOMPARE(stepsOf(readText("s,a,r,next_s,terminated" + rows)), "1>0 1>end | 3>1 1>end");
  }

  void actionsThatFitBothByLabelAndByNumberAreRefused() {
    VERIFY_REFUSED(readText("s0,s1,s2,a,r,done\n0,0,0,0,1,1\n0,0,0,2,1,1\n", {},
                            &findTask(builtInTasks(), "pendulum")),
                   "could be");
  }

  void aLogTakesATasksActionsByLabelOrNumber() {
    const Task& car = findTask(builtInTasks(), "mountain-car");
    const auto attached = [&](const char* first, const char* second) {
      return stepsOf(readText(
          fmt::format("s0,s1,a,r,done\n0,0,{},1,1\n0,0,{},1,1\n", first, second), {}, &car));
    };
    QCOMPARE(attached("Right", "coast"), "0 0>right 1>end | 0 0>coast 1>end");
    QCOMPARE(attached("2", "1"), attached("Right", "coast"));
    VERIFY_REFUSED(attached("-1", "1"), "not Mountain Car's");
    VERIFY_REFUSED(readText("velocity,position,a,r,done\n0,0,0,1,1\n0,0,1,1,1\n", {}, &car),
                   "in this order");
  }

  void saysWhenTheDataCannotSupportAnAnswer() {
    const auto findings = [](auto row) {
      return fmt::to_string(
          fmt::join(diagnose(readText(table("s,a,r,sp", 400, row)).batch, Layout::PerAction), "|"));
    };
    QCOMPARE(findings([](int i) { return fmt::format("{},{},{},{}", i, i % 2, i % 3, i + 1); }),
             "");
    QVERIFY(findings([](int i) {
              return fmt::format("{},{},{},{}", i, i % 2, i % 3, -i);
            }).starts_with("The rows are not trajectories"));
    QVERIFY(findings([](int i) {
              return fmt::format("{},{},{},{}", i, i == 7, i % 3, i + 1);
            }).ends_with("\"true\" (1 time)."));
    QVERIFY(findings([](int i) {
              return fmt::format("{},{},0,{}", i, i % 2, i + 1);
            }).starts_with("Every reward"));
  }

  void histogramsCountHoldsAndLengths() {
    const Log log = readText("s,a,r,done\n0.5,a,1,0\n1,a,1,0\n2,a,1,0\n3,b,2,1\n4,b,1,1\n");
    const std::vector<Histogram> histograms = histogramsOf(log.batch, log.stateNames, {});
    using Counts = std::vector<std::size_t>;
    QCOMPARE(histograms[0].counts, (Counts{4, 1}));
    QCOMPARE(histograms[1].counts, (Counts{1, 0, 0, 1}));
    QCOMPARE(histograms[2].counts, (Counts{3, 2}));
    QCOMPARE(histograms[3].counts, (Counts{2, 0, 1}));
    QCOMPARE(histograms[4].high, 4.0);
  }

  void aStoredLogComesBackOrIsRefused() {
    const Log log = readText("s,a,r,done\n0,[0 1],1,0\n1,[1 0],2,1\n2,[1 1],3,1\n");
    std::vector<std::uint8_t> facts = encodeLogFacts(log);
    std::vector<StoredTransition> transitions = encodeTransitions(log.batch);
    QCOMPARE(stepsOf(decodeLog(facts, log.batch.stateValues, transitions)), stepsOf(log));
    for (std::uint8_t& byte : facts) {
      byte ^= 5;
      inputErrorOf(
          [&] { stepsOf(decodeLog(facts, log.batch.stateValues, transitions)); });  // Or harmless.
      byte ^= 5;
    }
    transitions[0].next = 99;
    VERIFY_REFUSED(decodeLog(facts, log.batch.stateValues, transitions), "damaged");
  }

  void readsRealFiles() {
    SKIP_WITHOUT_PUBLIC_DATA();
    const Log log = test::readLogAt(test::publicFile("logs/cartpole_numpy_cells.csv"));
    QCOMPARE(log.batch.transitions.size(), 2427U);
    QCOMPARE(log.batch.starts.size(), 100U);
    VERIFY_REFUSED(test::readLogAt(test::publicFile("logs/bonsai_cartpole_at_st.csv")),
                   "no reward column");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::CsvLogTest)
#include "csv_log_test.moc"
