#include "train/selfplay/accuracy.h"

#include <nlohmann/json.hpp>

namespace starhop {

void to_json(nlohmann::json& json, const Accuracy& accuracy) {
  json = {
      {"moves", accuracy.moves}, {"critical", accuracy.critical}, {"mistakes", accuracy.mistakes}, {"share", nullptr}};
  if (accuracy.moves > 0)
    json["share"] = static_cast<double>(accuracy.moves - accuracy.mistakes) / static_cast<double>(accuracy.moves);
}

void from_json(const nlohmann::json& json, Accuracy& accuracy) {
  accuracy = {json.at("moves"), json.at("critical"), json.at("mistakes")};
}

}  // namespace starhop
