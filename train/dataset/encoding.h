#pragma once

#include <string>

namespace starhop {

struct DecodedText {
  std::string utf8;
  std::string encoding;
};

// With no `encoding` it is recognised, as UTF-8, UTF-16, GB18030 or Big5.
DecodedText decode_text(std::string_view bytes, std::string encoding);

// Throws InputError unless it is the name of an encoding.
void check_encoding(const std::string& name);

}  // namespace starhop
