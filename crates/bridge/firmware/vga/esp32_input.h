// Reads the chosen controller through the ESP32's pins, I2C bus or radio.
#pragma once

#include "settings.h"

namespace arcade {

// Call this once, before anything large is allocated: Bluetooth takes its memory or gives it up.
void startInput(const Settings& settings);
// The buttons that are down. It never waits for more than a few milliseconds.
uint8_t readInput(const Settings& settings, uint32_t nowMs);

}  // namespace arcade
