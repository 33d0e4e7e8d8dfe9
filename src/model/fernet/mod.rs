//! Keystone's Fernet tokens: the numbered keys, and what a token holds.

mod payload;

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use fernet::Fernet;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(crate) use payload::{AuditId, Claims, Payload};

use super::secret::Secret;

/// Keystone's default `[auth] methods`. A method's bit in a token is its place in this list.
pub(crate) const DEFAULT_METHODS: [&str; 7] =
    ["external", "password", "token", "oauth1", "mapped", "application_credential", "ec2credential"];

/// The key that the next rotation makes primary.
pub(crate) const STAGED: u64 = 0;

const VERSION: u8 = 0x80;
/// A version, a time, an IV, one block and a signature.
const SHORTEST_TOKEN: usize = 1 + 8 + 16 + 16 + 32;

/// The keys of one folder, by number. The highest encrypts and all decrypt.
pub(crate) struct Keys(BTreeMap<u64, Fernet>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum KeyRole {
    Staged,
    Primary,
    Secondary,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Opened {
    pub(crate) key: u64,
    pub(crate) issued_at: Timestamp,
    pub(crate) payload: Payload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unopened {
    NotFernet,
    /// Made with another key, or altered since.
    NoKeyFits,
    /// The key with this number fits, but what is inside is no Keystone token.
    ForeignPayload(u64),
}

impl Keys {
    /// Empty files are passed over, as Keystone does. The error is the number of a file that holds no key.
    pub(crate) fn parse(files: &BTreeMap<u64, Vec<u8>>) -> Result<Self, u64> {
        let mut keys = BTreeMap::new();
        for (&number, bytes) in files {
            let text = super::text::decode(bytes).map_err(|_| number)?;
            if !text.trim().is_empty() {
                keys.insert(number, Fernet::new(text.trim()).ok_or(number)?);
            }
        }
        Ok(Self(keys))
    }

    /// The text of a new key file.
    pub(crate) fn generate() -> Secret {
        Secret::new(Fernet::generate_key())
    }

    pub(crate) fn numbers(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.0.keys().copied()
    }

    pub(crate) fn role(&self, number: u64) -> KeyRole {
        match number {
            _ if self.numbers().next_back() == Some(number) => KeyRole::Primary,
            STAGED => KeyRole::Staged,
            _ => KeyRole::Secondary,
        }
    }

    /// `None` without a key.
    pub(crate) fn seal(&self, payload: &Payload, issued_at: Timestamp) -> Option<String> {
        let (_, primary) = self.0.last_key_value()?;
        let padded = primary.encrypt_at_time(&payload.encode(), issued_at.as_second().unsigned_abs());
        Some(padded.trim_end_matches('=').to_owned())
    }

    /// Opens a token however old it is: expiry is in the payload.
    pub(crate) fn open(&self, token: &str) -> Result<Opened, Unopened> {
        let token = token.trim_end_matches('=');
        let issued_at = issue_time(token).ok_or(Unopened::NotFernet)?;
        let padded = format!("{token:=<width$}", width = token.len().next_multiple_of(4));
        let decrypt = |key: &Fernet| key.decrypt_at_time(&padded, None, issued_at.as_second().unsigned_abs()).ok();
        let mut fitting = self.0.iter().rev().filter_map(|(&number, key)| Some((number, decrypt(key)?)));
        let (key, bytes) = fitting.next().ok_or(Unopened::NoKeyFits)?;
        Ok(Opened { key, issued_at, payload: Payload::decode(&bytes).ok_or(Unopened::ForeignPayload(key))? })
    }
}

fn issue_time(token: &str) -> Option<Timestamp> {
    let bytes = URL_SAFE_NO_PAD.decode(token).ok().filter(|bytes| bytes.len() >= SHORTEST_TOKEN)?;
    let seconds = bytes.strip_prefix(&[VERSION])?.first_chunk()?;
    Timestamp::from_second(u64::from_be_bytes(*seconds).try_into().ok()?).ok()
}

/// The names behind a token's method bits, highest first as Keystone lists them. A bit with no name is given as a number.
pub(crate) fn method_names(bits: u64, order: &[impl AsRef<str>]) -> Vec<String> {
    let places = (0..u64::BITS as usize).rev().filter(|place| bits >> place & 1 == 1);
    places
        .map(|place| order.get(place).map_or_else(|| (1u64 << place).to_string(), |name| name.as_ref().into()))
        .collect()
}

/// A method's bit in the default order; 0 for one that is not in it.
pub(crate) fn method_bit(name: &str) -> u64 {
    DEFAULT_METHODS.iter().position(|method| *method == name).map_or(0, |place| 1 << place)
}

/// A time as Keystone writes it.
pub(crate) fn wire_time(time: Timestamp) -> String {
    format!("{time:.6}")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn keys(numbers: &[u64]) -> Keys {
        let key = |number: u64| format!("{}=\r\n", URL_SAFE_NO_PAD.encode([number as u8; 32])).into_bytes();
        Keys::parse(&numbers.iter().map(|&number| (number, key(number))).collect()).unwrap()
    }

    fn payload(claims: Claims) -> Payload {
        let expires_at = "2030-01-02T03:04:05.123456Z".parse().unwrap();
        Payload { user_id: "ab".repeat(16), methods: 6, expires_at, audit_ids: vec![AuditId([7; 16])], claims }
    }

    #[test]
    fn every_scope_survives_sealing_and_a_rotation() {
        let (id, now) = (Some("0f".repeat(16)), Timestamp::from_second(4_000_000_000).unwrap());
        let project = Claims { project_id: id.clone(), ..Claims::default() };
        for claims in [
            Claims::default(),
            Claims { domain_id: id.clone(), ..Claims::default() },
            Claims { domain_id: Some("default".into()), ..Claims::default() },
            Claims { system: Some("all".into()), ..Claims::default() },
            Claims { project_id: Some("sixteen-letters!".into()), ..Claims::default() },
            Claims { trust_id: id.clone(), ..project.clone() },
            Claims { application_credential_id: id, ..project.clone() },
            project,
        ] {
            let token = keys(&[0, 1]).seal(&payload(claims.clone()), now).unwrap();
            assert_eq!(keys(&[0, 1, 2]).open(&token), Ok(Opened { key: 1, issued_at: now, payload: payload(claims) }));
            assert_eq!(keys(&[0, 2, 3]).open(&token), Err(Unopened::NoKeyFits));
        }
    }

    #[test]
    fn methods_are_named_by_their_place() {
        assert_eq!(method_names(6, &DEFAULT_METHODS), ["token", "password"]);
        assert_eq!(method_names(5, &["password"]), ["4", "password"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn an_altered_token_never_opens(place in 0usize..1000, letter in "[A-Za-z0-9_é-]{0,2}") {
            let token = keys(&[1]).seal(&payload(Claims::default()), Timestamp::UNIX_EPOCH).unwrap();
            let place = place % token.len();
            let altered = format!("{}{letter}{}", &token[..place], &token[place + 1..]);
            prop_assert_eq!(keys(&[1]).open(&altered).is_ok(), altered == token);
        }

        #[test]
        fn a_cut_payload_is_refused_and_a_damaged_one_does_not_panic(place in 0usize..1000, byte: u8) {
            let mut bytes = payload(Claims::default()).encode();
            let place = place % bytes.len();
            prop_assert_eq!(Payload::decode(&bytes[..place]), None);
            bytes[place] = byte;
            Payload::decode(&bytes);
        }
    }
}
