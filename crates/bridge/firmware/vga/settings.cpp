#include "settings.h"

#include <string.h>

namespace arcade {
namespace {

constexpr uint64_t pins(int first, int last) {
  return (uint64_t{2} << last) - (uint64_t{1} << first);
}

// Of an ESP32's pins, 1 and 3 are the serial line, 6 to 11 hold the flash, and 34 to 39 only read.
constexpr uint64_t kOutputs = pins(0, 0) | pins(2, 2) | pins(4, 5) | pins(12, 19) | pins(21, 23) |
                              pins(25, 27) | pins(32, 33);
constexpr uint64_t kInputs = kOutputs | pins(34, 39);
constexpr uint64_t kAnalogue =
    pins(0, 0) | pins(2, 2) | pins(4, 4) | pins(12, 15) | pins(25, 27) | pins(32, 39);

}  // namespace

void Settings::read(const uint8_t* body, size_t length) {
  for (size_t at = 0; at < kSettingCount && at < length / 2; at++)
    values_[at] = readWord(body + 2 * at);
}

const char* Settings::problem() const {
  if (values_[kWidth] != 320 && values_[kWidth] != 240) return "the width must be 320 or 240";
  if (controller() > Controller::kWiimote) return "this firmware does not know that controller";
  uint64_t taken = 0;
  const auto claim = [&](int first, int last, uint64_t able) -> bool {
    for (int setting = first; setting <= last; setting++) {
      const int pin = values_[setting];
      if (pin >= 64 || !((able & ~taken) >> pin & 1)) return false;
      taken |= pins(pin, pin);
    }
    return true;
  };
  if (!claim(kRedLow, kVSync, kOutputs)) return "a video pin is used twice or cannot be an output";
  const bool isWired = controller() == Controller::kNunchuk || controller() == Controller::kClassic;
  if (isWired && !claim(kSda, kScl, kOutputs))
    return "an I2C pin is used twice or cannot be an output";
  if (controller() == Controller::kShield &&
      !(claim(kShieldA, kShieldF, kInputs) && claim(kShieldX, kShieldY, kAnalogue))) {
    return "a pin of the shield is used twice or cannot be read";
  }
  return nullptr;
}

bool Settings::operator==(const Settings& other) const {
  return memcmp(values_, other.values_, sizeof values_) == 0;
}

}  // namespace arcade
