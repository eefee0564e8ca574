#include "train/arena/sprt.h"

#include <Eigen/Core>
#include <numbers>

namespace starhop {
namespace {

using Eigen::ArrayXd;

// Gives a share that has not been seen a little weight, so that a hypothesis may still use it.
constexpr double kEmptyCount = 0.001;

// The distribution likeliest for these frequencies among those under which `terms` has mean 0. It has the form
// frequency / (1 + x * term), and the mean falls as x rises.
ArrayXd likeliest_with_zero_mean(const ArrayXd& frequencies, const ArrayXd& terms) {
  constexpr int kHalvings = 50;
  double low = -1 / terms.maxCoeff();
  double high = -1 / terms.minCoeff();
  for (int i = 0; i < kHalvings; ++i) {
    const double x = (low + high) / 2;
    ((frequencies * terms / (1 + x * terms)).sum() > 0 ? low : high) = x;
  }
  return frequencies / (1 + (low + high) / 2 * terms);
}

// The same, among those whose mean is `t` standard deviations above a half. That is not linear in the distribution, so
// it is made so at the last answer until that settles.
ArrayXd likeliest_with_t_value(const ArrayXd& frequencies, const ArrayXd& shares, double t) {
  constexpr int kPasses = 10;
  ArrayXd chances = ArrayXd::Constant(shares.size(), 1 / static_cast<double>(shares.size()));
  for (int i = 0; i < kPasses; ++i) {
    const ArrayXd squares = (shares - (chances * shares).sum()).square();
    const double deviation = std::sqrt((chances * squares).sum());
    chances = likeliest_with_zero_mean(frequencies, shares - 0.5 - t * (deviation + squares / deviation) / 2);
  }
  return chances;
}

}  // namespace

Sprt::Sprt(const SprtSettings& settings, const Schedule& schedule)
    : settings_(settings),
      expected_shares_{schedule.expected_share(settings.elo0), schedule.expected_share(settings.elo1)} {
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) counts_[share] = 0;
}

void Sprt::add(double share, double times) {
  constexpr double kGrain = 1 << 20;  // sums of fractions that differ only by rounding are one share
  counts_[std::round(share * kGrain) / kGrain] += times;
}

double Sprt::log_likelihood_ratio() const {
  ArrayXd shares(counts_.size());
  ArrayXd counts(counts_.size());
  for (int i = 0; const auto& [share, count] : counts_) {
    shares[i] = share;
    counts[i++] = std::max(count, kEmptyCount);
  }
  const ArrayXd frequencies = counts / counts.sum();
  const auto likeliest = [&](int hypothesis) {
    if (settings_.model == EloModel::kLogistic)
      return likeliest_with_zero_mean(frequencies, shares - expected_shares_[hypothesis]);
    // Normalised Elo is 800 / ln 10 times the t-value of one game, and a pair's is greater by the square root of 2.
    const double elo = hypothesis == 0 ? settings_.elo0 : settings_.elo1;
    return likeliest_with_t_value(frequencies, shares, elo * std::numbers::ln10 / 800 * std::numbers::sqrt2);
  };
  return (counts * (likeliest(1) / likeliest(0)).log()).sum();
}

double Sprt::lower_bound() const { return std::log(settings_.beta / (1 - settings_.alpha)); }

double Sprt::upper_bound() const { return std::log((1 - settings_.beta) / settings_.alpha); }

Sprt::Decision Sprt::decision() const {
  const double ratio = log_likelihood_ratio();
  if (ratio >= upper_bound()) return Decision::kH1;
  return ratio <= lower_bound() ? Decision::kH0 : Decision::kUndecided;
}

}  // namespace starhop
