name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo xtask web --ship --no-serve
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: web/dist

  archives:
    needs: site
    strategy:
      matrix:
        # The oldest Ubuntu on offer, so that the program runs with an older glibc too.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: web/dist
      - run: cargo xtask package --web web/dist
      - uses: actions/upload-artifact@v7
        with:
          name: archives-${{ matrix.os }}
          path: target/package

  publish:
    if: github.ref_type == 'tag'
    needs: archives
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: archives-*
          path: downloaded
      # Each system packs the same site, so one copy of each name is kept.
      - run: mkdir archives && find downloaded -type f -exec cp {} archives/ \;
      - run: gh release create "$GITHUB_REF_NAME" archives/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
