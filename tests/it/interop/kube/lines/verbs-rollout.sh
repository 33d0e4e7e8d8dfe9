sed -i 's/replicas: 3/replicas: 0/' web.yaml; kubectl create -f web.yaml; settled deploy/web
k rollout status deploy/web
k rollout undo deploy/web #1 no rollout history found
kubectl set image deploy/web web=two; settled deploy/web; kubectl annotate deploy web kubernetes.io/change-cause='the second'; settled deploy/web
k rollout history deploy/web
k rollout history deploy web --revision=2
k rollout history deploy/web --revision=1 -o 'jsonpath={.kind} {..image}'
k rollout history deploy/web --revision=9 #1 unable to find
k rollout undo deploy/web --dry-run=client
k rollout undo deploy/web --dry-run=server
k rollout undo deploy/web --to-revision=2
k rollout undo deploy/web --to-revision=9 #1 unable to find specified revision 9
k rollout undo deploy/web; settled deploy/web; objects deploy web
k rollout history deploy
k rollout status deploy/web --revision=1 #1 desired revision (1) is different from the running revision (3)
k rollout resume deploy/web #1 is not paused
k rollout pause deploy/web; objects deploy web
k rollout pause deploy/web #1 is already paused
k rollout restart deploy/web #1 can't restart paused deployment
k rollout undo deploy/web #1 you cannot rollback a paused deployment
k rollout resume -f web.yaml #1 resuming is not supported
k rollout restart deploy -l app=web; settled deploy/web; objects deploy web; kubectl get rs -o name | wc -l
k rollout restart svc/web #1 restarting is not supported
k rollout restart deploy -l no=such #0 No resources found
k rollout status deploy/missing #1 not found
k rollout status svc/web #1
kubectl scale deploy web --replicas=1; kubectl wait deploy/web --for='jsonpath={.status.updatedReplicas}=1'; k rollout status deploy/web -w=false
k rollout status deploy/web --timeout=1s #1 timed out waiting for the condition
kubectl patch deploy web -p '{"spec":{"progressDeadlineSeconds":1,"template":{"metadata":{"labels":{"a":"b"}}}}}'; k rollout status deploy/web >/dev/null #1 deployment "web" exceeded its progress deadline

# The kinds that keep ControllerRevisions, and descriptions
sed "s/SPACE/$NS/g" kinds.yaml | kubectl create -f - >/dev/null; settled sts/k; settled ds/k; settled pdb/k
k rollout status sts/k
k rollout status ds/k
described sts/k
described ds/k
described cj/k
described job/k | sed '/^Conditions/,$d'
described deploy/web | sed '/^Conditions/,$d; /^Replicas/d; /restartedAt/d'
described svc/web | grep -v Endpoints
described ingress/k | sed 's/web:80.*//'
described netpol/k | sed 's/ (.*)$//'
described sa/k | grep -v ^Tokens
described role/k rolebinding/k
described clusterrole/view
described clusterrolebinding/cluster-admin
described pvc/k
kubectl wait pv/$NS --for='jsonpath={.status.phase}=Available'; described pv/$NS | tr -s ' '
described sc/$NS pc/$NS
kubectl wait quota/k --for='jsonpath={.status.used.services}=1'; described quota/k limits/k | limits_in_order
described ns/$NS | tr -s ' -' | limits_in_order
described pdb/k
described hpa/k | sed '/^Conditions/,$d'
described endpoints/k endpointslice/k
kubectl create secret generic k --from-literal=a=bc; described secret/k
kubectl run k --image=x --overrides='{"spec":{"schedulerName":"none"}}'; described pod/k | sed 's/kube-api-access-.....//'
kubectl set image sts/k ds/k a=c; settled sts/k; settled ds/k; k rollout history sts/k ds/k
k rollout history ds/k --revision=1
k rollout undo ds/k --dry-run=client
k rollout undo sts/k ds/k; objects sts,ds
k rollout restart sts/k ds/k -o name
k rollout pause sts/k #1 pausing is not supported
kubectl patch ds k --type=merge -p '{"spec":{"updateStrategy":{"type":"OnDelete"}}}'; k rollout status ds/k #1 only available for RollingUpdate

# Events
for n in 2 1; do manifest "{apiVersion: v1, kind: Event, metadata: {name: e$n}, involvedObject: {apiVersion: v1, kind: ConfigMap, name: c, namespace: $NS}, type: $([ $n = 1 ] && echo Normal || echo Warning), reason: R$n, message: 'It happened', count: $n, firstTimestamp: '2011-01-01T00:00:00Z', lastTimestamp: '201$n-01-01T00:00:00Z'}"; done | kubectl create -f -
k events --for cm/c
k events --for configmap/c --types=warning --no-headers
k events --for cm/c -o 'jsonpath={.items[*].reason}'
k events -A --for cm/c | grep $NS | tr -s ' '
k events --for cm/none #0 No events found in NS namespace.
k events --for c #2 --for must be in resource/name form
k events --types=odd #2
