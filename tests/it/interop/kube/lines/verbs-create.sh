# Generators, on the client
k create namespace a --dry-run=client -o yaml
k create ns a --dry-run=client -o json -n other
k create --dry-run=client -n other -o yaml serviceaccount a
k create sa a --dry-run=client
k create cm a --dry-run=client -o yaml
k create cm a --from-literal=a=b,c --from-literal='x=<&>' --append-hash --dry-run=client -o yaml
printf '\xff\x00' >binary; k create cm a --from-file=binary --from-file=other=web.yaml --append-hash --dry-run=client -o json
mkdir -p d/inner; echo 1 >d/one; echo 2 >d/two; ln -s one d/link; k create cm a --from-file=d --dry-run=client -o yaml
k create cm a --from-env-file=variables.env --dry-run=client -o yaml
k create cm a --from-literal=a=1 --from-literal=a=2 --dry-run=client #1 another key by that name already exists
k create cm a --from-literal='a b=1' --dry-run=client #1 is not a valid key name
k create cm a --from-literal=a --dry-run=client #2 invalid literal source
k create cm a --from-file=missing --dry-run=client #1 missing
k create cm a --from-file=key=d --dry-run=client #1 cannot give a key name for a directory path
k create secret generic a --dry-run=client -o yaml
k create secret generic a --from-literal=a=b --type=example.com/x --append-hash --dry-run=client -o yaml
k create secret docker-registry a --docker-username=u --docker-password='p"<' --dry-run=client -o yaml
k create secret docker-registry a --docker-username=u --docker-password=p --docker-server=r.example --docker-email=a@b --dry-run=client -o yaml
echo '{"auths":{}}' >config.json; k create secret docker-registry a --from-file=config.json --dry-run=client -o yaml
k create secret docker-registry a --docker-username=u #2
k create secret tls a --cert=$LAB_KUBE_CA --key=$LAB_KUBE_DIR/ca.key --append-hash --dry-run=client
k create secret tls a --cert=$LAB_KUBE_CA --key=$LAB_KUBE_DIR/admin.key --dry-run=client #1 private key does not match public key
k create secret tls a --cert=web.yaml --key=web.yaml --dry-run=client #1 PEM
k create deployment a --image=r.example:5000/team/app:1 --image=b@sha256:aa --port 80 -r 2 --dry-run=client -o yaml
k create deploy a --image=busybox --dry-run=client -o json -- sleep 10
k create deploy a --image=a --image=b --dry-run=client -- x #2 cannot specify multiple --image options and command
k create deploy a #2 image
k create job a --image=x --dry-run=client -o yaml -- sh -c 'a b'
k create job a #2
k create cronjob a --image=x --schedule='*/5 * * * *' --restart=Never --dry-run=client -o yaml -- date
k create service clusterip a --tcp=80:http,81 --dry-run=client -o yaml
k create svc clusterip a --clusterip=None --dry-run=client -o yaml
k create service clusterip a --dry-run=client #2 at least one tcp port specifier must be provided
k create service clusterip a --tcp=80:99999 --dry-run=client #2
k create service nodeport a --tcp=80:8080 --node-port=30000 --dry-run=client -o yaml
k create service loadbalancer a --tcp=443:8443 --dry-run=client -o json
k create service externalname a --external-name=db.example --dry-run=client -o yaml
k create ingress a --rule='a.example/x*=s:80,tls=one' --rule='/y=s:http,tls' --rule=a.example/=t:1 --rule='b.example/=t:1,tls=one' --rule=c.example/=t:1,tls --class=n --annotation=a=b --dry-run=client -o yaml
k create ingress a --default-backend=d:http --dry-run=client -o yaml
k create ingress a --rule=nonsense --dry-run=client #2
k create role a --verb=get,list,get --resource=pods,deploy,pods/log,rs.apps/status --resource-name=x --dry-run=client -o yaml
k create role a --verb='*,get' --resource='*' --dry-run=client -o yaml
k create role a --verb=gte --resource=pods --dry-run=client #0 is not a standard resource verb
k create role a --verb=get --resource=nonsense --dry-run=client #1 the server doesn't have a resource type
k create role a --resource=pods --dry-run=client #2 at least one verb must be specified
k create clusterrole a --verb=impersonate --resource=users,groups --dry-run=client -o yaml
k create clusterrole a --verb=get --non-resource-url='/logs/*' --resource=nodes --dry-run=client -o yaml
k create clusterrole a --aggregation-rule=a=b --dry-run=client -o yaml
k create rolebinding a --role=r --user=u --group=g --serviceaccount=n:s --dry-run=client -o yaml
k create rolebinding a --clusterrole=view --dry-run=client -o json
k create rolebinding a --role=a --clusterrole=b #2
k create clusterrolebinding a --clusterrole=view --serviceaccount=s #2 serviceaccount must be <namespace>:<name>
k create quota a --hard=cpu=1000m,pods=2 --scopes=BestEffort --dry-run=client -o yaml
k create pdb a --selector='a=b,c in (d),!e' --max-unavailable=50% --dry-run=client -o yaml
k create priorityclass a --value=-5 --description='a b' --preemption-policy=Never --global-default --dry-run=client -o yaml

# Generators, on the server
k create cm a --from-literal=a=b --dry-run=server; kubectl get cm -o name
k create cm a --from-literal=a=b --save-config; objects cm a
k create cm a #1 configmaps "a" already exists
k create cm Bad_Name #1 is invalid
k create secret generic a --from-literal=a=b --field-manager=me -o name; objects secret a
k create deployment a --image=nginx --replicas=0; objects deploy a
k create cronjob a --image=x --schedule='0 0 1 1 *'; objects cj a
k create job b --from=cronjob/a --dry-run=client -o json | plain
k create job b --from=cj/a; objects job b
k create job c --from=cronjob/missing #1 not found
k create service nodeport a --tcp=80; objects svc a
k create ingress a --rule='/*=a:80'; objects ing a
k create role a --verb=get --resource=pods; k create rolebinding a --role=a --serviceaccount=$NS:robot; objects role,rolebinding
k create clusterrole $NS --verb=get --resource=nodes; ours clusterrole $NS; k create clusterrolebinding $NS --clusterrole=$NS --user=$NS; ours clusterrolebinding $NS; objects clusterrole,clusterrolebinding $NS
k create sa robot; k create token robot --duration=20m --audience=x | jq -Rc 'split(".")[1] | gsub("-";"+") | gsub("_";"/") | @base64d | fromjson | [.sub, .aud, .exp - .iat]'
k create token robot | wc -l
k create token robot --bound-object-kind=Secret --bound-object-name=a -o 'jsonpath={.kind} {.spec.boundObjectRef.name}'
k create token missing #1 not found

# Manifests
k create #2
k create -f web.yaml --dry-run=client -o yaml
k create -f web.yaml --dry-run=server
k create -f web.yaml -l app=web --save-config; objects deploy web
k create -f web.yaml #1 "web" already exists
manifest '{apiVersion: v1, kind: ConfigMap, metadata: {generateName: g-}}' | k create -f - -o 'jsonpath={.metadata.generateName}'
sed 's/replicas/replcas/; s/name: web/name: typo/' web.yaml | k create -f - -l app=web #1 unknown field "spec.replcas"
sed 's/replicas/replcas/; s/name: web/name: typo/' web.yaml | k create -f - -l app=web --validate=warn --dry-run=server #0 unknown field
k create -f - </dev/null #1 no objects passed to create
echo '{"metadata":{"name":"raw"}}' | k create --raw /api/v1/namespaces/$NS/configmaps -f - | jq .metadata.name
echo '{"metadata":{"name":"raw"},"data":{"a":"b"}}' | k replace --raw /api/v1/namespaces/$NS/configmaps/raw -f - | jq .data
k delete --raw /api/v1/namespaces/$NS/configmaps/raw | jq .status
sed 's/replicas: 3/replicas: 1/' web.yaml >one.yaml; k replace -f one.yaml --dry-run=server
k replace -f one.yaml; objects svc web
k replace -f one.yaml --force; objects deploy web
sed 's/name: web/name: missing/' web.yaml | k replace -f - #1 not found
kubectl get cm a -o json >old.json; kubectl label cm a x=y; k replace -f old.json #1 the object has been modified
k replace -f one.yaml --force --dry-run=client #2 --dry-run can not be used when --force is set

# expose, run and delete
k expose deploy web --name=x --dry-run=client -o yaml
k expose deploy/web --name=x --port=8080 --target-port=http --type=LoadBalancer -l a=b --session-affinity=ClientIP --external-ip=192.0.2.1 --dry-run=client -o yaml
k expose svc web --name=x --port=443 --protocol=UDP --selector=c=d --dry-run=client -o json
k expose deploy a #1 couldn't find port via --port flag or introspection
k expose deploy a --name=headless --cluster-ip=None; objects svc headless
k expose cm a --port=80 #1 cannot expose
k expose deploy web #1 already exists
k run two --image=x --overrides='{"spec":{"nodeSelector":{"no":"where"},"containers":[{"name":"two","ports":[{"containerPort":53,"protocol":"UDP"},{"containerPort":80}]}]}}' --override-type=strategic; k expose pod two; objects svc two
k run three --image=x --port=80 --expose --overrides='{"spec":{"nodeSelector":{"no":"where"}}}'; kubectl get svc three -o 'jsonpath={.spec.ports}{.spec.selector}'
k run four --image=x --dry-run=client -o yaml --override-type=json --overrides='[{"op":"add","path":"/spec/hostPID","value":true}]'
echo n | k delete pods two three -i
echo y | k delete pods two three -i
