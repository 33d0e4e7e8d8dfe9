use tempfile::TempDir;

use super::*;

fn write(folder: &TempDir, name: &str, text: &str) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, text).unwrap();
    path
}

fn config(current: &str, server: &str, user: &str) -> String {
    format!(
        "current-context: {current}\n\
         contexts: [{{name: {current}, context: {{cluster: c, user: u}}}}]\n\
         clusters: [{{name: c, cluster: {{server: '{server}'}}}}]\n\
         users: [{{name: u, user: {user}}}]\n"
    )
}

fn resolve(text: &str) -> Result<ClusterConfig> {
    let folder = TempDir::new().unwrap();
    Kubeconfig::load(&[write(&folder, "config", text)])?.resolve(None)
}

#[test]
fn the_first_file_wins_and_gaps_in_the_list_are_skipped() {
    let folder = TempDir::new().unwrap();
    let a = write(&folder, "a", &config("one", "https://a.test", "{}"));
    let b = write(&folder, "b", &config("two", "https://b.test", "{token: b}"));
    let list =
        std::env::join_paths([&a, &b, &PathBuf::new(), &write(&folder, "empty", ""), &"missing".into()]).unwrap();
    let env = Environment::from_iter([("KUBECONFIG", list.to_str().unwrap())]);
    let merged = Kubeconfig::of_kubectl(None, &env).unwrap();
    assert_eq!(merged.resolve(None).unwrap().context.source, a);
    let second = merged.resolve(Some("two")).unwrap();
    assert_eq!((second.context.source, second.server.as_str()), (b, "https://a.test/"));
    assert!(matches!(second.login, Login::None));
}

#[test]
fn paths_start_at_their_own_file_and_a_bare_command_stays_bare() {
    let folder = TempDir::new().unwrap();
    write(&folder, "sub/cert", "C");
    write(&folder, "sub/key", "K");
    for (command, path) in [("./bin/login", folder.path().join("sub/bin/login")), ("login", "login".into())] {
        let user =
            format!("{{client-certificate: cert, client-key: key, exec: {{apiVersion: v1, command: {command}}}}}");
        let file = write(&folder, "sub/config", &config("x", "https://a.test", &user));
        let resolved = Kubeconfig::load(&[file]).unwrap().resolve(None).unwrap();
        assert_eq!(resolved.tls.certificate.unwrap().key, b"K");
        assert!(matches!(resolved.login, Login::Exec(plugin) if plugin.command == path));
    }
}

#[test]
fn null_lists_missing_users_and_unknown_keys_are_accepted() {
    let text = "current-context: 2024\nusers: null\ncolour: red\n\
                contexts: [{name: 2024, context: {cluster: c, more: 1}}]\n\
                clusters: [{name: c, cluster: {server: 'a.test:6443/k8s', insecure-skip-tls-verify: yes}}]";
    let resolved = resolve(text).unwrap();
    assert_eq!(resolved.server.as_str(), "https://a.test:6443/k8s");
    assert!(resolved.tls.insecure);
}

#[test]
fn a_token_is_the_text_as_typed_and_never_travels_in_the_clear() {
    let login = |server| resolve(&config("x", server, "{token: 007123}")).unwrap().login;
    assert!(matches!(login("https://a.test"), Login::Token(token) if token.expose() == "007123"));
    assert!(matches!(login("http://a.test"), Login::None));
}

#[test]
fn faults_name_their_line_and_no_secret() {
    for (text, phrase) in [
        (config("x", "https://a.test", "{token: [hunter2]}"), "config:4: token must be text"),
        (
            config("x", "https://a.test", "{client-certificate-data: hunter2!}"),
            "config:4: client-certificate-data is not",
        ),
        (config("x", "ftp://a.test", "{}"), "config:3: server is not a URL"),
        (config("x", "", "{}"), "config:3: cluster \"c\" has no server"),
        ("hunter2".to_owned(), "config:1: a kubeconfig must be a mapping"),
        ("users:\n- user: {token: \"hunter2".to_owned(), "config:2: "),
        (String::new(), "no cluster is configured: looked for"),
    ] {
        let line = resolve(&text).err().unwrap().to_string();
        assert!(line.contains(phrase) && !line.contains("hunter2"), "{line}");
    }
}
