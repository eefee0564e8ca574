#pragma once

#include <string>

namespace starhop {

struct DecodedText {
  std::string utf8;
  std::string encoding;
};

// With no `encoding` ICU recognises it.
DecodedText decode_text(std::string_view bytes, std::string encoding);

// Throws InputError unless it is the name of an encoding.
void check_encoding(const std::string& name);

}  // namespace starhop
