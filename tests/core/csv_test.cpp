#include <QTest>

#include <fmt/format.h>

#include "core/base/random.hpp"
#include "core/csv/csv_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"

namespace pfqi {
namespace {

/// "line: number number; ..." for every row.
QString numbersIn(std::string_view text) {
  const test::Files files;
  const CsvFile file(files.write(text));
  std::string read = fmt::format("{}", fmt::join(file.header(), "/"));
  JobControl control;
  file.forEachRow(
      [&](const CsvRow& row) {
        read += fmt::format("; {}:", row.line);
        for (const std::string_view cell : row.cells) {
          read += fmt::format(" {}", file.number(cell));
        }
      },
      control);
  return QString::fromStdString(read);
}

}  // namespace

class CsvTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void readsTablesAsPeopleSaveThem_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("read");
    const auto row = [](const char* name, const char* text, const char* read) {
      QTest::newRow(name) << QByteArray(text) << read;
    };
    row("plain", "a,b\n1,2.5\n3,4", "a/b; 2: 1 2.5; 3: 3 4");
    row("Windows",
        "\xEF\xBB\xBF"
        "a,b\r\n1,2.5\r\n\r\n3,4\r\n",
        "a/b; 2: 1 2.5; 4: 3 4");
    row("old Mac", "a,b\r1,2\r3,4\r", "a/b; 2: 1 2; 3: 3 4");
    row("German", "a;b\n1,5;1.234\n−3;1.234,5\n", "a/b; 2: 1.5 1234; 3: -3 1234.5");
    row("German, every number like thousands", "a;b\n1,500;2,250\n", "a/b; 2: 1.5 2.25");
    row("semicolons and points", "a;b\n1.500;2.250\n", "a/b; 2: 1.5 2.25");
    row("thousands", "a,b\n\"1,234\",0.5\n+1 234.5,1E3\n", "a/b; 2: 1234 0.5; 3: 1234.5 1000");
    row("tabs and padding", "a \t b\n 1\t2 \t\n", "a/b; 2: 1 2");
    row("title", "Run 7,,\n,,\n\"a\nx\",b,c\n1,2,3\n,,\n4,5,6\n", "a\nx/b/c; 5: 1 2 3; 7: 4 5 6");
    row("joined", "a,b\n1,2\na,b\n3,4\n", "a/b; 2: 1 2; 4: 3 4");
    row("no header", "1|2\n3|4\n", "; 1: 1 2; 2: 3 4");
    row("one column", "a\n1.5\n2\n", "a; 2: 1.5; 3: 2");
  }
  void readsTablesAsPeopleSaveThem() {
    QFETCH(QByteArray, text);
    QTEST(numbersIn(text.toStdString()), "read");
  }

  void wholeNumbersAtTheStartProveNoDecimalMark() {
    const QString text = "a;b\n" + QString("1;2\n").repeated(300) + "1.500;0,5\n";
    QVERIFY(numbersIn(text.toStdString()).endsWith("302: 1.5 0.5"));
  }

  void refusesWithTheLineAndTheCause() {
    VERIFY_REFUSED(numbersIn(""), "no table");
    VERIFY_REFUSED(numbersIn(std::string("a\0,\0", 4)), "not UTF-8");
    VERIFY_REFUSED(numbersIn("a,b\n1,2\n3,x\n"), "Line 3: is \"x\", which is not a number");
    VERIFY_REFUSED(numbersIn("a,b\n1,2\nNaN,4\n"), "Line 3: is \"NaN\", which is not a finite");
    VERIFY_REFUSED(numbersIn("a,b\n1,2\n\"1,234\",4\n"), "decimal mark or");
    VERIFY_REFUSED(numbersIn("a,b\n1,2\n3,\"4\n5,6\n"), "Line 3: a quote is never closed");
    VERIFY_REFUSED(CsvFile("/nowhere/a.csv"), "No such file");
  }

  void thePiecesThatTextComesInChangeNothing() {
    const std::string text = "a,\"b,\"\"\r\nc\"\r\n\r\n 1 ,,2\r3\n\n4,5";
    RandomStream random({});
    for (int trial = 0; trial < 100; ++trial) {
      std::string read;
      CsvParser parser(',', [&](const CsvRow& row) {
        read += fmt::format("{}:{};", row.line, fmt::join(row.cells, "|"));
      });
      for (std::size_t start = 0, size = 0; start < text.size(); start += size) {
        size = 1 + random.below(6);
        parser.feed(std::string_view(text).substr(start, size));
      }
      parser.finish();
      QCOMPARE(read, "1:a|b,\"\r\nc;4:1||2;5:3;7:4|5;");
    }
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::CsvTest)
#include "csv_test.moc"
