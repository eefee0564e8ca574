#pragma once

#include "search/network/network.h"
#include "search/network/tensor_file.h"
#include "train/config/train_config.h"

namespace starhop {

// A run's folder, held against other processes while this lives.
class RunFolder {
 public:
  static constexpr std::string_view kConfigFile = "config.yaml";
  static constexpr std::string_view kNetworks = "networks";

  RunFolder(Path path, const TrainConfig& config);

  // Throws InputError if the folder holds anything but a run with these settings. So does the constructor.
  static void require_usable(const Path& path, const TrainConfig& config);

  // Under runs/: the latest run with these settings if it is unfinished, or else a new name.
  static Path default_path(const TrainConfig& config);

  static TrainConfig stored_config(const Path& run);
  static bool has_checkpoint(const Path& path);

  const Path& path() const { return path_; }
  static TensorFile read_checkpoint(const Path& path);
  void save_config(TrainConfig config) const;

  // Keeps the checkpoint before it too, to fall back on.
  void save_checkpoint(TensorFile& checkpoint);
  // Calls restore() on checkpoints, newest first, until it throws no InputError. Returns that one, if any.
  Path load_checkpoint(const std::function<void(const TensorFile&)>& restore);

 private:
  Path path_;
  std::optional<FolderLock> lock_;
  Path last_good_checkpoint_;
};

}  // namespace starhop
