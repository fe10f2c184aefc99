name: Bundles

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, windows-2025, macos-26]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: >
          sudo apt-get update && sudo apt-get install -y libglib2.0-0 libgl1 libegl1 libxkbcommon0 libfontconfig1
          libdbus-1-3 libgomp1 fonts-dejavu-core libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0
          libxkbcommon-x11-0
      - if: runner.os == 'macOS'
        run: brew install libomp
      - name: Build and self-test
        run: python packaging/build.py
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          choco install innosetup --no-progress
          iscc packaging\installer.iss
      - if: runner.os == 'Linux'
        run: tar -C dist -czf dist/ReproDesk-linux.tar.gz ReproDesk
      - if: runner.os == 'macOS'
        run: tar -C dist -czf dist/ReproDesk-macos.tar.gz ReproDesk.app -C ReproDesk THIRD-PARTY-LICENCES.txt
      - uses: actions/upload-artifact@v7
        with:
          name: ReproDesk-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*-setup.exe
