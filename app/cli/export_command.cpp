#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/follow_job.hpp"
#include "app/cli/own_simulator.hpp"
#include "app/cli/report_json.hpp"
#include "core/base/json_text.hpp"
#include "core/base/standard_streams.hpp"
#include "core/export/export.hpp"
#include "core/shrink/shrink_report.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const SmallController& small) {
  return {{"leaves", small.tree->leaves()},
          {"flash_bytes", flashBytes(*small.tree, small.known.ranges().size())},
          {"return", estimateJson(small.earned)},
          {"loss", small.loss},
          {"share_unknown", small.shareUnknown}};
}

Json jsonOf(const ExportRequest& request, const StoredResult& stored, const Export& written) {
  Json json{{"file", request.out}, {"bytes", std::filesystem::file_size(request.out)}};
  if (!written.policy()) {
    return json;
  }
  const ExportedChoice& policy = *written.policy();
  const std::optional<Advice> advice = summarize(stored.results).advice;
  json.update({{"k", stored.problem.arms[policy.choice.arm].persistence},
               {"run_at", policy.choice.runAt},
               {"verdict", advice ? Json(nameOf(advice->verdict)) : Json()},
               {"judge", policy.earned ? Json(nameOf(policy.judge)) : Json()},
               {"return", estimateJson(policy.earned)},
               {"text", policy.description}});
  if (const auto& shrinking = policy.shrinking) {
    json.update(jsonOf(shrinking->sizes[policy.size]));
    json["teacher_return"] = estimateJson(shrinking->teacher);
    json["uniform_return"] = estimateJson(shrinking->uniform);
    for (const SmallController& small : shrinking->sizes) {
      json["sizes"].push_back(jsonOf(small));
    }
  }
  return json;
}

void requireFlagsSuit(const ExportRequest& request, const ExportFormat& format) {
  const ChoiceFlags& flags = request.choice;
  if ((flags.persistence || flags.armName || flags.runAt) && !format.isPolicy()) {
    throw InputError(
        "--k, --arm and --run-at choose a policy, for .h, .st, .onnx or .hpp. The other exports "
        "hold every k.");
  }
  if (request.leaves && !format.isSmall()) {
    throw InputError("--leaves sets the size of a small controller, for .h or .st.");
  }
}

}  // namespace

void exportCommand(const ExportRequest& request) {
  const std::filesystem::path out = request.out;
  const ExportFormat& format = findExportFormat(out, request.what);
  requireFlagsSuit(request, format);
  StoredResult stored = readResult(request.result, builtInTasks());
  std::vector<std::string> inputs = stored.problem.experiment.files();
  inputs.push_back(request.result);
  requireOutput(request.out, request.ifExists, inputs);
  if (format.isPolicy()) {
    stored.problem = withSimulatorIfAsked(stored.problem, request.simulator, request.result);
  }
  std::optional<Export> prepared;
  try {
    followJob(format.isSmall() ? "Shrinking" : "Exporting", [&](JobControl& control) {
      prepared.emplace(request.result, stored, format,
                       PolicyRequest{requestOf(stored.problem, request.choice), request.leaves},
                       control);
    });
  } catch (const AdvisedAgainst& refusal) {
    throw InputError(
        fmt::format("{} To export it all the same, add --k {} --run-at {}.", refusal.what(),
                    stored.problem.arms[refusal.best().arm].persistence, refusal.best().runAt));
  } catch (const NoTreeSuffices& refusal) {
    throw InputError(
        fmt::format("{} To export it all the same, add --leaves {}. A .hpp or .onnx file holds the "
                    "whole policy.",
                    refusal.what(), refusal.leaves()));
  }
  const Export& ready = prepared.value();
  if (!ready.warning().empty()) {
    tell(fmt::format("Note: {}\n", ready.warning()));
  }
  ready.write(request.out, request.ifExists, {});
  if (request.format == ReportFormat::Json) {
    fmt::print("{}\n", jsonText(jsonOf(request, stored, ready)));
  } else if (ready.policy()) {
    tell(ready.policy()->description + '\n');
  }
}

}  // namespace pfqi::cli
