# No kubelet confirms that a pod has stopped, so these have no grace period.
manifest "{apiVersion: v1, kind: Node, metadata: {name: $NS, labels: {test: $NS}}}" | kubectl create -f -
k cordon $NS --dry-run=client
k cordon $NS --dry-run=server; kubectl get node $NS -o 'jsonpath={.spec.unschedulable}'
k cordon $NS; kubectl get node $NS -o 'jsonpath={.spec.unschedulable}'
k cordon node/$NS
k uncordon -l test=$NS; kubectl get node $NS -o 'jsonpath={.spec.unschedulable}'
k uncordon $NS
k cordon missing #1 not found
k cordon #2
k taint node $NS a=b:NoSchedule c:PreferNoSchedule; taints
k taint node $NS a=c:NoSchedule #1 already has a taint(s) with same effect(s) and --overwrite is false
k taint nodes -l test=$NS a=c:NoSchedule --overwrite; taints
k taint no $NS a:PreferNoSchedule c-; taints
k taint node $NS a:NoSchedule- --dry-run=server -o name; taints
k taint node $NS a-; taints
k taint node $NS a- #1 not found
k taint node $NS a=b:Sometimes #2 invalid taint
k taint node $NS a=b #2 invalid taint
k taint node $NS #2 at least one taint update is required
bound() { kubectl run "$1" --image=x --overrides="{\"spec\":{\"nodeName\":\"$NS\",\"terminationGracePeriodSeconds\":0${2-}}}"; }; bound bare; bound store ',"volumes":[{"name":"v","emptyDir":{}}]'; bound third
manifest "{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: d}, spec: {selector: {matchLabels: {a: d}}, template: {metadata: {labels: {a: d}}, spec: {nodeName: $NS, terminationGracePeriodSeconds: 0, tolerations: [{operator: Exists}], containers: [{name: a, image: b}]}}}}" | kubectl create -f -; kubectl wait ds/d --for='jsonpath={.status.currentNumberScheduled}=1'
k drain $NS #1 cannot delete Pods that declare no controller (use --force to override): NS/bare
k drain $NS --force --delete-emptydir-data #1 cannot delete DaemonSet-managed Pods (use --ignore-daemonsets to ignore): NS/d-
k drain $NS --force --ignore-daemonsets #1 cannot delete Pods with local storage (use --delete-emptydir-data to override): NS/store
k drain $NS --force --ignore-daemonsets --delete-emptydir-data --dry-run=client #0 ignoring DaemonSet-managed Pods
k drain $NS --force --pod-selector=run=bare --dry-run=server; kubectl get pod bare -o name
kubectl create pdb p --selector=run=bare --min-available=1; kubectl patch pod bare --subresource=status -p '{"status":{"phase":"Running"}}'; settled pdb/p
k drain $NS --force --pod-selector=run=bare --timeout=1s | uniq #1 Cannot evict pod as it would violate the pod's disruption budget
k drain $NS --force --pod-selector=run=bare --disable-eviction
k drain $NS --force --ignore-daemonsets --delete-emptydir-data | sort; kubectl get pods -l run -o name
