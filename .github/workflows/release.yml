# Pushing a tag such as v1.2.3 publishes it. docs/releasing.md has the steps, and tools/release.py the logic.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

concurrency: release

jobs:
  # This job runs other people's packages, so it may change nothing.
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 24
          package-manager-cache: false
      - run: make release
      - run: make lint quick test-wheel
      - uses: actions/upload-artifact@v7
        with:
          name: release
          if-no-files-found: error
          path: |
            dist/module.json
            dist/module.zip
            dist/notes.md
            dist/*.whl
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: >-
          gh release create "$GITHUB_REF_NAME" module.json module.zip ./*.whl
          --verify-tag --title "Piton $GITHUB_REF_NAME" --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  site:
    needs: publish
    if: vars.PUBLISH_SITE == 'true'
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
