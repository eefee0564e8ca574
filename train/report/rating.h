#pragma once

namespace starhop {

struct Rating {
  double elo = 0;     // above the anchor
  double margin = 0;  // half of the 95% interval
};

}  // namespace starhop
