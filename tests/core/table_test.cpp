#include <filesystem>
#include <map>

#include <QTest>

#include <fmt/format.h>
#include <zip.h>
#include <zlib.h>

#include "core/log/read_states.hpp"
#include "core/problem/file_kind.hpp"
#include "core/table/read_table.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/tables.hpp"

namespace pfqi {
namespace {

using namespace std::string_literals;
using test::cellsOf;
using test::readingsOf;
using test::tableAt;

Table tableOf(std::string_view text, const TableSource& source = {}) {
  const test::Files files;
  return tableAt({files.write(text)}, source);
}

std::string writeZip(const std::string& path, const std::map<std::string, std::string>& entries) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : entries) {
    const zip_int64_t index = zip_file_add(
        archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
    zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
  }
  zip_close(archive);
  return path;
}

std::string writeGzip(const std::string& path, std::string_view text) {
  gzFile file = gzopen(path.c_str(), "wb1");
  gzfwrite(text.data(), 1, text.size(), file);
  gzclose(file);
  return path;
}

template <class Value>
std::string npy(std::string_view type, std::string_view shape, const std::vector<Value>& values,
                std::string_view byColumns = "False") {
  const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': {}, }}\n",
                                         type, byColumns, shape);
  return "\x93NUMPY\1\0"s + static_cast<char>(header.size()) + '\0' + header +
         std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
}

}  // namespace

class TableTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyFormGivesTheSameCells_data() {
    QTest::addColumn<QByteArray>("text");
    const auto row = [](const char* name, const std::string& text) {
      QTest::newRow(name) << QByteArray::fromStdString(text);
    };
    const std::string plain = "flow,mode,full\n1.5,off,0\n20,none,1\n3,off,0\n";
    row("plain", plain);
    row("German", "flow;mode;full\n1,5;off;FALSCH\n20;none;WAHR\n3;off;FALSCH\n");
    row("percent", "flow,mode,full\n1.5%,off,no\n20 %,none,yes\n3%,off,no\n");
    row("units", "flow,mode,full\n[m3/h],-,-\n1.5,off,0\n20,none,1\n3,off,0\n");
    row("preamble", "gain,1\nreset,2\nrate,3\nband,4\nspan,5\nzero,6\n" + plain);
    row("quoted lines", "\"flow,mode,full\"\n\"1.5,\"\"off\"\",0\"\n\"20,none,1\"\n\"3,off,0\"\n");
    row("cut between cells", plain + "4,of");
    row("cut in a number", plain + "4,off,-");
    std::string wide = "\xFF\xFE";
    for (const char letter : plain) {
      wide += {letter, '\0'};
    }
    row("UTF-16", wide);
  }
  void everyFormGivesTheSameCells() {
    QFETCH(QByteArray, text);
    QCOMPARE(cellsOf(tableOf(text.toStdString())),
             "flow: 1.5 20 3 | mode: off none off | full: 0 1 0");
  }

  void aVectorGivesAColumnForEachEntry() {
    const Table table = tableOf("n,s\n1,\n2,[1 2]\n3,\"array([3., nan])\"\n");
    QCOMPARE(cellsOf(table), "n: 1 2 3 | s_0: nan 1 3 | s_1: nan 2 nan");
    QCOMPARE(table.columns[2].position, 1U);
    QCOMPARE(tableOf("s\n[1 2]\n[3]\n").columns[0].fault,
             "Line 3: \"s\" has 1 number, where the first row has 2.");
  }

  void marksAreMissingAndOtherTextIsAFault() {
    const Table table = tableOf("a,b\n1,1\nBad,2\n#N/A,2.5x\nI/O Timeout,4\n-inf,5\n");
    QCOMPARE(cellsOf(table), "a: 1 nan nan nan nan | b: 1 2 nan 4 5");
    QCOMPARE(table.columns[0].fault, "");
    QCOMPARE(table.columns[1].fault, "Line 4: \"b\" is \"2.5x\", which is not a number.");
  }

  void wordsThatRecurAmongAFewNumbersAreLabels() {
    const Table table = tableOf("x,fan\n1,1\n2,2\n3,off\n4,1\n5,2\n6,off\n");
    QCOMPARE(table.columns[1].kind, Column::Kind::Words);
    QCOMPARE(cellsOf(table), "x: 1 2 3 4 5 6 | fan: 1 2 off 1 2 off");
  }

  void onlyTheLastRowMayBeShort() {
    QVERIFY(readingsOf(tableOf("a,b\n1,2\n3,4\n5")).contains("line 4, is cut short"));
    VERIFY_REFUSED(tableOf("a,b\n1,2\n3\n5,6\n"), "file.csv\". Line 3: the row has 1 cell");
    VERIFY_REFUSED(tableOf("a,b\n1,2\n3,4\n5,6,7\n"), "Line 4: the row has 3 cells");
  }

  void textInAnOlderEncodingIsRefusedByName() {
    VERIFY_REFUSED(tableOf("t \xB0,u\n1,2\n"), "Windows-1252");
    VERIFY_REFUSED(tableOf("t,u\n1,t\xF4t\n"), "Windows-1252");
  }

  void timesAreSeconds() {
    QCOMPARE(cellsOf(tableOf("t,x\n1970-01-02 00:00:01,1\n1970-01-02T02:00:01.25+02:00,2\n")),
             "t: 86401 86401.25 | x: 1 2");
    const Table apart = tableOf("day,clock,n\n13.01.1970,1:00:30 PM,1700000000\n");
    QCOMPARE(cellsOf(apart), "day: 1036800 | clock: 46830 | n: 1700000000");
    QCOMPARE(apart.columns[1].kind, Column::Kind::Times);
    QCOMPARE(apart.columns[2].kind, Column::Kind::Numbers);
  }

  void theHourThatComesTwiceStaysInOrder() {
    const std::vector<double> times =
        tableOf(
            "Time (CET),x\n2025-10-26 02:00,1\n2025-10-26 02:30,1\n2025-10-26 02:00,1\n"
            "2025-10-26 02:30,1\n2025-10-26 03:00,1\n")
            .columns[0]
            .values;
    for (std::size_t row = 1; row < times.size(); ++row) {
      QCOMPARE(times[row] - times[row - 1], 1800);
    }
  }

  void anOpenDateOrderIsAFaultUntilSomethingSettlesIt() {
    const std::string open = "t,x\n01/02/1970 00:00,1\n02/02/1970 00:00,2\n";
    QVERIFY(tableOf(open).columns[0].fault.find("Date order") != std::string::npos);
    QCOMPARE(tableOf(open, {.dateOrder = DateOrder::MonthFirst}).columns[0].values[0], 86400);
    const test::Files files;
    const Table both =
        tableAt({files.write(open), files.write("t,x\n13/02/1970 00:00,3\n", "later.csv")});
    QCOMPARE(both.columns[0].fault, "");
    QCOMPARE(both.columns[0].values[0], 31 * 86400);
  }

  void aFolderIsItsFilesInNaturalOrder() {
    const test::Files files;
    files.write("x,fan\n1,off\n", "run2.csv");
    files.write("Fan,y,x\n\n2,7,3\n", "run10.csv");
    files.write("", "photo.png");
    const Table table = tableAt({files.path("")});
    QCOMPARE(cellsOf(table), "x: 1 3 | fan: off 2 | y: nan 7");
    QCOMPARE(placeOf(table, 1), "line 3 of run10.csv");
    QVERIFY(readingsOf(table).contains("no column \"y\" in run2.csv"));
    QVERIFY(readingsOf(table).contains("photo.png"));
    files.write("p,q\n1,2\n", "run11.csv");
    VERIFY_REFUSED(tableAt({files.path("")}), "not one log");
  }

  void readsGzip() {
    const test::Files files;
    const std::string path = writeGzip(files.path("a.csv.gz"), "a,b\n1,2\n");
    QCOMPARE(cellsOf(tableAt({path})), "a: 1 | b: 2");
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 9);
    VERIFY_REFUSED(tableAt({path}), "cut short");
  }

  void readsAWorkbookWithDatesAndEmptyCells() {
    const test::Files files;
    const Table table = tableAt(
        {writeZip(files.path("a.xlsx"),
                  {{"xl/workbook.xml",
                    "<workbook><sheets><sheet name='Cover' r:id='c'/>"
                    "<sheet name='Trend' r:id='t'/></sheets></workbook>"},
                   {"xl/_rels/workbook.xml.rels",
                    "<r><l Id='c' Target='c.xml'/><l Id='t' Target='/xl/t.xml'/></r>"},
                   {"xl/sharedStrings.xml",
                    "<sst><si><t>when</t></si><si><r><t>fl</t></r><r><t>ow</t></r></si></sst>"},
                   {"xl/styles.xml",
                    "<s><numFmts><f numFmtId='164' formatCode='0.0 \"days\"'/></numFmts>"
                    "<cellXfs><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs></s>"},
                   {"xl/c.xml", "<worksheet/>"},
                   {"xl/t.xml",
                    "<worksheet><sheetData>"
                    "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
                    "<row r='3'><c r='A3' s='1'><v>25569.5</v></c><c r='B3'><v>1.234</v></c></row>"
                    "<row r='4'><c r='A4' s='1'><v>25570</v></c></row>"
                    "<row r='5'><c r='B5' t='e'><v>#DIV/0!</v></c></row>"
                    "</sheetData></worksheet>"}})});
    QCOMPARE(cellsOf(table), "when: 43200 86400 nan | flow: 1.234 nan nan");
    QCOMPARE(table.lines.front(), 3U);
    QVERIFY(readingsOf(table).contains("only \"Trend\""));
  }

  void readsNumPyArraysButNoPickle() {
    const test::Files files;
    const Table table = tableAt({writeZip(
        files.path("a.npz"), {{"a.npy", npy<std::int16_t>("<i2", "(2,)", {-1, 5})},
                              {"b.npy", npy<float>("<f4", "(2, 2)", {1, 2, 3, 4}, "True")},
                              {"c.npy", npy<std::uint16_t>(">f2", "(3,)", {0x003C, 0x00C1, 0})},
                              {"info.npy", npy<char>("|O", "(2,)", {})},
                              {"seed.npy", npy<double>("<f8", "()", {7})}})});
    QCOMPARE(cellsOf(table), "a: -1 5 nan | b_0: 1 2 nan | b_1: 3 4 nan | c: 1 -2.5 0");
    QVERIFY(readingsOf(table).contains("\"info\" (pickled"));
    QVERIFY(readingsOf(table).contains("\"seed\" (1 row"));
    VERIFY_REFUSED(
        tableAt({writeZip(files.path("b.npz"), {{"a.npy", npy<double>("<f8", "(9,)", {1})}})}),
        "damaged");
  }

  void anArchiveThatGrowsPastTheLimitIsRefused() {
    const test::Files files;
    const std::string text = "a,b\n1,2\n" + std::string(std::size_t{140} << 20, '\n');
    VERIFY_REFUSED(tableAt({writeGzip(files.path("a.gz"), text)}), "It unpacks to over");
    VERIFY_REFUSED(tableAt({writeZip(files.path("a.npz"), {{"a.npy", text}})}),
                   "It unpacks to over");
  }

  void anotherFormatIsRefusedByName() {
    const test::Files files;
    const std::string parquet = files.write("PAR1\x15\x04", "a.dat");
    QCOMPARE(kindOf(parquet), FileKind::Log);
    VERIFY_REFUSED(tableAt({parquet}), "read_parquet('a.dat')");
    VERIFY_REFUSED(tableAt({files.write("?", "a.pkl")}), "a Python pickle");
    VERIFY_REFUSED(tableAt({writeZip(files.path("a.zip"), {{"a.csv", "1"}})}), "unzip 'a.zip'");
  }

  void numbersWithNoHeaderArePricesOnlyIfTheyLookSo() {
    const test::Files files;
    QCOMPARE(kindOf(files.write("1600000000,1.1,1.2,1.0,1.1\n")), FileKind::Prices);
    QCOMPARE(kindOf(files.write("1600000000,21.5,nan,1,3\n")), FileKind::Log);
  }

  void statesAreMatchedByNameOrNumberAndNeverByPlace() {
    const auto read = [](std::string_view text) {
      const test::Files files;
      return readStates(files.write(text), std::vector<std::string>{"tank", "inflow"});
    };
    const std::vector<double> state{1, 2};
    QCOMPARE(read("Inflow [l/s],note,Tank (m)\n2,x,1\n"), state);
    QCOMPARE(read("s1,s0\n2,1\n"), state);
    QCOMPARE(read("obs\n[1 2]\n"), state);
    VERIFY_REFUSED(read("feed,depth\n2,1\n"), "None is named \"tank\"");
    VERIFY_REFUSED(read("tank (m),tank (ft),inflow\n1,3,2\n"), "2 of its columns");
    VERIFY_REFUSED(read("tank,inflow\n1,2\n1,\n"), "no value on line 3");
    VERIFY_REFUSED(read("tank,inflow\n1,2\n1\n"), "Line 3");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::TableTest)
#include "table_test.moc"
