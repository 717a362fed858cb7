# Checks every change, and publishes the default branch to GitHub Pages.
# In the repository's settings, under Pages, choose "GitHub Actions" as the source.
name: Pages

on: [push, pull_request, workflow_dispatch]

env:
  # Where puzzlepress comes from. Fill in the git address that you installed it from.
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
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/puzzlepress
          key: puzzlepress-${{ env.PUZZLEPRESS_VERSION }}-${{ env.PUZZLEPRESS_COMMIT }}-${{ env.PUZZLEPRESS_GIT }}
      - name: Install puzzlepress
        run: |
          if [ -z "$PUZZLEPRESS_GIT" ]; then
            echo "::error file=.github/workflows/pages.yml::Fill in PUZZLEPRESS_GIT at the top of this file."
            exit 1
          fi
          if [ ! -x ~/puzzlepress/bin/puzzlepress ]; then
            cargo install puzzlepress --locked --root ~/puzzlepress --version "=$PUZZLEPRESS_VERSION" \
              --git "$PUZZLEPRESS_GIT" ${PUZZLEPRESS_COMMIT:+--rev "$PUZZLEPRESS_COMMIT"}
          fi
          echo ~/puzzlepress/bin >> "$GITHUB_PATH"
      - run: puzzlepress check --format github
      - id: pages
        if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
        uses: actions/configure-pages@v5
      - if: steps.pages.outcome == 'success'
        run: puzzlepress build --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - if: steps.pages.outcome == 'success'
        uses: actions/upload-pages-artifact@v3
        with:
          path: public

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
        uses: actions/deploy-pages@v4
