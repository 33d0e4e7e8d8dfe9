use super::Space;

/// Defines `config CLUSTER USER`, which writes `sub/config`, and `me`, which prints whom the server takes cairn for.
const PRELUDE: &str = r#"
    mkdir -p sub/bin; cp $LAB_KUBE_CA $LAB_KUBE_DIR/serving.crt sub/
    config() {
        echo "{current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}],
            clusters: [{name: c, cluster: {server: '$LAB_KUBE_URL', $1}}], users: [{name: u, user: {$2}}]}" >sub/config
    }
    sign() {
        openssl req -new -key sub/$1.key -subj /CN=$1 |
            openssl x509 -req -CA $LAB_KUBE_CA -CAkey $LAB_KUBE_DIR/ca.key -set_serial 7 -out sub/$1.crt 2>/dev/null
    }
    me() { { cairn --kubeconfig sub/config get secrets 2>&1 || true; } | sed -E 's/.* User "([^"]*)".*/\1/'; }
    openssl ecparam -genkey -name prime256v1 -out sub/sec1.key; sign sec1
"#;

fn run(script: &str) -> String {
    Space::new().ok(&format!("{PRELUDE}\n{script}"))
}

#[test]
#[ignore = "needs the labs"]
fn old_certificates_and_keys_are_accepted_from_beside_the_file() {
    let script = r#"
        openssl genrsa -traditional -out sub/pkcs1.key 2048; sign pkcs1
        openssl x509 -in sub/sec1.crt -noout -text | grep -o 'Version: 1'; grep -ho 'BEGIN .* KEY' sub/*.key
        for name in pkcs1 sec1; do
            config 'certificate-authority: ca.crt' "client-certificate: $name.crt, client-key: $name.key"; me
        done
        config 'certificate-authority: serving.crt' 'client-certificate: sec1.crt, client-key: sec1.key'; me"#;
    assert_eq!(run(script), "Version: 1\nBEGIN RSA PRIVATE KEY\nBEGIN EC PRIVATE KEY\npkcs1\nsec1\nsec1\n");
}

#[test]
#[ignore = "needs the labs"]
fn an_exec_plugin_may_return_a_certificate() {
    let script = r#"
        text() { sed -z 's/\n/\\n/g' sub/$1; }
        printf '{"status": {"clientCertificateData": "%s", "clientKeyData": "%s"}}' "$(text sec1.crt)" "$(text sec1.key)" >answer
        printf '#!/bin/sh\ncat answer' >sub/bin/login; chmod +x sub/bin/login
        config 'certificate-authority: ca.crt' 'exec: {apiVersion: client.authentication.k8s.io/v1, command: ./bin/login}'; me"#;
    assert_eq!(run(script), "sec1\n");
}

#[test]
#[ignore = "needs the labs"]
fn the_server_name_and_impersonation_are_honoured() {
    let script = r#"
        admin="client-certificate: $LAB_KUBE_DIR/admin.crt, client-key: $LAB_KUBE_DIR/admin.key"
        for name in localhost other.example; do
            config "certificate-authority: ca.crt, tls-server-name: $name" "$admin, as: somebody"; me
        done"#;
    let printed = run(script);
    assert!(printed.starts_with("somebody\nerror: cannot trust"), "{printed}");
}
