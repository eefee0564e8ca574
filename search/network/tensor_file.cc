#include "search/network/tensor_file.h"

#include <xxhash.h>

#include <bit>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/support/json_depth.h"
#include "core/support/text.h"

namespace starhop {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr size_t kLengthBytes = sizeof(uint64_t);
constexpr uint64_t kLongestHeader = kMebibyte;
constexpr const char* kMetadata = "__metadata__";
constexpr const char* kChecksum = "checksum";

}  // namespace

TensorFile TensorFile::header_of(const Path& path) try {
  std::ifstream file(path, std::ios::binary);
  uint64_t header_bytes = 0;
  file.read(reinterpret_cast<char*>(&header_bytes), kLengthBytes);
  if (header_bytes > kLongestHeader) return {};
  std::string header(header_bytes, ' ');
  file.read(header.data(), std::ssize(header));
  TensorFile result;
  nlohmann::json::parse(shallow_json(header)).at(kMetadata).get_to(result.metadata);
  return result;
} catch (const std::exception&) {
  return {};
}

TensorFile TensorFile::load(const Path& path, uint64_t most_bytes) {
  TensorFile file;
  const auto contents = std::make_shared<const std::string>(read_file(path, most_bytes));
  file.copies_.push_back(contents);
  in_context(path.string(), [&] {
    try {
      file.parse(*contents);
    } catch (const nlohmann::json::exception&) {
      throw InputError("its header is damaged, or it is not a safetensors file");
    }
  });
  return file;
}

void TensorFile::parse(std::string_view contents) {
  uint64_t header_bytes = UINT64_MAX;
  if (contents.size() >= kLengthBytes) std::memcpy(&header_bytes, contents.data(), kLengthBytes);
  if (header_bytes > kLongestHeader || kLengthBytes + header_bytes > contents.size())
    throw InputError("cut short, or not a safetensors file");
  const auto header = nlohmann::json::parse(shallow_json(contents.substr(kLengthBytes, header_bytes)));
  const std::string_view data = contents.substr(kLengthBytes + header_bytes);
  for (const auto& [name, entry] : header.items()) {
    if (name == kMetadata) {
      entry.get_to(metadata);
      continue;
    }
    const auto [begin, end] = entry.at("data_offsets").get<std::array<uint64_t, 2>>();
    if (begin > end || end > data.size()) throw InputError("cut short: tensor {} runs past the end", quote(name));
    tensors_[name] = {entry.at("dtype").get<std::string>(), entry.at("shape").get<Shape>(),
                      data.substr(begin, end - begin)};
  }
  if (metadata.contains(kChecksum) && note(kChecksum) != checksum_text())
    throw InputError("damaged: its contents do not match its checksum");
}

void TensorFile::save(const Path& path) const {
  nlohmann::json header = {{kMetadata, metadata}};
  header[kMetadata][kChecksum] = checksum_text();
  uint64_t offset = 0;
  for (const auto& [name, tensor] : tensors_) {
    header[name] = {
        {"dtype", tensor.type}, {"shape", tensor.shape}, {"data_offsets", {offset, offset + tensor.bytes.size()}}};
    offset += tensor.bytes.size();
  }
  std::string text = header.dump();
  text.append(-text.size() % kLengthBytes, ' ');
  const auto length = std::bit_cast<std::array<char, kLengthBytes>>(uint64_t{text.size()});

  AtomicFile file(path);
  file.write({length.data(), length.size()});
  file.write(text);
  for (const auto& [name, tensor] : tensors_) file.write(tensor.bytes);
  file.commit();
}

void TensorFile::add_copy(const std::string& name, const Tensor& tensor) {
  const auto copy = std::make_shared<const std::string>(tensor.bytes);
  copies_.push_back(copy);
  tensors_[name] = {tensor.type, tensor.shape, *copy};
}

void TensorFile::add_from(const TensorFile& other, std::string_view old_prefix, std::string_view new_prefix) {
  copies_.insert(copies_.end(), other.copies_.begin(), other.copies_.end());
  for (const auto& [name, tensor] : other.tensors_)
    if (name.starts_with(old_prefix)) tensors_[std::string(new_prefix) + name.substr(old_prefix.size())] = tensor;
}

const std::string& TensorFile::note(const std::string& key) const {
  const auto found = metadata.find(key);
  if (found == metadata.end()) throw InputError("its metadata has no {}", quote(key));
  return found->second;
}

std::string TensorFile::note_or(const std::string& key, std::string_view usual) const {
  return metadata.contains(key) ? note(key) : std::string(usual);
}

void TensorFile::require_format(std::string_view format, int version) const {
  if (note("format") != format) throw InputError("its format is {}, not {}", quote(note("format")), format);
  const int found = in_context("version", [&] { return parse_number(note("version"), 1, INT32_MAX); });
  if (found > version) throw NewerFormat(found, version);
}

void TensorFile::set_format(std::string_view format, int version) {
  metadata["format"] = format;
  metadata["version"] = std::to_string(version);
}

const TensorFile::Tensor& TensorFile::tensor(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) throw InputError("it has no tensor {}", quote(name));
  return found->second;
}

std::string_view TensorFile::find(const std::string& name, std::string_view type, size_t item_bytes,
                                  const Shape& shape) const {
  const Tensor& found = tensor(name);
  size_t bytes = item_bytes;
  for (const int64_t extent : shape) bytes *= extent;
  if (found.type != type || found.shape != shape || found.bytes.size() != bytes) {
    throw InputError("tensor {} is {} {} in {} bytes, but should be {} {}", quote(name), quote(found.type), found.shape,
                     found.bytes.size(), type, shape);
  }
  return found.bytes;
}

uint64_t TensorFile::checksum() const {
  uint64_t sum = 0;
  for (const auto& [name, tensor] : tensors_) sum = XXH3_64bits_withSeed(tensor.bytes.data(), tensor.bytes.size(), sum);
  return sum;
}

std::string TensorFile::checksum_text() const { return fmt::format("xxh3:{:016x}", checksum()); }

}  // namespace starhop
