# Checks every change, and publishes the default branch to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Pages

on: [push, pull_request, workflow_dispatch]

env:
  # Where puzzlepress comes from: fill in one of these two. The first is quicker. It is the address
  # of a built archive for Linux on x86_64, or its path in this repository.
  PUZZLEPRESS_ARCHIVE: ""
  # With its git address, it is compiled once.
  PUZZLEPRESS_GIT: ""
  # The version is always checked. A commit pins it exactly, even after that repository moves on.
  PUZZLEPRESS_VERSION: "THIS_VERSION"
  PUZZLEPRESS_COMMIT: ""

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      publishes: ${{ steps.pages.outcome == 'success' }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v5
        with:
          path: ~/puzzlepress
          key: puzzlepress-${{ env.PUZZLEPRESS_VERSION }}-${{ env.PUZZLEPRESS_COMMIT }}-${{ env.PUZZLEPRESS_GIT }}
        if: env.PUZZLEPRESS_ARCHIVE == ''
      - name: Install puzzlepress
        run: |
          if [ -n "$PUZZLEPRESS_ARCHIVE" ]; then
            archive=$PUZZLEPRESS_ARCHIVE
            if [ ! -f "$archive" ]; then
              archive=$RUNNER_TEMP/puzzlepress.tar.gz
              curl --fail --location --silent --show-error --output "$archive" "$PUZZLEPRESS_ARCHIVE"
            fi
            mkdir -p ~/puzzlepress/bin
            tar -xzf "$archive" -C ~/puzzlepress/bin --strip-components 1
            if [ "$(~/puzzlepress/bin/puzzlepress --version)" != "puzzlepress $PUZZLEPRESS_VERSION" ]; then
              echo "::error file=.github/workflows/pages.yml::That archive is not version $PUZZLEPRESS_VERSION."
              exit 1
            fi
          elif [ -z "$PUZZLEPRESS_GIT" ]; then
            echo "::error file=.github/workflows/pages.yml::Fill in PUZZLEPRESS_ARCHIVE or PUZZLEPRESS_GIT at the top of this file."
            exit 1
          elif [ ! -x ~/puzzlepress/bin/puzzlepress ]; then
            cargo install puzzlepress --locked --root ~/puzzlepress --version "=$PUZZLEPRESS_VERSION" \
              --git "$PUZZLEPRESS_GIT" ${PUZZLEPRESS_COMMIT:+--rev "$PUZZLEPRESS_COMMIT"}
          fi
          echo ~/puzzlepress/bin >> "$GITHUB_PATH"
      - run: puzzlepress check --format github
      - id: pages
        if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
        uses: actions/configure-pages@v6
      - if: steps.pages.outcome == 'success'
        run: puzzlepress build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true

  publish:
    needs: build
    if: needs.build.outputs.publishes == 'true'
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
