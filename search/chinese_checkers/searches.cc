#include "search/chinese_checkers/traits.h"
#include "search/players/search_entrant.h"

namespace starhop {

template Entrant<ChineseCheckers> search_entrant(std::string, std::shared_ptr<const QuantisedNetwork>,
                                                 const SearchSettings&, const Limits&);
template Entrant<ChineseCheckers> policy_entrant(std::string, std::shared_ptr<const BatchEvaluator>,
                                                 const SearchSettings&, const Limits&);

}  // namespace starhop
