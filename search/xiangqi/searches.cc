#include "search/players/search_entrant.h"
#include "search/xiangqi/traits.h"

namespace starhop {

template Entrant<Xiangqi> search_entrant(std::string, std::shared_ptr<const QuantisedNetwork>, const SearchSettings&,
                                         const Limits&);
template Entrant<Xiangqi> policy_entrant(std::string, std::shared_ptr<const BatchEvaluator>, const SearchSettings&,
                                         const Limits&);

}  // namespace starhop
