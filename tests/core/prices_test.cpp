#include <ctime>

#include <QTest>

#include "core/prices/read_prices.hpp"
#include "core/prices/session.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/price_files.hpp"

namespace pfqi {
namespace {

Prices readFiles(std::vector<std::string> paths, PriceSource source = {}) {
  source.files = std::move(paths);
  JobControl control;
  return readPrices(source, control);
}

Prices readText(std::string_view text, const PriceSource& source = {}) {
  const test::Files files;
  return readFiles({files.write(text)}, source);
}

/// Every minute from 07:00 to 08:00 UTC on 15 March 2017, as `form` writes the hour (which is
/// `hourAhead` later there), the minute, a close of 1.05 and two figures, and the Unix time.
std::string anHour(const std::string& header, const std::string& form, int hoursAhead) {
  std::string text = header;
  for (int minute = 0; minute <= 60; ++minute) {
    text += fmt::format(fmt::runtime(form + '\n'), 7 + hoursAhead + minute / 60, minute % 60,
                        minute, 1'489'561'200 + 60 * minute);
  }
  return text;
}

PriceSource fromSeven() {
  return {.session = "07:00-08:00"};
}

}  // namespace

class PricesTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyFormGivesTheSameDay_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const char* header, const char* form, int ahead = 0) {
      QTest::newRow(name) << QByteArray::fromStdString(anHour(header, form, ahead));
    };
    row("HistData", "", "20170315 {0:02}{1:02}00;1.1;1.2;1.0;1.05{2:02};0", -4);
    row("MetaTrader 4", "", "2017.03.15,{0:02}:{1:02},1.1,1.2,1.0,1.05{2:02},105\r");
    row("MetaTrader 4, seconds", "", "2017.03.15;{0:02}:{1:02}:00;1.1;1.2;1.0;1.05{2:02};105");
    row("MetaTrader 5",
        "<DATE>\t<TIME>\t<OPEN>\t<HIGH>\t<LOW>\t<CLOSE>\t<TICKVOL>\t<VOL>\t<SPREAD>\n",
        "2017.03.15\t{0:02}:{1:02}:00\t1.1\t1.2\t1.0\t1.05{2:02}\t9\t0\t8");
    row("Dukascopy", "Gmt time,Open,High,Low,Close,Volume\n",
        "15.03.2017 {0:02}:{1:02}:00.000,1.1,1.2,1.0,1.05{2:02},0");
    row("Dukascopy, local", "Local time,Open,High,Low,Close,Volume\n",
        "15.03.2017 {0:02}:{1:02}:00.000 GMT+0100,1.1,1.2,1.0,1.05{2:02},0", 1);
    row("ISO with an offset", "Datetime,Close,Adj Close\n",
        "2017-03-15T{0:02}:{1:02}:00-04:00,1.05{2:02},9", -4);
    row("Yahoo", "Price,Close,High\nTicker,EURUSD=X,EURUSD=X\nDatetime,,\n",
        "2017-03-15 {0:02}:{1:02}:00+00:00,1.05{2:02},1.2");
    row("Unix seconds", ",time,open,close\n", "{2},{3},1.1,1.05{2:02}");
    row("Unix milliseconds", "TIMESTAMP,CLOSE\n", "{3}000,1.05{2:02}");
    row("zone in the header", "Time (CET),Close\n", "2017-03-15 {0:02}:{1:02},1.05{2:02}", 1);
    row("quoted lines", "\"Time;Close\"\n", "\"2017-03-15 {0:02}:{1:02};1.05{2:02}\"");
    row("figures", "<TICKER>,<DTYYYYMMDD>,<TIME>,<CLOSE>\n",
        "EURUSD,20170315,{0}{1:02}00,1.05{2:02}");
    row("serial and time", "Date,Time,Close\n", "42809,{0}:{1:02},1.05{2:02}");
    row("American", "EUR/USD bars\n\nDate,Time,Close\n", "3/15/17,{0}:{1:02} AM,1.05{2:02}");
    row("German", "Date;Close\n", "15.03.2017 {0:02}:{1:02};1,05{2:02}");
    row("month's name", "Date,Close\n", "\"Wed, Mar 15, 2017 {0:02}:{1:02}\",1.05{2:02}");
  }
  void everyFormGivesTheSameDay() {
    QFETCH(QByteArray, text);
    const Prices prices = readText(text.toStdString(), fromSeven());
    QCOMPARE(prices.bars, 61U);
    QCOMPARE(prices.days.size(), 1U);
    QCOMPARE(prices.days[0].date, "2017-03-15");
    for (int minute = 0; minute <= 60; ++minute) {
      QCOMPARE(prices.days[0].closes[minute], 1.05 + minute * 1e-4);
    }
  }

  void readsASpreadsheetsSerials() {
    QCOMPARE(
        readText("time,close\n42809.2916667,1\n42809.3055556,2\n42809.3194444,3\n", fromSeven())
            .days.at(0)
            .closes[20],
        2.0);
  }

  void barsAreSortedAndAConflictIsRefused() {
    const std::string bars = "2017-03-15 07:00,1\n2017-03-15 07:02,3\n2017-03-15 07:01,2\n";
    QCOMPARE(readText(bars + "2017-03-15 07:01,2\n").bars, 3U);
    QCOMPARE(readText("2017-03-15 07:01,2\n2017-03-15 07:00,1\n").firstClose, 1.0);
    VERIFY_REFUSED(readText(bars + "2017-03-15 07:01,9\n"),
                   "Line 4: this minute closes at 9, but at 2 on line 3");
  }

  void aMissingMinuteKeepsThePriceBefore() {
    const Prices prices =
        readText("2017-03-15 06:58,1\n2017-03-15 07:20,2\n2017-03-15 07:45,3\n", fromSeven());
    const std::vector<double>& closes = prices.days.at(0).closes;
    QCOMPARE((std::vector{closes[0], closes[19], closes[20], closes[44], closes[60]}),
             (std::vector<double>{1, 1, 2, 2, 3}));
  }

  void anAmbiguousDateOrderIsAskedAbout() {
    VERIFY_REFUSED(readText(test::ambiguousBars(1, 3)),
                   "Line 2: is the date 2017-02-01 or 2017-01-02?");
    PriceSource source;
    source.dateOrder = DateOrder::DayFirst;
    QCOMPARE(readText(test::ambiguousBars(1, 3), source).days.back().date, "2017-03-02");
    VERIFY_REFUSED(readText(test::ambiguousBars(13, 13), source), "no day 2 of month 13");

    const test::Files files;  // One file can settle it for the others, in any order.
    const Prices prices = readFiles({files.write(test::ambiguousBars(13, 13), "b.csv"),
                                     files.write(test::ambiguousBars(1, 3))});
    QCOMPARE(prices.days.front().date, "2017-02-01");
    QCOMPARE(prices.leftOut,
             (std::vector<std::string>{"2017-02-06 to 2017-02-10: no bars in the session",
                                       "4 weekend days: the market is closed"}));
  }

  void onlyTheFilesTimeZoneCounts() {
    qputenv("TZ", "Europe/Berlin");  // Where 02:30 did not happen that night.
    tzset();
    QCOMPARE(readText("2017-03-26 02:30,1\n2017-03-26 03:30,2\n").bars, 2U);
    for (const char* zone : {"Europe/Athens", "UTC+2", "+02:00"}) {
      PriceSource source = fromSeven();
      source.timeZone = zone;
      QCOMPARE(readText(anHour("", "2017-03-15 {0:02}:{1:02},1.05{2:02}", 2), source)
                   .days.at(0)
                   .closes[0],
               1.05);
    }
    for (const char* zone : {"localtime", "/etc/localtime", "Mars/Olympus", "UTC+99", ""}) {
      VERIFY_REFUSED(requireTimeZone(zone), "Must be auto");
    }
  }

  void theWeeksOpeningOverrulesTheLayoutsZone() {
    const auto zoneOf = [](std::string_view text) {
      return QString::fromStdString(summaryText(readText(text))).section("taken as ", 1);
    };
    QVERIFY(zoneOf("20170108 170000;1.1\n").startsWith("America/New_York, as HistData"));
    QVERIFY(zoneOf("20170108 220000;1.1\n").startsWith("UTC, since"));
    QVERIFY(zoneOf("2017.01.08,17:00,1.1\n").startsWith("America/New_York, since"));
    QVERIFY(zoneOf("2017.01.06,23:59,1.1\n2017.01.09,00:00,1.1\n").startsWith("Europe/Athens"));
    QVERIFY(zoneOf("2017.01.08,09:00,1.1\n").startsWith("UTC, but"));
    QVERIFY(zoneOf("2017.01.09,00:00,1.1\n").startsWith("UTC."));
  }

  void anUnreadableRowIsRefusedWithItsFileLineAndCause() {
    const std::string start = "time,close\n2017-03-15 07:00,1\n";
    VERIFY_REFUSED(readText(start + "2017-03-15 07:01,n/a\n"),
                   "file.csv\". Line 3: the close is \"n/a\"");
    VERIFY_REFUSED(readText(start + "2017-03-15 07:01\n"), "Line 3: the close is empty");
    VERIFY_REFUSED(readText(start + "2017-03-15 07:01,0\n"), "not a price");
    VERIFY_REFUSED(readText(start + "2017-03-15 25:01,1\n"), "not a date and a time");
    VERIFY_REFUSED(readText(start + "2017-02-30 07:01,1\n"), "no day 30 of month 2");
    VERIFY_REFUSED(readText("time,close\n2017-03-15 06:59,n/a\n2017-03-15 07:00,1\n"), "Line 2");
    VERIFY_REFUSED(readText("date,close\n2017-03-15,1\n"), "no time of day");
    VERIFY_REFUSED(readText("time,open\n2017-03-15 07:00,1\n"), "No column is named \"close\"");
    VERIFY_REFUSED(readText(anHour("", "{3}000,1", 0) + "x"), "Line 62");
    VERIFY_REFUSED(readSession("09:00-09:30"), "at least an hour");
  }

  void readsRealFiles() {
    SKIP_WITHOUT_PUBLIC_DATA();
    std::vector<std::string> months;
    for (const char month : std::string_view("654321")) {
      months.push_back(
          test::publicFile(fmt::format("prices/DAT_ASCII_EURUSD_M1_20170{}.csv", month)));
    }
    const Prices year = readFiles(months);
    QCOMPARE(year.bars, 186'348U);
    QCOMPARE(year.firstClose, 1.0519);
    QCOMPARE(year.days.size(), 129U);  // The market opened late on 2 January.
    const auto read = [](const std::string& name) {
      return readFiles({test::publicFile("prices/" + name)});
    };
    QCOMPARE(read("mt4_EURUSD1.csv").bars, 34'342U);
    QCOMPARE(read("mt5_python_api.csv").bars, 500U);
    QCOMPARE(read("tab_unnamed_last_column.csv").bars, 9'999U);
    VERIFY_REFUSED(read("pfqi_week1jan2017.csv"), "has no year");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::PricesTest)
#include "prices_test.moc"
