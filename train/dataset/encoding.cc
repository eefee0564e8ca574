#include "train/dataset/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "core/support/text.h"

namespace starhop {
namespace {

// Chinese in a short file passes for Japanese or Korean too, so the detector is not offered those.
icu::LocalUCharsetDetectorPointer make_detector() {
  constexpr std::array<std::string_view, 5> kLikely = {"UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "Big5"};
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  const icu::LocalUEnumerationPointer names(ucsdet_getAllDetectableCharsets(detector.getAlias(), &status));
  while (const char* name = uenum_next(names.getAlias(), nullptr, &status))
    ucsdet_setDetectableCharset(detector.getAlias(), name, std::ranges::count(kLikely, name) > 0, &status);
  return detector;
}

}  // namespace

DecodedText decode_text(std::string_view bytes, std::string encoding) {
  if (encoding.empty()) {
    thread_local const auto detector = make_detector();
    UErrorCode status = U_ZERO_ERROR;
    ucsdet_setText(detector.getAlias(), bytes.data(), static_cast<int32_t>(bytes.size()), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match == nullptr) throw InputError("its encoding cannot be recognised; name it with --encoding");
    encoding = ucsdet_getName(match, &status);
  }
  return {icu::UnicodeString(bytes.data(), static_cast<int32_t>(bytes.size()), encoding.c_str())
              .toUTF8String<std::string>(),
          encoding};
}

void check_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(name.c_str(), &status));
  if (U_FAILURE(status)) throw InputError("{} is not an encoding such as UTF-8, GB18030 or Big5", quote(name));
}

}  // namespace starhop
