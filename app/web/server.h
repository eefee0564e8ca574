#pragma once

#include "app/web/site.h"

namespace starhop {

// Serves the page until the process ends. With no port it takes the usual one, or any if that is in use; 0 is any.
// Calls on_listening() with the page's address.
void serve(const Site& site, const std::string& host, std::optional<int> port,
           const std::function<void(const std::string&)>& on_listening);

}  // namespace starhop
