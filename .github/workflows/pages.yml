# First set Settings > Pages > Source to "GitHub Actions". With another host, delete this file.
name: Publish

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    # A branch filter would have to know the default branch's name.
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    # One at a time, so that a slow build never replaces a newer one.
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/configure-pages@v6
        id: pages
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install nox, and fonts for CVs
        run: |
          python -m pip install nox
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji fonts-liberation fonts-crosextra-carlito fonts-crosextra-caladea
      - run: nox -s docs
        env:
          # Not base_url, which starts with http:// until "Enforce HTTPS" is ticked.
          SCHOLARFOLIO_BASE_URL: https://${{ steps.pages.outputs.host }}${{ steps.pages.outputs.base_path }}/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
          include-hidden-files: true # for .well-known
      - uses: actions/deploy-pages@v5
        id: deploy
