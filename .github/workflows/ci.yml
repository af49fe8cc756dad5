name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      # The runner has Chrome, whose software driver Dawn reaches through the Vulkan loader.
      - run: sudo apt-get update && sudo apt-get install -y libvulkan1
      - run: bash .ci/run
