#!/usr/bin/env bash
# Checks that the web Deployment outlives a zone, and that a reader cannot change it.
#
#   cairn local run --nodes 3 --zones a,b,c -f examples/web.yaml -- examples/testing/shell/test.sh
set -euo pipefail

expect() {
  [[ $2 == "$3" ]] || { echo "$1: expected $2, got $3" >&2; exit 1; }
}
ready() { cairn get deployment web --jq '.status.readyReplicas // 0'; }

expect 'ready at the start' 3 "$(ready)"

cairn local node fail node-2
expect 'ready without zone b' 2 "$(ready)"
cairn local clock advance 5m
expect 'ready after the eviction' 3 "$(ready)"

cairn create serviceaccount reader
cairn create rolebinding reader --clusterrole view --serviceaccount default:reader
(
  eval "$(cairn local env --as serviceaccount:default/reader)"
  expect 'ready, to the reader' 3 "$(ready)"
  cairn scale deployment web --replicas 0 || true
)
expect 'the answer to the reader' 403 "$(cairn local requests --verb patch,update --jq '.[-1].status')"
