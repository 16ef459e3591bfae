#include "core/export/export.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/text.hpp"
#include "core/batch/collect.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/export/exported_policy.hpp"
#include "core/export/table_export.hpp"
#include "core/log/log_task.hpp"
#include "core/run/load_policies.hpp"
#include "core/store/staged_file.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largeBytes = 50'000'000;

ExportedPolicy policyOf(const fs::path& result, const Task& task, const Results& results,
                        const ArmChoice& choice) {
  if (results.experiment().algorithm == Algorithm::Ofvi) {
    throw InputError(
        "An OFVI policy cannot be exported: it simulates its options at every decision.");
  }
  const LearnedPolicy policy = loadPolicy(result, task, results, choice);
  return {.forest = std::dynamic_pointer_cast<const ForestQ>(policy.q),
          .network = std::dynamic_pointer_cast<const NetworkQ>(policy.q),
          .persistence = results.arms()[policy.arm].persistence,
          .iteration = policy.iteration,
          .gamma = results.experiment().baseGamma(),
          .stateNames = task.stateNames};
}

std::string warningFor(const ExportedPolicy& policy, std::size_t bytes,
                       const Experiment& experiment) {
  const int last = experiment.finalIteration(policy.persistence);
  std::string warning =
      bytes < largeBytes
          ? ""
          : fmt::format(
                "The file will take about {}. Fewer trees or larger leaves make a smaller policy. ",
                sizeText(bytes));
  if (policy.iteration < last) {
    warning += fmt::format("The policy is unfinished: it is from iteration {} of {}.",
                           policy.iteration, last);
  }
  return std::string(trimmed(warning));
}

void writeOfResults(ExportKind kind, const Results& results, const Task& task, std::ostream& out,
                    const RunControl& control) {
  const Experiment& experiment = results.experiment();
  switch (kind) {
    case ExportKind::CurvesCsv:
      return writeCurvesCsv(results, out);
    case ExportKind::TableCsv:
      return writeTableCsv(results, task, out);
    case ExportKind::Markdown:
      return writeMarkdown(resultTable(results, summarize(results), task), out);
    case ExportKind::Latex:
      return writeLatex(resultTable(results, summarize(results), task), out);
    case ExportKind::StudyCsv:
      return writeStudyCsv(results, exactValuesOf(task, experiment, control), out);
    case ExportKind::BatchCsv:
      // Numbers keep a task's named actions in its own order, where words would be sorted.
      return writeBatchCsv(*batchOf(task, experiment, 0, control),
                           !task.onlyReplays && !task.actions.numeric(), out, control);
    default:
      out << toToml(experiment);
  }
}

}  // namespace

const ExportFormat& findExportFormat(const fs::path& path, std::string_view what) {
  const std::string suffix = lowerCase(path.extension().string());
  std::vector<std::string> known;
  for (const ExportFormat& format : exportFormats) {
    if ((format.suffix == suffix || (format.kind == ExportKind::Header && suffix == ".h")) &&
        (what.empty() || format.what == what)) {
      return format;
    }
    known.push_back(fmt::format("{} as {}", format.what, format.suffix));
  }
  throw InputError(fmt::format("Cannot export {} to \"{}\". The exports are {}.",
                               what.empty() ? "anything" : what, path.string(),
                               fmt::join(known, ", ")));
}

Export::Export(const fs::path& result, std::span<const Task> tasks, ExportKind kind,
               const ArmChoice& choice) {
  const Results results = readResult(result, tasks).results;
  const Task task = taskOf(tasks, results.experiment());
  if (kind != ExportKind::Onnx && kind != ExportKind::Header) {
    write_ = [=](const fs::path&, std::ostream& out, const RunControl& control) {
      writeOfResults(kind, results, task, out, control);
    };
    return;
  }
  const ExportedPolicy policy = policyOf(result, task, results, choice);
  const bool onnx = kind == ExportKind::Onnx;
  warning_ = warningFor(policy, onnx ? estimateOnnxBytes(policy) : estimateHeaderBytes(policy),
                        results.experiment());
  write_ = [=](const fs::path& path, std::ostream& out, const RunControl&) {
    onnx ? writeOnnx(policy, out) : writeHeader(policy, path.stem().string(), out);
  };
}

void Export::write(const fs::path& path, IfExists ifExists, const RunControl& control) const {
  StagedFile file(path);
  std::ofstream out(file.path(), std::ios::binary);
  write_(path, out, control);
  out.close();
  if (!out) {
    throw std::runtime_error(fmt::format("Cannot write \"{}\". {}.", path.string(),
                                         std::generic_category().message(errno)));
  }
  control.poll();
  file.publish(ifExists);
}

}  // namespace pfqi
