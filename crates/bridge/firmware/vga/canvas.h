// Clipped drawing of the cache's art. Pieces, grids and glyphs are as in docs/screen-stream.md.
#pragma once

#include "bytes.h"

namespace arcade {

constexpr size_t kSmallestCache = 8 << 10;
constexpr size_t kLargestCache = 64 << 10;

// What a board lends its decoder. The rows are separate because an ESP32 has few large blocks.
struct Surface {
  uint8_t* const* rows;
  int width;
  int height;
  uint8_t* cache;
  size_t cacheBytes;
};

// `right` and `bottom` are just outside it.
struct Area {
  int left, top, right, bottom;

  static Area sized(int x, int y, int width, int height) { return {x, y, x + width, y + height}; }
  Area within(const Area& other) const;
  bool isEmpty() const { return right <= left || bottom <= top; }
};

class Canvas {
 public:
  // Starts black and unclipped, with a cache of zeros.
  void start(const Surface& surface);
  const Surface& surface() const { return surface_; }

  void clip(const Area& area);
  void fill(const Area& area, uint8_t color);
  void text(int x, int y, int scale, uint8_t color, const uint8_t* glyphs, size_t count);
  // These two return false if the art is malformed or not all inside the cache.
  bool stamp(size_t address, int x, int y);
  bool grid(size_t address, int x, int y);

  bool holds(size_t address, size_t length) const {
    return address + length <= surface_.cacheBytes;
  }

 private:
  Surface surface_ = {};
  Area clip_ = {};
};

}  // namespace arcade
