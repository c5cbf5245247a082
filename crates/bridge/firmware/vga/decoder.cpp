#include "decoder.h"

#include <string.h>

namespace arcade {
namespace {

enum Code : uint8_t {
  kReset,
  kShow,
  kClip,
  kFill,
  kStamp,
  kGrid,
  kText,
  kSeek,
  kStore = 0x40,
  kRepeat = 0x80
};

constexpr size_t kShortestRepeat = 3;
constexpr size_t kTextHeader = 8;
constexpr size_t kNever = SIZE_MAX;

int readSigned(const uint8_t* bytes) { return static_cast<int16_t>(readWord(bytes)); }

Area readArea(const uint8_t* bytes) {
  return Area::sized(readSigned(bytes), readSigned(bytes + 2), readSigned(bytes + 4),
                     readSigned(bytes + 6));
}

}  // namespace

void Decoder::start(const Surface& surface) {
  canvas_.start(surface);
  cursor_ = length_ = 0;
}

Decoder::Outcome Decoder::take(uint8_t byte) {
  command_[length_++] = byte;
  const size_t length = wanted();
  if (length_ < length && length <= kLongestCommand) return Outcome::kWaiting;
  length_ = 0;
  if (length > kLongestCommand || !run(length)) return Outcome::kMalformed;
  return command_[0] == kShow ? Outcome::kShow : Outcome::kWaiting;
}

// The command's length, as far as the bytes so far tell.
size_t Decoder::wanted() const {
  static const uint8_t kLengths[] = {1, 1, 9, 10, 7, 7, kTextHeader, 3};
  const uint8_t code = command_[0];
  if (code >= kRepeat) return 2;
  if (code >= kStore) return 2 + code - kStore;
  if (code == kText && length_ >= kTextHeader) return kTextHeader + command_[kTextHeader - 1];
  return code < sizeof kLengths ? kLengths[code] : kNever;
}

bool Decoder::run(size_t length) {
  const uint8_t code = command_[0];
  const uint8_t* body = command_ + 1;
  switch (code) {
    case kReset:
      start(canvas_.surface());
      return true;
    case kShow:
      return true;
    case kClip:
      canvas_.clip(readArea(body));
      return true;
    case kFill:
      canvas_.fill(readArea(body), body[8]);
      return true;
    case kStamp:
      return canvas_.stamp(readWord(body), readSigned(body + 2), readSigned(body + 4));
    case kGrid:
      return canvas_.grid(readWord(body), readSigned(body + 2), readSigned(body + 4));
    case kText:
      canvas_.text(readSigned(body), readSigned(body + 2), body[4], body[5], body + 7, body[6]);
      return true;
    case kSeek:
      cursor_ = readWord(body);
      return true;
    default:
      return code >= kRepeat ? repeat(body[0] + 1, code - kRepeat + kShortestRepeat)
                             : store(body, length - 1);
  }
}

bool Decoder::store(const uint8_t* bytes, size_t length) {
  if (!canvas_.holds(cursor_, length)) return false;
  memcpy(canvas_.surface().cache + cursor_, bytes, length);
  cursor_ += length;
  return true;
}

bool Decoder::repeat(size_t distance, size_t length) {
  if (distance > cursor_ || !canvas_.holds(cursor_, length)) return false;
  uint8_t* cache = canvas_.surface().cache;
  // A byte at a time, since the copy may overlap itself.
  for (const size_t end = cursor_ + length; cursor_ < end; cursor_++)
    cache[cursor_] = cache[cursor_ - distance];
  return true;
}

}  // namespace arcade
