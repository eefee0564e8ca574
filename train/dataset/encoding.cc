#include "train/dataset/encoding.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include "core/support/text.h"

namespace starhop {

DecodedText decode_text(std::string_view bytes, std::string encoding) {
  if (encoding.empty()) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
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
