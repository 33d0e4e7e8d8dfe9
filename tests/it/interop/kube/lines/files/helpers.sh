# shellcheck shell=bash

# The objects that the arguments name, read by kubectl, without what differs between two namespaces or two moments.
objects() {
  kubectl get "$@" -o json --show-managed-fields | jq -S '(.items // [.])[]
    | del(.status, (.metadata | .uid, .resourceVersion, .creationTimestamp, .generation, .ownerReferences[]?.uid))
    | del(.spec | objects | .clusterIP, .clusterIPs, .ports[]?.nodePort)
    | del(.metadata.annotations["deployment.kubernetes.io/revision"])
    | .metadata.managedFields |= ([.[]? | .manager | select(. != "kube-controller-manager")] | sort)
    | (.metadata.annotations["kubectl.kubernetes.io/last-applied-configuration"] | strings) |= (fromjson
      | del(.metadata.annotations | select(. == {})))
    | del(.. | ."kubectl.kubernetes.io/restartedAt"?)' | plain
}

# Text without times, uids, addresses and the spaces that end its lines.
plain() {
  sed -E 's/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/UID/g; s/[0-9]{2}:[0-9]{2}:[0-9]{2}/TIME/g
    s/10\.96\.[0-9]+\.[0-9]+/ADDRESS/g; s/ +$//'
}

# Waits until a workload's controller has seen its latest change.
settled() {
  kubectl wait "$1" --for="jsonpath={.status.observedGeneration}=$(kubectl get "$1" -o 'jsonpath={.metadata.generation}')" >/dev/null
}

# A description without its events, and without kubectl's remarks on the kinds of volume.
described() {
  k describe --show-events=false "$@" | plain | sed -E '/Type: /s/ \(.*\)$//'
}

# kubectl prints the rows of a LimitRange in a random order.
limits_in_order() {
  local text
  text=$(cat)
  grep -v '^ *Container ' <<<"$text"
  grep '^ *Container ' <<<"$text" | sort
}

# Marks an object outside the namespace for removal.
ours() { kubectl label "$@" "test=$NS" >/dev/null; }

# The node's taints, without those that controllers add.
taints() { kubectl get node "$NS" -o json | jq -c '[.spec.taints[]? | select(.key | contains("/") | not)]'; }

# An object that is written on one line, as a YAML document.
manifest() { printf -- '---\n%s\n' "$1"; }

# A kubeconfig as kubectl reads it.
shown() { kubectl config view --raw --kubeconfig="$1"; }
