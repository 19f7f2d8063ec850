name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  readme:
    name: The README's commands on ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11"]
        include:
          - { os: ubuntu-latest, python: "3.15" }
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Start, then test
        if: runner.os != 'Windows'
        run: |
          start=$(grep '^python3 .*kmeans-teach$' README.md)
          tests=$(grep '^python3 .*pytest$' README.md)
          bash -c "$start --copy-only"
          bash -c "$tests"
      - name: Start, then test, in Windows PowerShell 5.1
        if: runner.os == 'Windows'
        shell: powershell
        env:
          PY_PYTHON: ${{ matrix.python }}
        run: |
          Invoke-Expression ((Select-String '^py .*kmeans-teach$' README.md).Line + ' --copy-only')
          if ($LASTEXITCODE) { exit $LASTEXITCODE }
          Invoke-Expression (Select-String '^py .*pytest$' README.md).Line
          exit $LASTEXITCODE
