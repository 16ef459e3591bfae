#include "core/export/export.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/staged_file.hpp"
#include "core/base/text.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/export/exported_policy.hpp"
#include "core/export/table_export.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"
#include "core/run/policy_archive.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largeBytes = 50'000'000;

ExportedPolicy policyOf(const fs::path& path, const Problem& problem, Choice choice,
                        const RunControl& control) {
  const LearnedPolicy policy = PolicyArchive(path, problem).require(choice.arm, control);
  return {.forest = std::dynamic_pointer_cast<const ForestQ>(policy.q),
          .network = std::dynamic_pointer_cast<const NetworkQ>(policy.q),
          .learnedAt = problem.arms[choice.arm].persistence,
          .persistence = choice.runAt,
          .iteration = policy.iteration,
          .gamma = problem.experiment.timing.baseGamma(),
          .stateNames = problem.spaces.stateNames,
          .stepSeconds = problem.spaces.stepSeconds,
          .derived = problem.experiment.log.derive};
}

void requireExportable(const StoredResult& result, const Summary& summary,
                       const ChoiceRequest& request) {
  if (result.problem.model) {
    throw InputError(
        "An OFVI policy cannot be exported: it simulates its options at every decision.");
  }
  if (!request.arm && summary.advice && !summary.advice->favoursChoice()) {
    const AdviceText text = adviceText(result.problem, result.results, summary);
    throw AdvisedAgainst(fmt::format("No policy is advised. {} {}", text.headline, text.evidence),
                         summary.advice->choice);
  }
}

std::string describe(const Problem& problem, const Summary& summary, Choice choice) {
  const std::string what = fmt::format("This is {}.", choiceText(problem, choice));
  const std::optional<Advice>& advice = summary.advice;
  if (advice && advice->verdict == Verdict::Unproven) {
    return what + " It is unproven: try it only under supervision.";
  }
  if (advice && advice->choice == choice) {
    return advice->verdict == Verdict::Unchecked
               ? what + " It is unchecked: B_k chose it from the batch alone."
               : fmt::format("{} It earns {} in the {}, and the verdict is {}.", what,
                             estimateText(advice->earned.value()), nameOf(advice->judge),
                             nameOf(advice->verdict));
  }
  const std::map<int, Estimate>& played = summary.arms[choice.arm].returnsAt;
  return fmt::format(
      "{} It is not the advised choice{}.", what,
      played.contains(choice.runAt)
          ? fmt::format(", and earns about {}{}", estimateText({played.at(choice.runAt).mean}),
                        problem.measuresInTwin() ? " in the twin" : "")
          : "");
}

std::string warningFor(const ExportedPolicy& policy, std::size_t bytes, int last) {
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

void writeOfResults(ExportKind kind, const fs::path& path, const StoredResult& result,
                    std::ostream& out, const RunControl& control) {
  const Problem& problem = result.problem;
  switch (kind) {
    case ExportKind::CurvesCsv:
      return writeCurvesCsv(result.results, out);
    case ExportKind::TableCsv:
      return writeTableCsv(problem, summarize(result.results), out);
    case ExportKind::Markdown:
      return writeMarkdown(resultTable(problem, summarize(result.results)), out);
    case ExportKind::Latex:
      return writeLatex(resultTable(problem, summarize(result.results)), out);
    case ExportKind::StudyCsv:
      return writeStudyCsv(result.results, exactValuesOf(problem, control), out);
    case ExportKind::BatchCsv:
      // Numbers keep a task's named actions in its own order, where words would be sorted.
      return writeBatchCsv(
          *problem.firstBatch(readFingerprints(path), control),
          problem.experiment.task != logTaskName && !problem.spaces.actions.numeric(), out,
          control);
    default:
      out << toToml(problem.experiment);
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

Export::Export(const fs::path& path, const StoredResult& result, ExportKind kind,
               const ChoiceRequest& request, const RunControl& control)
    : inputs_(result.problem.experiment.files()) {
  inputs_.push_back(path);
  if (kind != ExportKind::Onnx && kind != ExportKind::Header) {
    write_ = [=](const fs::path&, std::ostream& out, const RunControl& own) {
      writeOfResults(kind, path, result, out, own);
    };
    return;
  }
  const Summary summary = summarize(result.results);
  requireExportable(result, summary, request);
  const Choice choice = choiceOf(result.results, request);
  ExportedPolicy policy = policyOf(path, result.problem, choice, control);
  const bool onnx = kind == ExportKind::Onnx;
  description_ = policy.standing = describe(result.problem, summary, choice);
  warning_ = warningFor(policy, onnx ? estimateOnnxBytes(policy) : estimateHeaderBytes(policy),
                        result.problem.arms[choice.arm].finalIteration);
  write_ = [=](const fs::path& file, std::ostream& out, const RunControl&) {
    onnx ? writeOnnx(policy, out) : writeHeader(policy, file.stem().string(), out);
  };
}

void Export::write(const fs::path& path, IfExists ifExists, const RunControl& control) const {
  requireNoneOf(path, inputs_);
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
