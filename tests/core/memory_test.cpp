#include "core/base/memory.hpp"

#include <limits>
#include <map>

#include <QTest>

#include "core/base/error_text.hpp"
#include "tests/support/files.hpp"
#include "tests/support/input_errors.hpp"

namespace pfqi {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// With these files, by their paths under the mount.
std::size_t limitOf(std::string_view memberships, const std::map<std::string, std::string>& tree) {
  const test::Files files;
  for (const auto& [name, text] : tree) {
    std::filesystem::create_directories(
        std::filesystem::path(files.path("mount/" + name)).parent_path());
    files.write(text + '\n', "mount/" + name);
  }
  return cgroupMemoryLimit(files.write(memberships, "cgroup"), files.path("mount"));
}

}  // namespace

class MemoryTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theTightestGroupAboveAProcessLimitsIt() {
    QCOMPARE(limitOf("0::/slurm/job_7/step_0\n", {{"slurm/memory.max", "9000"},
                                                  {"slurm/job_7/memory.max", "4000"},
                                                  {"slurm/job_7/step_0/memory.max", "max"},
                                                  {"slurm/job_8/memory.max", "10"}}),
             4000U);
    QCOMPARE(limitOf("0::/a/b:c\n", {{"a/memory.max", "9000"}, {"a/b:c/memory.max", "70"}}), 70U);
  }

  void aContainerIsLimitedAtItsRoot() {
    QCOMPARE(limitOf("0::/\n", {{"memory.max", "5000"}}), 5000U);
    // Version 1 shows the host's path, which the container does not have.
    QCOMPARE(limitOf("4:memory:/docker/abc\n", {{"memory/memory.limit_in_bytes", "6000"}}), 6000U);
  }

  void versionOneHasATreeForMemory() {
    QCOMPARE(limitOf("5:cpu,cpuacct:/other\n4:memory:/slurm/job_7\n1:name=systemd:/other\n0::/\n",
                     {{"memory/memory.limit_in_bytes", "9223372036854771712"},
                      {"memory/slurm/job_7/memory.limit_in_bytes", "8000000000"},
                      {"memory/other/memory.limit_in_bytes", "10"}}),
             8'000'000'000U);
  }

  void whatCannotBeReadIsNoLimit() {
    QCOMPARE(limitOf("0::/user\n", {{"user/memory.max", "max"}}), unlimited);
    QCOMPARE(limitOf("nonsense", {{"memory.max", "10"}}), unlimited);
    const test::Files files;
    QCOMPARE(cgroupMemoryLimit(files.path("none"), files.path("none")), unlimited);
  }

  void lackOfMemoryIsSaidInWords() {
    VERIFY_REFUSED(requireMemory(unlimited, "This job"), "This job needs about");
    QVERIFY(errorText(std::bad_alloc()).starts_with("There is not enough memory."));
    QCOMPARE(errorText(std::runtime_error("Its own text.")), "Its own text.");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::MemoryTest)
#include "memory_test.moc"
