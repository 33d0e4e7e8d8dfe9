# Discovery. Other tests may add groups meanwhile.
k api-resources --api-group=
k api-resources --api-group=apps -o wide
k api-resources --api-group=rbac.authorization.k8s.io --namespaced=false --no-headers
k api-resources --api-group= --verbs=list,delete --sort-by=kind -o name
k api-resources --categories=all --api-group=batch -o json
k api-resources --sort-by=size #2
k api-versions | grep -E '^(v1|[a-z]+/.*|.*\.k8s\.io/.*)$'
k cluster-info | sed -n 1p
k version | grep Server
k version -o json | jq .serverVersion
k version --client -o json | jq '[has("clientVersion"), has("serverVersion")]'

# explain
k explain pods
k explain deploy.spec
k explain deployments.apps.spec.strategy.type
k explain pod.spec.containers
k explain pod.spec.containers.resources.limits
k explain svc.spec.ports.targetPort
k explain pod.metadata.creationTimestamp
k explain cronjob --recursive
k explain crd.spec.versions.schema --recursive
k explain hpa.spec --api-version=autoscaling/v1
k explain events.note --api-version=events.k8s.io/v1
k explain pod.nope >/dev/null #1 field "nope" does not exist
k explain nonsense #1 the server doesn't have a resource type "nonsense"
k explain #2

# auth
k auth whoami
k auth whoami -o json | jq .status
k auth can-i '*' '*'
kubectl create sa robot; kubectl create role r --verb=get,list --resource=pods,pods/log,deploy; kubectl create role s --verb=get --resource=secrets --resource-name=one; for r in r s; do kubectl create rolebinding $r --role=$r --serviceaccount=$NS:robot; done
cp config robot; kubectl --kubeconfig=robot config unset users.admin; kubectl --kubeconfig=robot config set-credentials admin --token="$(kubectl create token robot)"
k --kubeconfig=robot auth whoami -o 'jsonpath={.status.userInfo.username}'
k --kubeconfig=robot auth can-i list deploy
k --kubeconfig=robot auth can-i delete pods #1
k --kubeconfig=robot auth can-i get pods -A #1
k --kubeconfig=robot auth can-i get pods --subresource=log -q
k --kubeconfig=robot auth can-i get secret/one
k --kubeconfig=robot auth can-i get secrets/two -q #1
k --kubeconfig=robot auth can-i get /healthz
k --kubeconfig=robot auth can-i get nonsense #1 the server doesn't have a resource type
k --kubeconfig=robot auth can-i --list
k auth can-i get #2
k --kubeconfig=robot label pods --all a=b >/dev/null; k --kubeconfig=robot create cm a #1 is forbidden

# config
k config view
k config view -o json
k config view --raw | grep -e -data: | sha256sum
k config view --minify -o 'jsonpath={..namespace}'
k config view --kubeconfig=robot
k config current-context
KUBECONFIG=missing k config current-context #1 current-context is not set
KUBECONFIG=missing k config view
k config set-context second --cluster=lab --user=admin --namespace=two; kubectl config view
k config get-contexts | tr -s ' '
k config get-contexts second --no-headers
k config get-contexts -o name
k config get-contexts missing #1 missing
k config use-context second; kubectl config view --minify
k config use-context missing #1 no context exists with the name: "missing"
k config set-context --current --namespace=; kubectl config view --minify
k config view --minify --context=lab
k config set-context #2
k config use lab
k config set-context fresh --kubeconfig=new/config --cluster=c; kubectl config view --kubeconfig=new/config; stat -c %a new/config
KUBECONFIG=new/config:config k config set-context second --namespace=moved; KUBECONFIG=new/config:config k config use-context fresh; kubectl config view; kubectl config view --kubeconfig=new/config
cp $LAB_KUBE_CA new/ca.crt; kubectl config --kubeconfig=new/config set-cluster c --server=https://127.0.0.1 --certificate-authority=new/ca.crt; k config view --kubeconfig=new/config --flatten
