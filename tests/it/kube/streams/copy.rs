use tar::{EntryType, Header};

use super::cluster::{V5, speaking};
use crate::support::Sandbox;

#[test]
fn files_and_folders_go_there_and_back() {
    let script = r#"
        mkdir -p site/empty site/deep pod/www; head -c 300000 /dev/urandom >"site/deep/$(printf 'long%.0s' {1..40}) é"
        echo run >site/-run; chmod +x site/-run
        cairn cp site web:copy; diff -r site pod/copy
        cairn cp site web:www; diff -r site pod/www/site
        cairn cp site/. web:www; cmp site/-run pod/www/-run
        cairn cp site/-run default/web:-one; test -x pod/-one

        ln pod/copy/-run pod/copy/twin; ln -s /etc pod/copy/link
        cairn cp "web:$PWD/pod/copy/" back 2>said; grep -q 'skipping symlink: "./copy/link" -> "/etc"' said
        test -x back/-run; cmp back/-run back/twin; rm back/twin; diff -r site back
        cairn cp --no-preserve web:-one ./a:b; cmp a:b site/-run; test ! -x a:b
        cairn cp web:-one site/empty; cmp site/empty/-one site/-run
        cairn cp web:www/. all; diff -r pod/www all
        cairn cp web:-one /dev/stdout | cat"#;
    assert_eq!(speaking(V5).bash(script).ok(), "run\n");
}

#[test]
fn what_is_missing_is_named_and_nothing_is_lost() {
    let sandbox = speaking(V5);
    sandbox.write("kept", "old");
    sandbox.cairn("cp web:missing kept").fails("missing: Cannot stat");
    sandbox.cairn("cp missing web:a").fails("cannot read missing");
    sandbox.cairn("cp kept web:no/such/folder").fails("no/such");
    sandbox.cairn("cp a b").misuse("must be a remote file specification");
    sandbox.cairn("cp web:a web:b").misuse("must be a local file specification");

    let whole = archive(&[("data", EntryType::Regular, &"x".repeat(5000))]);
    send(&sandbox, &whole[..3000]);
    sandbox.cairn("cp web:data kept").fails("it ends within \"data\"");
    assert_eq!(sandbox.bash("cat kept; ls -A").ok(), "old.kube\nkept\npod\n");
}

/// Each entry is a name as it is written, a kind, and its contents or where it leads.
fn archive(entries: &[(&str, EntryType, &str)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for (name, kind, text) in entries {
        let (mut header, contents) = (Header::new_gnu(), if kind.is_file() { text.as_bytes() } else { &[] });
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        if !kind.is_file() {
            header.set_link_name_literal(text).unwrap();
        }
        header.set_entry_type(*kind);
        header.set_mode(0o4755);
        header.set_size(contents.len() as u64);
        header.set_cksum();
        builder.append(&header, contents).unwrap();
    }
    builder.into_inner().unwrap()
}

/// Makes the pod's tar answer with these bytes.
fn send(sandbox: &Sandbox, archive: &[u8]) {
    sandbox.write("pod/sent.tar", archive);
    sandbox.bash("mkdir -p pod/bin; printf '#!/bin/sh\\ncat sent.tar' >pod/bin/tar; chmod +x pod/bin/tar").ok();
}

#[test]
fn no_archive_writes_outside_its_target() {
    use EntryType::{Fifo, Link, Regular, Symlink};
    let sandbox = speaking(V5);
    let secret = sandbox.write("outside/secret", "mine");
    let (absolute, refused) = (secret.to_str().unwrap(), Some("outside of what was asked for"));
    for (entries, failure) in [
        (&[("data/../outside/secret", Regular, "theirs")][..], refused),
        (&[("../outside/secret", Regular, "theirs")], refused),
        (&[(absolute, Regular, "theirs")], refused),
        (&[("database", Regular, "theirs")], refused),
        (&[("data/out", Symlink, "../outside"), ("data/out/secret", Regular, "theirs")], None),
        (&[("data/hard", Link, absolute), ("data/hard2", Link, "data/to-file"), ("data/pipe", Fifo, "")], None),
        (&[("data/to-file", Regular, "theirs"), ("data/same-file", Regular, "theirs")], None),
        (&[("data/to-folder/secret", Regular, "theirs")], Some("is a symbolic link")),
        (&[("data", Symlink, "outside")], Some("is a symbolic link")),
    ] {
        let links = "rm -rf target; mkdir target; ln outside/secret target/same-file
            ln -s ../outside target/to-folder; ln -s ../outside/secret target/to-file";
        sandbox.bash(links).ok();
        send(&sandbox, &archive(entries));
        let run = sandbox.cairn("cp web:data target");
        match failure {
            Some(phrase) => run.fails(phrase),
            None => run.ok(),
        };
        let left = "cat outside/*; ls; find target -perm /4000 -o -type p -o -name 'hard*' -o -name out -type l";
        assert_eq!(sandbox.bash(left).ok(), "mineoutside\npod\ntarget\n", "{entries:?}");
    }
}
