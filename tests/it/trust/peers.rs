//! The client, against servers that stall or lie.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::Sandbox;

/// A server that answers every request with these bytes, and then hangs up or stays silent.
fn answering(answer: &'static str, hangs_up: bool) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let mut open = Vec::new();
        for mut stream in listener.incoming().flatten() {
            BufReader::new(&stream).lines().map_while(Result::ok).find(String::is_empty);
            // The client may have left.
            let _ = stream.write_all(answer.as_bytes());
            open.extend((!hangs_up).then_some(stream));
        }
    });
    url
}

#[test]
fn a_body_that_is_not_as_announced_fails_every_client_cleanly() {
    for (answer, hangs_up) in [
        ("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{}", true),
        ("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n{}", false),
        ("HTTP/1.1 200 OK\r\nContent-Length: 9000000000000000000\r\n\r\n{}", true),
        ("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{\"images\": []}", true),
        ("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nfffffffffffffff\r\n{}", true),
        ("HTTP/1.1 200 OK\r\nContent-Le", false),
    ] {
        let url = answering(answer, hangs_up);
        for line in [
            "get pods -s URL",
            "image list --os-auth-url URL --os-token t",
            "project list --os-auth-url URL --os-username u --os-password p",
        ] {
            let patience = if hangs_up { "30s" } else { "200ms" };
            let run =
                Sandbox::new().cairn(&format!("{} --request-timeout={patience} -o json", line.replace("URL", &url)));
            let failure = run.fails(r#""reason":"#);
            assert!(!failure.contains(r#""Config""#), "{line}: {failure}");
        }
    }
}
