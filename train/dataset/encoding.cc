#include "train/dataset/encoding.h"

#include <absl/strings/str_replace.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include "core/support/text.h"
#include "core/xiangqi/move_text.h"

namespace starhop {
namespace {

struct Guess {
  std::string encoding;
  int confidence = 0;
};

bool is_ascii(char byte) { return (byte & 0x80) == 0; }

bool is_utf8(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int32_t>(bytes.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

std::string to_utf8(std::string_view bytes, const std::string& encoding) {
  return icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), encoding.c_str())
      .toUTF8String<std::string>();
}

// The likeliest comes first.
std::vector<Guess> guesses_at(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int32_t>(bytes.size()), &status);
  int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  std::vector<Guess> guesses;
  for (const UCharsetMatch* match : std::span(matches, matches == nullptr ? 0 : count))
    guesses.push_back({ucsdet_getName(match, &status), ucsdet_getConfidence(match, &status)});
  return guesses;
}

bool is_chinese(const Guess& guess) { return guess.encoding == "GB18030" || guess.encoding == "Big5"; }
bool is_unicode(const Guess& guess) { return guess.encoding.starts_with("UTF-"); }

// One common character, met by chance, gives a confidence of up to 71. ICU is also sure of single-byte encodings from
// the ASCII alone, and of EUC-KR in some GB18030, so those are not taken on its word.
bool is_first_certain(std::span<const Guess> guesses) {
  constexpr int kLeastConfidence = 75;
  constexpr int kLeastLead = 10;
  if (guesses.empty()) return false;
  const Guess& first = guesses[0];
  if (first.confidence < kLeastConfidence) return false;
  const auto is_rival = [&](const Guess& other) {
    return is_chinese(other) && other.confidence > first.confidence - kLeastLead;
  };
  const bool is_japanese = first.encoding == "Shift_JIS" || first.encoding == "EUC-JP";
  return is_unicode(first) ||
         ((is_chinese(first) || is_japanese) && std::ranges::none_of(guesses.subspan(1), is_rival));
}

// Or a result, which DhtmlXQ gives in Chinese over moves in digits.
bool has_chinese_move(std::string_view text) {
  for (const std::string_view result : {"]红胜[", "]黑胜[", "]和棋[", "]紅勝[", "]黑勝["})
    if (text.contains(result)) return true;
  const std::string plain = absl::StrReplaceAll(text, {{"．", " "}, {"、", " "}, {"\u3000", " "}});
  return std::ranges::any_of(split(plain, " \t\r\n."), [](std::string_view word) {
    return !is_ascii(word[0]) && xiangqi::looks_like_move(word);
  });
}

// As in José or Müller. Chinese text has such bytes at the start of a word.
bool has_only_accents(std::string_view bytes) {
  return std::ranges::adjacent_find(bytes, [](unsigned char before, char byte) {
           return !is_ascii(byte) && std::isalpha(before) == 0;
         }) == bytes.end();
}

std::string recognise(std::string_view bytes) {
  const std::vector<Guess> guesses = guesses_at(bytes);
  if (is_first_certain(guesses)) return guesses[0].encoding;
  for (const Guess& guess : guesses)
    if ((is_chinese(guess) || is_unicode(guess)) && has_chinese_move(to_utf8(bytes, guess.encoding)))
      return guess.encoding;
  if (is_utf8(bytes)) return "UTF-8";
  if (!guesses.empty() && guesses[0].encoding == "ISO-8859-1" && has_only_accents(bytes)) return guesses[0].encoding;
  throw InputError(
      "it is not UTF-8, and its encoding is in doubt; name it with --encoding, such as GB18030, Big5 or windows-1252");
}

}  // namespace

// ICU puts one of these two in their place.
bool DecodedText::is_garbled(std::string_view piece) const {
  return was_converted && (piece.contains("\ufffd") || piece.contains('\x1a'));
}

DecodedText decode_text(std::string_view bytes, std::string encoding) {
  // ASCII in UTF-16 is valid UTF-8 but for its zeros.
  if (!bytes.contains('\0') && is_utf8(bytes)) return {std::string(bytes), "UTF-8"};
  if (encoding.empty()) encoding = recognise(bytes);
  return {to_utf8(bytes, encoding), encoding, true};
}

std::string encode_text(std::string_view utf8, const std::string& encoding) {
  const auto text = icu::UnicodeString::fromUTF8(utf8);
  std::string bytes(text.extract(0, text.length(), nullptr, 0, encoding.c_str()), '\0');
  text.extract(0, text.length(), bytes.data(), bytes.size(), encoding.c_str());
  if (to_utf8(bytes, encoding) != utf8) throw InputError("{} cannot hold all of its text; GB18030 can", encoding);
  return bytes;
}

void check_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (U_FAILURE(status)) throw InputError("{} is not an encoding such as UTF-8, GB18030 or Big5", quote(name));
}

}  // namespace starhop
