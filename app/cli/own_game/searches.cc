#include "search/games.h"
#include "search/players/search_entrant.h"

namespace starhop {

template Entrant<OwnGame> search_entrant(std::string, std::shared_ptr<const QuantisedNetwork>, const SearchSettings&,
                                         const Limits&);
template Entrant<OwnGame> policy_entrant(std::string, std::shared_ptr<const BatchEvaluator>, const SearchSettings&,
                                         const Limits&);

}  // namespace starhop
