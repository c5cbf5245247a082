// Little-endian numbers.
#pragma once

#include <stddef.h>
#include <stdint.h>

namespace arcade {

inline uint16_t readWord(const uint8_t* bytes) {
  return static_cast<uint16_t>(bytes[0] | bytes[1] << 8);
}

inline uint8_t* putWord(uint8_t* bytes, uint32_t word) {
  bytes[0] = static_cast<uint8_t>(word);
  bytes[1] = static_cast<uint8_t>(word >> 8);
  return bytes + 2;
}

inline uint8_t* putLong(uint8_t* bytes, uint32_t number) {
  return putWord(putWord(bytes, number), number >> 16);
}

}  // namespace arcade
