#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "app/web/library.h"
#include "train/config/job_config.h"
#include "train/dataset/dataset.h"

namespace starhop {

// Everything that the page can ask, apart from how the questions arrive. Any thread may ask.
class Site {
 public:
  using Json = nlohmann::json;

  // `job` says what the page opens with. `library` is a dataset to browse, or empty.
  Site(JobConfig job, std::span<const std::string> more_players, const Path& library);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  // Throws InputError, or a JSON error if the request lacks something.
  Json answer(std::string_view question, const Json& request) const;

 private:
  struct OfGame {
    Json description;
    std::function<Json(std::string_view, const Json&)> answer;
  };

  Json setup() const;
  const Library& library() const;

  JobConfig job_;
  std::vector<PlayerSpec> players_;
  std::optional<Library> library_;
  std::map<std::string_view, OfGame> games_;
};

}  // namespace starhop
