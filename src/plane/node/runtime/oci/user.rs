//! Who a container runs as, by its security context, its image's `USER`, and the image's own user and group files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use rustix::fs::{Mode, OFlags, ResolveFlags};
use serde::Serialize;

use crate::plane::node::runtime::Security;

const LARGEST_TABLE: u64 = 4 << 20;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct User {
    pub(super) uid: u32,
    pub(super) gid: u32,
    additional_gids: Vec<u32>,
}

/// A line of `/etc/passwd` or `/etc/group`.
struct Row<'a> {
    name: &'a str,
    id: u32,
    /// A user's group, or a group's members.
    fourth: &'a str,
}

impl User {
    /// `of_image` is empty, or `USER[:GROUP]` by name or number.
    pub(super) fn find(root: &Path, of_image: &str, security: &Security) -> io::Result<Self> {
        let (passwd, group) = (table(root, "etc/passwd"), table(root, "etc/group"));
        let asked = security.user.map_or_else(|| of_image.to_owned(), |user| user.to_string());
        let (user, group_name) = asked.split_once(':').unwrap_or((&asked, ""));
        let uid = if user.is_empty() { 0 } else { id_of(user, &passwd, "user")? };
        let account = rows(&passwd).find(|row| row.name == user).or_else(|| rows(&passwd).find(|row| row.id == uid));
        let gid = match security.group {
            Some(gid) => narrow(gid)?,
            None if group_name.is_empty() => account.as_ref().and_then(|row| row.fourth.parse().ok()).unwrap_or(0),
            None => id_of(group_name, &group, "group")?,
        };
        let is_member =
            |row: &Row| account.as_ref().is_some_and(|it| row.fourth.split(',').any(|name| name == it.name));
        let mut additional_gids: Vec<_> = rows(&group).filter(is_member).map(|row| row.id).chain([gid]).collect();
        for gid in &security.supplemental_groups {
            additional_gids.push(narrow(*gid)?);
        }
        additional_gids.sort_unstable();
        additional_gids.dedup();
        Ok(Self { uid, gid, additional_gids })
    }
}

fn narrow(id: i64) -> io::Result<u32> {
    id.try_into().map_err(|_| io::Error::other(format!("{id} is no group id")))
}

fn id_of(name: &str, table: &str, what: &str) -> io::Result<u32> {
    let id = name.parse().ok().or_else(|| rows(table).find(|row| row.name == name).map(|row| row.id));
    id.ok_or_else(|| io::Error::other(format!("the image has no {what} {name:?}")))
}

fn rows(table: &str) -> impl Iterator<Item = Row<'_>> {
    table.lines().filter_map(|line| {
        let mut fields = line.trim().split(':');
        Some(Row { name: fields.next()?, id: fields.nth(1)?.parse().ok()?, fourth: fields.next().unwrap_or_default() })
    })
}

/// Links are followed as the container would follow them. Empty unless it is a plain file.
fn table(root: &Path, name: &str) -> String {
    let read = || -> io::Result<Vec<u8>> {
        let (flags, mut bytes) = (OFlags::PATH | OFlags::CLOEXEC, Vec::new());
        let found =
            File::from(rustix::fs::openat2(File::open(root)?, name, flags, Mode::empty(), ResolveFlags::IN_ROOT)?);
        if found.metadata()?.is_file() {
            File::open(super::helper::shared_path(&found))?.take(LARGEST_TABLE).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    };
    String::from_utf8_lossy(&read().unwrap_or_default()).into_owned()
}
