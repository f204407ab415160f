# Fails a pull request that makes my-heap wrong, slower or larger. It needs no secret or variable, so forks can run it.
name: heap
on: pull_request
permissions:
  contents: read
env:
  # Set both: where you take gridbench from, and the commit or tag to stay on.
  GRIDBENCH_REPOSITORY: OWNER/gridbench
  GRIDBENCH_REF: COMMIT
jobs:
  compare:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2 # the merge commit, and the target branch as its first parent
          submodules: recursive
      - uses: actions/checkout@v7
        with:
          repository: ${{ env.GRIDBENCH_REPOSITORY }}
          ref: ${{ env.GRIDBENCH_REF }}
          path: gridbench
      - run: gridbench/scripts/setup
      - uses: actions/cache@v6
        id: cache
        with:
          path: ~/gridbench
          key: gridbench-ubuntu-24.04-${{ env.GRIDBENCH_REF }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: |
          gridbench/scripts/build -DGRIDBENCH_TESTS=OFF
          cmake --install gridbench/build --prefix "$HOME/gridbench"
      - name: Check under the sanitizers
        run: |
          cmake -S . -B build-sanitize -DHEAP_SANITIZE=ON -DCMAKE_PREFIX_PATH="$HOME/gridbench"
          cmake --build build-sanitize
          build-sanitize/heapbench check --kernel my-heap
      - name: Compare with the target branch
        run: >
          "$HOME/gridbench/bin/gridbench-compare-revisions" HEAD^ HEAD --target heapbench --kernel my-heap
          --cmake-arg=-DCMAKE_PREFIX_PATH="$HOME/gridbench" --out gridbench-results
          -- --metric time,memory
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: gridbench-results
          path: |
            gridbench-results/*.json
            gridbench-results/*.md
            gridbench-failures/
