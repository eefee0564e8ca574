#include "train/learner/run_folder.h"

#include <ranges>

#include "core/support/log.h"
#include "train/report/run_history.h"

namespace starhop {
namespace {

constexpr std::string_view kCheckpointFormat = "starhop-checkpoint";
constexpr int kCheckpointVersion = 2;
constexpr uint64_t kLargestCheckpoint = 4096 * kMebibyte;
constexpr std::string_view kExtension = ".safetensors";
constexpr std::string_view kCheckpoints = "checkpoints";

Settings settings_of(TrainConfig config) { return config.options().fixed_settings(); }

// Those of the entries of `folder` that are named prefix, number, extension.
std::map<int64_t, Path> numbered(const Path& folder, std::string_view prefix, std::string_view extension) {
  std::map<int64_t, Path> entries;
  for (const Path& path : list_files(folder, extension)) {
    const std::string name = path.filename();
    if (!name.starts_with(prefix)) continue;
    if (const auto number =
            to_number<int64_t>(name.substr(prefix.size(), name.size() - prefix.size() - extension.size())))
      entries[*number] = path;
  }
  return entries;
}

int64_t next_number(const std::map<int64_t, Path>& entries) {
  return entries.empty() ? 1 : entries.rbegin()->first + 1;
}

}  // namespace

RunFolder::RunFolder(Path path, const TrainConfig& config) : path_(std::move(path)) {
  require_usable(path_, config);  // before the lock puts a file in a folder that is not ours
  lock_.emplace(path_);
  require_usable(path_, config);
  if (!exists(path_ / kConfigFile)) save_config(config);
  for (const Path& folder : {path_, path_ / kCheckpoints, path_ / kNetworks}) {
    create_directories(folder);
    AtomicFile::remove_leftovers(folder);
  }
}

TrainConfig RunFolder::stored_config(const Path& run) {
  TrainConfig stored;
  Options options = stored.options();
  options.read(run / kConfigFile);
  // An earlier version had fewer keys, and one set of features.
  if (!options.given("network.features")) options.set("network.features", {"plain"});
  stored.fit_to_game(options);
  return stored;
}

void RunFolder::require_usable(const Path& path, const TrainConfig& config) {
  if (is_unused(path)) return;
  if (!exists(path / kConfigFile)) throw InputError("{}: it is neither empty nor a run; choose another folder", path);
  require_same(path, settings_of(stored_config(path)), settings_of(config));
}

Path RunFolder::default_path(const TrainConfig& config) {
  const auto runs = numbered("runs", "run-", "");
  for (const auto& [number, run] : std::views::reverse(runs)) {
    if (!exists(run / kConfigFile) || settings_of(stored_config(run)) != settings_of(config)) continue;
    if (exists(run / RunHistory::kResultsFile)) break;
    return run;
  }
  return fmt::format("runs/run-{:03}", next_number(runs));
}

bool RunFolder::has_checkpoint(const Path& path) { return !numbered(path / kCheckpoints, "", kExtension).empty(); }

void RunFolder::save_config(TrainConfig config) const {
  write_file(path_ / kConfigFile, "# Starhop " STARHOP_VERSION "\n" + config.options().to_yaml());
}

void RunFolder::save_checkpoint(TensorFile& checkpoint) {
  const auto earlier = numbered(path_ / kCheckpoints, "", kExtension);
  const Path path = path_ / kCheckpoints / fmt::format("{:06}{}", next_number(earlier), kExtension);
  checkpoint.set_format(kCheckpointFormat, kCheckpointVersion);
  checkpoint.save(path);
  for (const auto& [number, old] : earlier)
    if (old != last_good_checkpoint_) remove(old);
  last_good_checkpoint_ = path;
}

TensorFile RunFolder::read_checkpoint(const Path& path) {
  TensorFile file = TensorFile::load(path, kLargestCheckpoint);
  in_context(path.string(), [&] { file.require_format(kCheckpointFormat, kCheckpointVersion); });
  return file;
}

Path RunFolder::load_checkpoint(const std::function<void(const TensorFile&)>& restore) {
  const auto checkpoints = numbered(path_ / kCheckpoints, "", kExtension);
  std::vector<std::string> faults;
  for (const auto& [number, path] : std::views::reverse(checkpoints)) {
    try {
      const TensorFile file = read_checkpoint(path);
      in_context(path.string(), [&] { restore(file); });
    } catch (const NewerFormat&) {
      throw;  // it is not damaged, and falling back would end in deleting it
    } catch (const InputError& error) {
      faults.emplace_back(error.what());
      continue;
    }
    if (!faults.empty()) write_log("{}; falling back to {}\n", fmt::join(faults, "; "), path);
    last_good_checkpoint_ = path;
    return path;
  }
  if (!faults.empty())
    throw InputError("{}; no checkpoint is left, but --init can start a new run from this one",
                     fmt::join(faults, "; "));
  if (!is_unused(path_ / kNetworks))
    throw InputError("{}: it has networks but no checkpoint; --init can start a new run from them", path_);
  return {};
}

}  // namespace starhop
