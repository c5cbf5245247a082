name: VGA firmware

on:
  push:
    branches: [main]
    paths: [crates/bridge/firmware/vga/**, .github/workflows/firmware.yml]
  pull_request:
    paths: [crates/bridge/firmware/vga/**, .github/workflows/firmware.yml]
  workflow_dispatch:

permissions:
  contents: read

env:
  # ESP32Lib 0.4.0 is reported not to build on this core, and 0.3.4 to build.
  CORE: 2.0.17
  ESP32LIB: 0.3.4
  WIIMOTE: b79cf659f8b7bdd6e9a14030b4e58fe29dc73950

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/checkout@v5
        with:
          repository: takeru/Wiimote
          ref: ${{ env.WIIMOTE }}
          path: wiimote
      - name: Install arduino-cli
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release download v1.1.1 --repo arduino/arduino-cli --pattern '*_Linux_64bit.tar.gz' --output - |
            sudo tar -xz -C /usr/local/bin arduino-cli
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install the core and the libraries
        env:
          ARDUINO_BOARD_MANAGER_ADDITIONAL_URLS: https://espressif.github.io/arduino-esp32/package_esp32_index.json
        run: |
          pip install esptool==4.8.1
          arduino-cli update
          arduino-cli core install "esp32:esp32@$CORE"
          arduino-cli lib install "bitluni ESP32Lib@$ESP32LIB"
          cp -r wiimote/src ~/Arduino/libraries/Wiimote
      - name: Compile an image for each baud rate
        run: |
          mkdir images
          for baud in 921600 460800; do
            arduino-cli compile --fqbn esp32:esp32:esp32 --output-dir "build/$baud" \
              --build-property "compiler.cpp.extra_flags=-DARCADE_BAUD=$baud" crates/bridge/firmware/vga
            python -m esptool --chip esp32 merge_bin --output "images/arcade-vga-$baud.bin" \
              0x1000 "build/$baud/vga.ino.bootloader.bin" \
              0x8000 "build/$baud/vga.ino.partitions.bin" \
              0xe000 ~/.arduino15/packages/esp32/hardware/esp32/"$CORE"/tools/partitions/boot_app0.bin \
              0x10000 "build/$baud/vga.ino.bin"
          done
      - uses: actions/upload-artifact@v7
        with:
          name: vga-firmware
          path: images
          if-no-files-found: error

  publish:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: vga-firmware
      - name: Put the images on the vga-firmware release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          notes="Built from $GITHUB_SHA. Back up the board first: see docs/boards/vga.md.
          The images contain bitluni's ESP32Lib (CC BY-SA 4.0), takeru's Wiimote library and the Arduino core for the ESP32 (LGPL-2.1)."
          gh release view vga-firmware || gh release create vga-firmware --prerelease --target "$GITHUB_SHA" --title "VGA board firmware" --notes "$notes"
          gh release upload vga-firmware ./*.bin --clobber
          gh release edit vga-firmware --notes "$notes"
