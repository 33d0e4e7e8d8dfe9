# shellcheck shell=bash
# What the examples in the help take for granted. Sourced before each command's examples, on a running plane.

repository=${FIXTURES%/tests/*}

# Runs one example. One that never ends, or needs a terminal, another host or another program, is only parsed.
example() {
    echo "in: $1" >&2
    case $1 in
    *' base demo') eval "$1" ;;
    *dashboard* | *demo | *--watch | *'local serve'* | *web-download* | *gAAAAAB* | *2f1c7f0e-* | *'--store spare'*)
        eval "$1 --help" ;;
    # Simulated pods run nothing.
    'cairn exec '* | 'cairn attach '* | 'cairn cp '* | 'cairn port-forward '* | *' -it '*) eval "${1%% -- *} --help" ;;
    # The plane has no endpoint filters.
    'cairn endpoint '*' project '*) eval "$1 --help" ;;
    *'| source') eval "${1%| source}" ;;
    *'&& kubectl'*) eval "${1%%&&*}" ;;
    *'/etc/keystone/'*) eval "${1/\/etc\/keystone\/fernet-keys/$(cairn local keys list --jq .folder)}" ;;
    *--password-prompt) eval "$1" <<<"a password" ;;
    *) eval "$1" ;;
    esac >/dev/null
}

pass() { echo "$OS_PASSWORD"; }
xz() { cat disk.qcow2; }

# Applies one object of Keystone's for each KIND/NAME.
identities() {
    for each; do echo "{\"apiVersion\": \"identity/v3\", \"kind\": \"${each%/*}\", \"metadata\": {\"name\": \"${each#*/}\"}}"; done |
        cairn apply -f -
}

once() { [[ ! -e prepared ]] && touch prepared; }

web() {
    cairn apply -f examples/web.yaml
    cairn wait --for=condition=Available --for=jsonpath='{.status.readyReplicas}'=3 deployment/web --timeout=2m
}

# Leaves only images of these names, with data unless the name ends in a question mark.
images() {
    for id in $(cairn image list -f value -c ID) $(cairn image list --hidden -f value -c ID); do
        cairn image set --unprotected "$id" && cairn image delete "$id"
    done
    for name; do
        if [[ $name == *\? ]]; then cairn image create "${name%\?}"; else cairn image create --file disk.qcow2 "$name"; fi
    done
}

own_files() {
    mkdir -p .kube .config/openstack
    sed 's/^  local:/  work:/' cairn/state/run/clouds.yaml >.config/openstack/clouds.yaml
    sed 's/ local$/ prod-admin/' cairn/state/run/kubeconfig >.kube/config
    unset KUBECONFIG
}

prepare() {
    [[ -d examples ]] || cp -r "$repository/examples" .
    [[ -f disk.qcow2 ]] || { head -c 4096 /dev/zero | tee disk.qcow2 >next.qcow2; }
    case $1 in
    wait) web && images base ;;
    get | describe | apply | diff | delete | logs | edit | apply\ * | label | annotate | patch | replace | scale | expose | events | api) web ;;
    set\ * | rollout\ *) if once; then web; fi ;;
    autoscale) web ;;
    config\ delete-* | 'config rename-context')
        cairn config set-context old && cairn config set-cluster old && cairn config set-credentials old ;;
    plan)
        cairn get nodes --jq '.items[0] | {apiVersion, kind, metadata: {name: "worker-2"}, status}' | cairn create -f - ;;
    why) web && cairn run web-0 --image=nginx && cairn wait --for=condition=Ready pod/web-0 ;;
    'create secret tls')
        sed -n 's/.*client-certificate-data: //p' "$KUBECONFIG" | base64 -d >tls.crt
        sed -n 's/.*client-key-data: //p' "$KUBECONFIG" | base64 -d >tls.key ;;
    'pod show' | 'pod logs' | debug) cairn run proxy --image=nginx || true; cairn wait --for=condition=Ready pod/proxy ;;
    'pod create') cairn delete pod proxy --ignore-not-found --force ;;
    login | logout | kube-credential)
        own_files
        identities Project/staging && cairn role add --user admin --project staging member ;;
    token\ *) OS_TOKEN=$(cairn token issue -f value -c id) && export OS_TOKEN ;;
    domain\ *) identities Domain/old ;;
    project\ * | user\ * | group\ * | role\ *)
        export NEW_PASSWORD=another
        if once; then identities Project/{web,staging,old} User/{deploy,old} Group/{operators,old} Role/{observer,old}; fi ;;
    service\ * | endpoint\ * | region\ *)
        if once; then
            identities Project/staging
            cairn service create dns --name designate && cairn service create old --name old
            cairn region create north && cairn region create old
            for file in new old; do cairn endpoint create dns public https://dns.example.org -f value -c id >$file; done
        fi
        ENDPOINT_ID=$(<new) OLD_ENDPOINT_ID=$(<old) && export ENDPOINT_ID OLD_ENDPOINT_ID ;;
    application\ *) if once; then cairn application credential create old && cairn application credential create backup; fi ;;
    'image create') images golden ;;
    'image delete') images old older ;;
    'image stage') images 'base?' ;;
    'image import') images 'base?' && cairn image stage --file disk.qcow2 base ;;
    'image unset') images base && cairn image set --tag golden --property os_distro=debian base ;;
    'image remove project' | 'image member '*) images base && identities Project/demo && cairn image add project base demo ;;
    'image add project') images base && identities Project/demo ;;
    'image show' | 'image save' | 'image set') images base ;;
    context\ *) own_files && cairn context set prod --os-cloud work --kube-context prod-admin --keystone-auth ;;
    'local up') cairn local down ;;
    'local snapshot restore' | 'local snapshot delete') cairn local snapshot save seeded || true ;;
    'local fault list') cairn local fault clear ;;
    'local requests') cairn get pods --as system:serviceaccount:default:operator || true ;;
    local\ *) cairn local status || cairn local up --ephemeral ;;
    completion) mkdir -p .config/fish/completions ;;
    esac
}
