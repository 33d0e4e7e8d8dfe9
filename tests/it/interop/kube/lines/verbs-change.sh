sed -i 's/replicas: 3/replicas: 0/' web.yaml; kubectl create -f web.yaml; settled deploy/web

# label and annotate
k label deploy web a=b c=d; objects deploy web
k label deploy web a=b
k label deploy web a=c #1 'a' already has a value (b), and --overwrite is false
k label deploy/web svc/web a=c --overwrite --dry-run=client
k label deploy,svc web a=c --overwrite --dry-run=server -o 'jsonpath={.metadata.labels}'
k label deploy web c-
k label deploy web missing-
k label deploy web --list | sort
k label deploy,svc --all e= ; objects deploy,svc
k label deploy -l app=web f=g -o name
k label deploy web #2 at least one label update is required
k label deploy a=b #2 no name was specified
k label deploy web a=b a- #2 can not both modify and remove
k label deploy web 'a=not valid' #1 invalid label value
k label deploy a=b web #2 all resources must be specified before label changes
k label deploy missing web h=i #1 not found
k label deploy web j=k --resource-version=1 #1 the object has been modified
k label -f web.yaml --local x=y -o json
k label -f web.yaml --local x=y
k annotate svc web 'note=a b, c=d' url=http://x/y; objects svc web
k annotate svc web note=other #1 'note' already has a value (a b, c=d)
k annotate svc web note=other url- --overwrite --field-manager=me; objects svc web
k annotate svc web --list
k annotate -f web.yaml z=1 --dry-run=client

# patch
k patch deploy web -p '{"spec":{"template":{"spec":{"containers":[{"name":"side","image":"x"}]}}}}'; objects deploy web
k patch svc web -p '{}'
k patch svc web --type=merge -p 'spec: {sessionAffinity: ClientIP}'; objects svc web
k patch svc web --type=json -p '[{"op":"replace","path":"/spec/ports/0/port","value":81}]' -o 'jsonpath={.spec.ports}'
k patch svc web --type=json -p '[{"op":"test","path":"/spec/ports/0/port","value":1}]' #1
echo 'metadata: {labels: {p: q}}' >patch.yaml; k patch svc/web --patch-file=patch.yaml --dry-run=client -o 'jsonpath={.metadata.labels}'
k patch deploy web -p '{"spec":{"replicas":-1}}' #1 must be greater than or equal to 0
k patch deploy web -p '{"spec":' #1
k patch deploy web #2
k patch deploy missing -p '{}' #1 not found
k patch -f web.yaml --local -p '{"metadata":{"labels":{"a":"b"}}}' -o json
k patch svc web --subresource=status --type=merge -p '{"status":{"conditions":[]}}'
k patch deploy web --subresource=scale --type=merge -p '{"spec":{"replicas":1}}' --dry-run=server -o 'jsonpath={.kind} {.spec}'

# edit
KUBE_EDITOR='sed -i "s/port: 81/port: 82/"' k edit svc web; objects svc web
KUBE_EDITOR=true k edit svc web #0 Edit cancelled, no changes made.
KUBE_EDITOR=false k edit svc web #1 false
EDITOR='sed -i s/other/edited/' k edit svc/web -o json | jq .metadata.annotations
KUBE_EDITOR='sed -i s/edited/again/' k edit svc/web deploy/web --output-patch
TMPDIR=$PWD KUBE_EDITOR='sed -i "s/port: 82/port: 99999/"' k edit svc web #1 no valid changes were saved
grep -h 99999 ./*edit*.yaml | grep -v '^#' | sort -u
TMPDIR=$PWD KUBE_EDITOR='sed -i "s/^  name: web/  name: other/"' k edit svc web #1 name
KUBE_EDITOR=true k edit svc missing #1 not found

# set
k set image deploy/web web=nginx:1.30; objects deploy web
k set image deploy/web web=nginx:1.30
k set image deploy --all '*=busybox' --dry-run=client
k set image deploy web side=y --dry-run=server -o 'jsonpath={..image}'
k set image deploy/web missing=x #1 unable to find container named "missing"
k set image svc/web a=b #1 does not have a pod template
k set image deploy/web #2 at least one image update is required
sed '/^---/,$d' web.yaml | k set image -f - --local web=x -o 'jsonpath={..image}'
kubectl create cronjob c --image=x --schedule=@yearly; k set image cj/c c=y; objects cj c
k set env deploy/web A=1 B=2 -e C=; objects deploy web
k set env deploy/web -c 'w*' A=3 B- D=4; objects deploy web
k set env deploy/web A=9 --overwrite=false #1 already has a value
k set env deploy/web -c nothing A=1 #0 does not have any containers matching
# kubectl adds several keys in a random order.
kubectl create cm e --from-literal=a-b=1 --from-literal=c=2; k set env deploy/web --from=configmap/e --dry-run=client -o json | jq -cS '.spec.template.spec.containers[].env[]' | sort
k set env deploy/web --from=configmap/e --keys=a-b --prefix=P_ -c side
kubectl create secret generic e --from-literal=x=1 --from-literal=y=2; k set env deploy/web --from=secret/e --keys=y -c web; objects deploy web
printf '# remark\nE=5\n' | k set env deploy/web -c web -e -
k set env deploy/web --list
k set resources deploy web --limits=cpu=0.5,memory=1Gi --requests=memory=128Mi -c side; objects deploy web
k set resources deploy web --requests=cpu=200m --dry-run=server -o 'jsonpath={..requests}'
k set resources deploy web --limits=cpu=lots #2
k set resources deploy web -c missing --limits=cpu=1 #1 unable to find container named

# scale
k scale deploy web --replicas=2 --dry-run=client
k scale deploy/web --replicas=2 --dry-run=server; kubectl get deploy web -o 'jsonpath={.spec.replicas}'
k scale deploy web --replicas=1 --current-replicas=7 #1 Expected replicas to be 7, was 0
k scale deploy web --replicas=1 --resource-version=1 #1 Expected resource version to be 1
k scale deploy -l app=web --replicas=2 --current-replicas=0 --timeout=1m; kubectl get deploy web -o 'jsonpath={.status.replicas}'
k scale deploy --all --replicas=0 -o name
k scale deploy missing --replicas=1 #1 not found
k scale deploy -l no=such --replicas=1 #1 no objects passed to scale
k scale cm e --replicas=1 #1
k scale deploy web --replicas=-1 #2
k scale deploy web #2 replicas

# A custom resource
sed "s/GROUP/$NS.example/; s/SPACE/$NS/" widget.yaml | k create -f -; kubectl wait --for=condition=Established crd/widgets.$NS.example
manifest "{apiVersion: $NS.example/v1, kind: Widget, metadata: {name: w}, spec: {colour: red}}" >w.yaml; k create -f w.yaml
k label -f w.yaml a=b; k scale -f w.yaml --replicas=4; k patch -f w.yaml --type=merge -p '{"spec":{"colour":"blue"}}'; objects -f w.yaml
k patch -f w.yaml -p '{"spec":{"colour":"red"}}' #1 merge
KUBE_EDITOR='sed -i s/blue/green/' k edit widgets.$NS.example w; objects -f w.yaml
k replace -f w.yaml; objects -f w.yaml
k explain widgets.spec --api-version=$NS.example/v1
k explain widgets --api-version=$NS.example/v1 --recursive
k api-resources --api-group=$NS.example -o name

# autoscale, and apply's removals
k create deployment scaled --image=nginx --replicas=0; k autoscale deployment scaled --min=2 --max=5 --cpu=80%; objects hpa scaled
k autoscale deploy/scaled --name=both --max=3 --cpu=500 --memory=60%; objects hpa both
k autoscale deploy/scaled --name=bytes --max=3 --memory=200 --dry-run=server -o 'jsonpath={.spec}'
k autoscale deploy/scaled --min=4 --max=3 #2 larger or equal
k create configmap unscaled; k autoscale configmap unscaled --max=3 #1 cannot autoscale
for name in a b; do manifest "{apiVersion: v1, kind: ConfigMap, metadata: {name: prune-$name, labels: {set: p}}}" >$name.yaml; done; k apply -f a.yaml -f b.yaml --wait
k apply -f a.yaml --prune -l set=p --prune-allowlist=core/v1/ConfigMap --wait --cascade=foreground --grace-period=1 --timeout=1m; kubectl get configmap prune-b #1 not found

# Older and looser spellings
k create configmap never --dry-run=true -o JSON | jq -S; k create configmap once --dry-run=false; k get configmap once -o YAML | grep ^kind
k create -f '?.yaml' --dry-run=client -o name | grep prune
k get configmap once -w --request-timeout=2s -o name
