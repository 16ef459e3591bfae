#include "app/cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/experiment/settings.hpp"
#include "core/shrink/shrink.hpp"

namespace pfqi::cli {
namespace {

constexpr int flagColumnWidth = 34;
constexpr int helpColumnWidth = 64;
constexpr int maxThreads = 1024;

std::string rangeText(const Setting::Integer& kind) {
  return fmt::format("{}..{}", kind.min, kind.max);
}

std::string rangeText(const Setting::Real& kind) {
  return fmt::format("[{},{})", kind.min, kind.below);
}

std::string rangeText(const Setting::IntegerSet& /*kind*/) {
  return "N,N,...";
}

std::string rangeText(const Setting::Text& kind) {
  return std::string(kind.form);
}

std::string rangeText(const Setting::Choice& kind) {
  return fmt::to_string(fmt::join(kind.names, "|"));
}

enum class Flags { All, ForFiles, ForProgram };

void addSettingFlags(CLI::App& command, std::vector<SettingFlag>& flags, Flags which) {
  for (const Setting& setting : settings()) {
    if ((which == Flags::ForFiles && !setting.concernsFiles()) ||
        (which == Flags::ForProgram && setting.scope != Setting::Scope::Program)) {
      continue;
    }
    const std::string key(setting.key);
    CLI::Option* option = command.add_option_function<std::string>(
        "--" + key,
        [&flags, key](const std::string& value) {
          flags.push_back({key, value});
        },
        wrapText(setting.help, helpColumnWidth));
    if (key == "derive") {
      option->join(';');
    }
    option->type_name(std::visit([](const auto& kind) { return rangeText(kind); }, setting.kind));
    if (!setting.group.empty()) {
      option->group(std::string(setting.group));
    }
  }
}

void addTrust(CLI::App& command, bool& trusted) {
  command.add_flag("--trust", trusted, "Run the simulator that the file names.")
      ->group("Your simulator");
}

void addSimulator(CLI::App& command, SimulatorFlags& flags) {
  addTrust(command, flags.trusted);
  addSettingFlags(command, flags.program, Flags::ForProgram);
}

void addForce(CLI::App& command, IfExists& ifExists) {
  command.add_flag_callback(
      "--force", [&ifExists] { ifExists = IfExists::Replace; }, "Replace that file if it exists.");
}

void addResult(CLI::App& command, std::string& result) {
  command.add_option("result", result, "Finished or not.")->type_name("FILE.pfqi")->required();
}

void addChoice(CLI::App& command, ChoiceFlags& choice) {
  CLI::Option* k =
      command.add_option("--k", choice.persistence, "The policy; by default, the advised one.");
  k->type_name("K");
  command.add_option("--arm", choice.armName, "The policy, by its name in the report.")
      ->type_name("NAME")
      ->excludes(k);
  command
      .add_option("--run-at", choice.runAt,
                  wrapText("The steps for which each action is held; by default the advised k', or "
                           "with --k or --arm that policy's own k.",
                           helpColumnWidth))
      ->type_name("K")
      ->check(CLI::Range(1, 1'000'000).description(""));
}

void addThreads(CLI::App& command, int& threads) {
  command
      .add_option("--threads", threads, "By default, every core. The numbers do not depend on it.")
      ->type_name(fmt::format("1..{}", maxThreads))
      ->check(CLI::Range(1, maxThreads).description(""));
}

void addEnvs(CLI::App& app) {
  app.add_subcommand("envs", "List the built-in tasks")->callback(envsCommand);
}

void addRun(CLI::App& app) {
  const auto request = std::make_shared<RunRequest>();
  CLI::App& run =
      *app.add_subcommand("run", "Train at each persistence k, and advise a control rate");
  run.add_option("experiment", request->experimentFile, "Settings, with the flags' names as keys.")
      ->type_name("FILE.toml");
  run.add_option("--env", request->task, "The task; `pfqi envs` lists them.")->type_name("NAME");
  run.add_option("--data", request->logFiles,
                 wrapText("Your own log: a file, several files or a folder. With --env, that task "
                          "scores the policies.",
                          helpColumnWidth))
      ->type_name("FILE");
  run.add_option("--prices", request->priceFiles,
                 "One-minute bars to trade, in place of synthetic ones.")
      ->type_name("FILE");
  run.add_option("--preset", request->preset,
                 wrapText("The values to start from: quick (the default) answers soon, and paper "
                          "has the published settings and takes far longer.",
                          helpColumnWidth))
      ->type_name("quick|paper");
  run.add_option("--out", request->training.resultPath, "The result file to write.")
      ->type_name("FILE.pfqi")
      ->required();
  addForce(run, request->training.ifExists);
  addThreads(run, request->training.threads);
  run.add_option("--shard", request->shard,
                 "Train only every N-th run, from run I on. I starts at 0.")
      ->type_name("I/N");
  addSettingFlags(run, request->settings, Flags::All);
  addTrust(run, request->trusted);
  run.footer(R"(Flags override the experiment file, which overrides the task's preset.
Ctrl-C stops the training and keeps every finished checkpoint.

Examples:
  pfqi run --env cartpole --out cartpole.pfqi
  pfqi run --env pendulum --preset paper --k 1,2,4 --runs 5 --out pendulum.pfqi
  pfqi run --data log.csv --gamma 0.95 --step-seconds 0.1 --out log.pfqi
  pfqi run --gym CartPole-v1 --out gym.pfqi
  pfqi run --env trading --prices january.csv february.csv --out trading.pfqi
  pfqi run experiment.toml --seed 2 --out second.pfqi)");
  run.callback([request] { runCommand(*request); });
}

void addResume(CLI::App& app) {
  const auto request = std::make_shared<ResumeRequest>();
  CLI::App& resume = *app.add_subcommand("resume", "Finish a result, or add runs or k to it");
  addResult(resume, request->result);
  const auto addAddition = [&](const std::string& key, const char* form, const char* help) {
    resume
        .add_option_function<std::string>(
            "--" + key,
            [request, key](const std::string& value) {
              request->settings.push_back({key, value});
            },
            help)
        ->type_name(form);
  };
  addAddition("runs", "N", "The number of runs to end with.");
  addAddition("k", "N,N,...", "Persistences to add.");
  addAddition("judge", "auto|simulator|twin|index", "Who makes the advice from now on.");
  addThreads(resume, request->threads);
  addSimulator(resume, request->simulator);
  resume.footer(R"(The numbers are those of a run that was never interrupted.

Examples:
  pfqi resume cartpole.pfqi
  pfqi resume cartpole.pfqi --runs 10 --k 3,6)");
  resume.callback([request] { resumeCommand(*request); });
}

void addMerge(CLI::App& app) {
  const auto request = std::make_shared<MergeRequest>();
  CLI::App& merge = *app.add_subcommand("merge", "Join the shards of an experiment");
  merge.add_option("shard", request->shards, "All of them, in any order.")
      ->type_name("FILE.pfqi")
      ->required();
  merge.add_option("--out", request->out, "The result file to write.")
      ->type_name("FILE.pfqi")
      ->required();
  addForce(merge, request->ifExists);
  merge.footer(R"(Example:
  pfqi run --env cartpole --shard 0/2 --out 0.pfqi
  pfqi run --env cartpole --shard 1/2 --out 1.pfqi
  pfqi merge 0.pfqi 1.pfqi --out cartpole.pfqi)");
  merge.callback([request] { mergeCommand(*request); });
}

void addInspect(CLI::App& app) {
  const auto request = std::make_shared<InspectRequest>();
  CLI::App& inspect =
      *app.add_subcommand("inspect", "Print what is understood of your files or simulator");
  inspect.add_option("file", request->files, "The files or the folder of a log, or price files.")
      ->type_name("FILE");
  inspect.add_flag("--prices", request->prices, "The files are one-minute bars.");
  inspect.add_flag_callback(
      "--json", [request] { request->format = ReportFormat::Json; }, "Print JSON.");
  addSettingFlags(inspect, request->settings, Flags::ForFiles);
  inspect.footer(R"(Examples:
  pfqi inspect log.csv --columns "valve=action,cost=ignore"
  pfqi inspect plant/ --columns valve=action --reward '-abs(next(level) - target)'
  pfqi inspect --gym my_plant.py:Plant
  pfqi inspect --prices january.csv february.csv --time-zone Europe/Athens)");
  inspect.callback([request] { inspectCommand(*request); });
}

void addPredict(CLI::App& app) {
  const auto request = std::make_shared<PredictRequest>();
  CLI::App& predict =
      *app.add_subcommand("predict", "Print a policy's action and Q values for some states");
  addResult(predict, request->result);
  addChoice(predict, request->choice);
  predict.add_option("--states", request->states, "A state a row, under a header.")
      ->type_name("FILE.csv")
      ->required();
  predict.footer(R"(Example:
  pfqi predict cartpole.pfqi --k 4 --states states.csv > actions.csv)");
  predict.callback([request] { predictCommand(*request); });
}

void addExport(CLI::App& app) {
  const auto request = std::make_shared<ExportRequest>();
  CLI::App& command = *app.add_subcommand(
      "export", "Write a policy, the curves, the table, the batch or the experiment");
  addResult(command, request->result);
  command.add_option("--out", request->out, "Its suffix chooses the format.")
      ->type_name("FILE")
      ->required();
  addForce(command, request->ifExists);
  addChoice(command, request->choice);
  command
      .add_option("--leaves", request->leaves,
                  wrapText("The most rules in a .h or .st controller; by default, the fewest that "
                           "give up under 2% of the policy's lead.",
                           helpColumnWidth))
      ->type_name(fmt::format("2..{}", mostLeaves))
      ->check(CLI::Range(2, mostLeaves).description(""));
  command.add_flag_callback(
      "--json", [request] { request->format = ReportFormat::Json; },
      "Print its size and its judged return, as JSON.");
  command.add_option("--what", request->what, "What a .csv file gets; by default, the curves.")
      ->type_name("curves|table|study|batch");
  addSimulator(command, request->simulator);
  command.footer(
      R"(The policy goes, shrunk to a few rules, to .h (C99) or .st (Structured Text), or whole to .hpp or
.onnx. The table goes to .md or .tex, and the experiment to .toml.

Examples:
  pfqi export cartpole.pfqi --out balance.h --json
  pfqi export cartpole.pfqi --out policy.hpp
  pfqi export cartpole.pfqi --k 8 --run-at 1 --out policy.onnx
  pfqi export cartpole.pfqi --what batch --out batch.csv)");
  command.callback([request] { exportCommand(*request); });
}

void addReport(CLI::App& app) {
  CLI::App& report = *app.add_subcommand("report", "Print a result's table and advice");
  const CLI::Option* file =
      report.add_option("result", "Finished or not.")->type_name("FILE.pfqi")->required();
  const CLI::Option* json =
      report.add_flag("--json")->description("Print JSON in place of the table.");
  report.footer(R"(Examples:
  pfqi report cartpole.pfqi
  pfqi report cartpole.pfqi --json | jq .recommendation)");
  report.callback([file, json] {
    reportCommand(file->as<std::string>(),
                  json->as<bool>() ? ReportFormat::Json : ReportFormat::Text);
  });
}

}  // namespace

void runCommandLine(int argc, char** argv) {
  CLI::App app("Finds how often a controller should act, by Persistent Fitted Q-Iteration.",
               "pfqi");
  app.get_formatter()->column_width(flagColumnWidth);
  app.set_version_flag("--version", "pfqi " PFQI_VERSION);
  app.require_subcommand(0, 1);
  addEnvs(app);
  addRun(app);
  addResume(app);
  addMerge(app);
  addReport(app);
  addInspect(app);
  addPredict(app);
  addExport(app);
  app.footer(R"(Examples:
  pfqi run --env cartpole --out cartpole.pfqi
  pfqi report cartpole.pfqi --json
  pfqi run --help

The exit status is 0 for success, 2 for bad input or usage, and 1 for any other failure.)");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);  // Prints the help or the version.
    return;
  } catch (const CLI::ParseError& error) {
    const auto commands = app.get_subcommands();
    throw InputError(fmt::format("{}. See `pfqi {}--help`.", error.what(),
                                 commands.empty() ? "" : commands.front()->get_name() + ' '));
  }
  if (app.get_subcommands().empty()) {
    throw InputError(
        "Give a command: envs, run, resume, merge, report, inspect, predict or export. See `pfqi "
        "--help`.");
  }
}

}  // namespace pfqi::cli
