#include "core/support/line_reader.h"

#include "core/support/text.h"

namespace starhop {

LineReader::LineReader(Path path) : path_(std::move(path)), file_(path_, std::ios::binary) {
  if (!file_) throw InputError("{}: {}", path_, std::generic_category().message(errno));
  if (is_directory(path_)) throw InputError("{}: it is a folder, not a file", path_);
}

std::optional<std::string_view> LineReader::next() {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  while (!file_.eof()) {
    ++number_;
    file_.getline(buffer_.get(), kLongestLine);
    if (file_.bad()) throw InputError("{}: it cannot be read", place());
    if (file_.fail() && !file_.eof())
      throw InputError("{}: a line must be under {} MiB", place(), kLongestLine / kMebibyte);
    std::string_view line(buffer_.get(), file_.gcount() - (file_.eof() ? 0 : 1));
    if (line.contains('\0')) throw InputError("{}: this is not UTF-8 text; save it as UTF-8", place());
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());
    if (line = trim(line); line.contains('\r'))
      throw InputError("{}: its lines end in CR alone; save it with LF or CRLF", place());
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

}  // namespace starhop
