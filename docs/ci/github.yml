# .github/workflows/grade.yml, in your private copy of this repository.
name: Grade
on:
  workflow_dispatch:
  push:
    paths: ["submissions/**"]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: >-
          make grade TP=tp1 SUBMISSIONS=submissions/tp1
          FLAGS="--junit junit.xml --summary $GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: marks
          path: |
            out/tp1
            junit.xml
