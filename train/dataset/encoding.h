#pragma once

#include <string>

namespace starhop {

struct DecodedText {
  std::string utf8;
  std::string encoding;
  bool was_converted = false;

  // Whether this piece of the text shows bytes that mean nothing in the encoding.
  bool is_garbled(std::string_view piece) const;
};

// Valid UTF-8 is read as that, and anything else as `encoding`. With none, ICU recognises it, and InputError is thrown
// if it is in doubt.
DecodedText decode_text(std::string_view bytes, std::string encoding);

// Throws InputError if the encoding lacks one of the characters.
std::string encode_text(std::string_view utf8, const std::string& encoding);

// Throws InputError unless it is the name of an encoding.
void check_encoding(const std::string& name);

}  // namespace starhop
