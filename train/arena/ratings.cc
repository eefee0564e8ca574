#include "train/arena/ratings.h"

#include <Eigen/Cholesky>
#include <map>
#include <numbers>
#include <numeric>
#include <set>

#include "train/selfplay/tally.h"

namespace starhop {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kEloPerLogit = 400 / std::numbers::ln10;

// Student's t for a 95% interval. Beyond the table, the Cornish-Fisher series is good to 0.3%.
double t_quantile(int freedom) {
  constexpr std::array kFirst = {12.706, 4.303, 3.182};
  if (freedom <= std::ssize(kFirst)) return kFirst[std::max(freedom, 1) - 1];
  const double z = kZ95;
  const double z2 = z * z;
  const double n = freedom;
  return z * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
              (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

class Model {
 public:
  Model(std::span<const Encounter> games, int player_count, std::span<const std::vector<int>> lineups, int anchor)
      : games_(games),
        seats_(static_cast<int>(lineups[0].size())),
        anchor_(anchor),
        wins_(VectorXd::Zero(player_count)),
        logits_(wins_) {
    // Between them, a player's tables get one virtual draw.
    const size_t players_at_table = std::set(lineups[0].begin(), lineups[0].end()).size();
    const double draws = player_count / static_cast<double>(lineups.size() * players_at_table);
    for (const auto& lineup : lineups) {
      Lineup players{};
      std::copy_n(lineup.begin(), std::min(seats_, kMaxSeats), players.begin());
      tables_[players] += draws;
      for (const int player : lineup) wins_[player] += draws / seats_;
    }
    least_spread_ = 2 * information();
    for (const Encounter& game : games) {
      Lineup players = game.players;
      std::ranges::stable_sort(players.begin(), players.begin() + seats_);
      ++tables_[players];
      for (int seat = 0; seat < seats_; ++seat) wins_[game.players[seat]] += game.share_of(seat);
    }
  }

  // Newton's method, with steps kept short so that it cannot overshoot.
  void fit() {
    constexpr int kMostSteps = 200;
    for (int i = 0; i < kMostSteps; ++i) {
      VectorXd slope = wins_;
      for (const auto& [players, games] : tables_) {
        const auto chances = chances_at(players);
        for (int seat = 0; seat < seats_; ++seat) slope[players[seat]] -= games * chances[seat];
      }
      const VectorXd step = inverse_information() * slope;
      const double longest = step.cwiseAbs().maxCoeff();
      logits_ += step / std::max(longest, 1.0);
      if (longest < 1e-9) return;
    }
  }

  double logit(int player) const { return logits_[player]; }

  // Half of each 95% interval, by the sandwich estimator with games clustered by `field`.
  VectorXd margins(int32_t Encounter::* field) const {
    std::vector<const Encounter*> order;
    order.reserve(games_.size());
    for (const Encounter& game : games_) order.push_back(&game);
    if (!std::ranges::is_sorted(order, {}, field)) std::ranges::sort(order, {}, field);

    MatrixXd spread = MatrixXd::Zero(wins_.size(), wins_.size());
    double cluster_size = 0;
    double largest_cluster = 0;
    VectorXd clusters = VectorXd::Zero(wins_.size());
    VectorXd surprise = clusters;
    VectorXd present = clusters;
    for (size_t i = 0; i < order.size(); ++i) {
      const Encounter& game = *order[i];
      const auto chances = chances_at(game.players);
      for (int seat = 0; seat < seats_; ++seat) {
        surprise[game.players[seat]] += game.share_of(seat) - chances[seat];
        present[game.players[seat]] = 1;
      }
      ++cluster_size;
      if (i + 1 < order.size() && order[i + 1]->*field == game.*field) continue;
      spread.noalias() += surprise * surprise.transpose();
      clusters += present;
      largest_cluster = std::max(largest_cluster, std::exchange(cluster_size, 0));
      surprise.setZero();
      present.setZero();
    }

    // Clusters that all agree, or one that outweighs the rest, show no spread. One that might have differed stands in.
    spread += std::pow(std::max(largest_cluster / seats_, 1.0), 2) * least_spread_;

    const MatrixXd inverse = inverse_information();
    VectorXd margins = (inverse * spread * inverse).diagonal();
    for (int player = 0; player < margins.size(); ++player) {
      const double count = std::max(std::min(clusters[player], clusters[anchor_]), 2.0);
      margins[player] = t_quantile(static_cast<int>(count) - 1) * std::sqrt(margins[player] * count / (count - 1));
    }
    return margins;
  }

 private:
  using Lineup = decltype(Encounter::players);

  std::array<double, kMaxSeats> chances_at(const Lineup& players) const {
    std::array<double, kMaxSeats> chances{};
    for (int seat = 0; seat < seats_; ++seat) chances[seat] = std::exp(logits_[players[seat]]);
    const double total = std::reduce(chances.begin(), chances.end());
    for (double& chance : chances) chance /= total;
    return chances;
  }

  MatrixXd information() const {
    MatrixXd information = MatrixXd::Zero(wins_.size(), wins_.size());
    for (const auto& [players, games] : tables_) {
      const auto chances = chances_at(players);
      for (int i = 0; i < seats_; ++i)
        for (int j = 0; j < seats_; ++j)
          information(players[i], players[j]) += games * chances[i] * ((i == j) - chances[j]);
    }
    return information;
  }

  // With the anchor held at 0.
  MatrixXd inverse_information() const {
    MatrixXd free = information();
    free.row(anchor_).setZero();
    free.col(anchor_).setZero();
    free(anchor_, anchor_) = 1;
    MatrixXd inverse = free.ldlt().solve(MatrixXd::Identity(free.rows(), free.cols()));
    inverse(anchor_, anchor_) = 0;
    return inverse;
  }

  std::span<const Encounter> games_;
  int seats_;
  int anchor_;
  std::map<Lineup, double> tables_;  // the games of each lineup
  VectorXd wins_;
  VectorXd logits_;
  MatrixXd least_spread_;
};

}  // namespace

std::vector<Rating> fit_ratings(std::span<const Encounter> games, const Schedule& schedule, int anchor) {
  return fit_ratings(games, schedule.players(), schedule.lineups(), anchor);
}

std::vector<Rating> fit_ratings(std::span<const Encounter> games, int players,
                                std::span<const std::vector<int>> lineups, int anchor) {
  Model model(games, players, lineups, anchor);
  model.fit();
  // Where openings come round again, either clustering alone can be too hopeful.
  const VectorXd margins = model.margins(&Encounter::set).cwiseMax(model.margins(&Encounter::opening));
  std::vector<Rating> ratings(players);
  for (int player = 0; player < players; ++player)
    ratings[player] = {kEloPerLogit * model.logit(player), kEloPerLogit * margins[player]};
  return ratings;
}

}  // namespace starhop
