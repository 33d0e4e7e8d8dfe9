//! A token's plaintext: a MessagePack array of a kind, the user, the methods, then slots that depend on the kind.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use jiff::Timestamp;
use rmp::encode::ByteBuf;
use rmp::{Marker, decode, encode};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Payload {
    pub(crate) user_id: String,
    /// One bit a method.
    pub(crate) methods: u64,
    pub(crate) expires_at: Timestamp,
    /// The token's own, then that of the first token in its chain of rescopings.
    pub(crate) audit_ids: Vec<AuditId>,
    pub(crate) claims: Claims,
}

/// The scope, and whatever the token was delegated or federated through.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Claims {
    pub(crate) project_id: Option<String>,
    pub(crate) domain_id: Option<String>,
    pub(crate) system: Option<String>,
    pub(crate) trust_id: Option<String>,
    pub(crate) application_credential_id: Option<String>,
    pub(crate) identity_provider_id: Option<String>,
    pub(crate) protocol_id: Option<String>,
    pub(crate) group_ids: Option<Vec<String>>,
    pub(crate) access_token_id: Option<String>,
    pub(crate) thumbprint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AuditId(pub(crate) [u8; 16]);

impl fmt::Display for AuditId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&URL_SAFE_NO_PAD.encode(self.0))
    }
}

type Claim = fn(&mut Claims) -> &mut Option<String>;

#[derive(Clone, Copy)]
enum Slot {
    /// `[true, 16 bytes]` for a UUID, else `[false, text]`.
    Flagged(Claim),
    /// 16 bytes for a UUID, else text.
    Bare(Claim),
    Groups,
    Expiry,
    Audit,
}

/// The slots of each kind of token, indexed by the kind's number.
const LAYOUTS: [&[Slot]; 11] = {
    use Slot::{Audit, Bare, Expiry, Flagged, Groups};
    const PROJECT: Slot = Flagged(|claims| &mut claims.project_id);
    const DOMAIN: Slot = Flagged(|claims| &mut claims.domain_id);
    const PROVIDER: Slot = Flagged(|claims| &mut claims.identity_provider_id);
    const PROTOCOL: Slot = Bare(|claims| &mut claims.protocol_id);
    [
        &[Expiry, Audit],
        &[Bare(|claims| &mut claims.domain_id), Expiry, Audit],
        &[PROJECT, Expiry, Audit],
        &[PROJECT, Expiry, Audit, Bare(|claims| &mut claims.trust_id)],
        &[Groups, PROVIDER, PROTOCOL, Expiry, Audit],
        &[PROJECT, Groups, PROVIDER, PROTOCOL, Expiry, Audit],
        &[DOMAIN, Groups, PROVIDER, PROTOCOL, Expiry, Audit],
        &[PROJECT, Flagged(|claims| &mut claims.access_token_id), Expiry, Audit],
        &[Bare(|claims| &mut claims.system), Expiry, Audit],
        &[PROJECT, Expiry, Audit, Flagged(|claims| &mut claims.application_credential_id)],
        &[PROJECT, DOMAIN, Expiry, Audit, Flagged(|claims| &mut claims.thumbprint)],
    ]
};

/// The kind, the user and the methods.
const LEADING: usize = 3;
const MICROSECONDS: f64 = 1e6;

impl Payload {
    /// Writes the kinds that the plane issues; federated and OAuth tokens are only ever read.
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut claims = self.claims.clone();
        let kind: u8 = match &claims {
            Claims { trust_id: Some(_), .. } => 3,
            Claims { application_credential_id: Some(_), .. } => 9,
            Claims { project_id: Some(_), .. } => 2,
            Claims { domain_id: Some(_), .. } => 1,
            Claims { system: Some(_), .. } => 8,
            _ => 0,
        };
        let layout = LAYOUTS[usize::from(kind)];
        // Writing to memory cannot fail, which is why the results are dropped.
        let mut out = ByteBuf::new();
        let _ = encode::write_array_len(&mut out, (LEADING + layout.len()) as u32);
        let _ = encode::write_uint(&mut out, kind.into());
        write_id(&mut out, &self.user_id, true);
        let _ = encode::write_uint(&mut out, self.methods);
        for slot in layout {
            match slot {
                Slot::Flagged(claim) | Slot::Bare(claim) => {
                    let id = claim(&mut claims).as_deref().unwrap_or_default();
                    write_id(&mut out, id, matches!(slot, Slot::Flagged(_)));
                }
                Slot::Groups => _ = encode::write_array_len(&mut out, 0),
                Slot::Expiry => _ = encode::write_f64(&mut out, self.expires_at.as_microsecond() as f64 / MICROSECONDS),
                Slot::Audit => {
                    let _ = encode::write_array_len(&mut out, self.audit_ids.len() as u32);
                    self.audit_ids.iter().for_each(|id| _ = encode::write_bin(&mut out, &id.0));
                }
            }
        }
        out.into_vec()
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut input = Input(bytes);
        let length = input.array()?;
        let layout = LAYOUTS.get(usize::try_from(input.number()?).ok()?)?;
        if length != LEADING + layout.len() {
            return None;
        }
        let mut payload = Self { user_id: input.flagged_id()??, methods: input.number()?, ..Self::default() };
        for slot in *layout {
            match slot {
                Slot::Flagged(claim) => *claim(&mut payload.claims) = input.flagged_id()?,
                Slot::Bare(claim) => *claim(&mut payload.claims) = Some(input.bare_id()?),
                Slot::Groups => payload.claims.group_ids = (0..input.array()?).map(|_| input.flagged_id()?).collect(),
                Slot::Expiry => {
                    let seconds = decode::read_f64(&mut input.0).ok()?;
                    payload.expires_at = Timestamp::from_microsecond((seconds * MICROSECONDS).round() as i64).ok()?;
                }
                Slot::Audit => {
                    let ids = (0..input.array()?).map(|_| input.bytes()?.try_into().ok().map(AuditId));
                    payload.audit_ids = ids.collect::<Option<_>>()?;
                }
            }
        }
        (input.0.is_empty() && !payload.audit_ids.is_empty()).then_some(payload)
    }
}

fn write_id(out: &mut ByteBuf, id: &str, flagged: bool) {
    let uuid = hex::decode(id).ok().filter(|bytes| bytes.len() == 16);
    if flagged {
        let _ = encode::write_array_len(out, 2);
        let _ = encode::write_bool(out, uuid.is_some());
    }
    let _ = match uuid {
        Some(bytes) => encode::write_bin(out, &bytes),
        None => encode::write_str(out, id),
    };
}

struct Input<'a>(&'a [u8]);

impl<'a> Input<'a> {
    fn array(&mut self) -> Option<usize> {
        decode::read_array_len(&mut self.0).ok()?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        decode::read_int(&mut self.0).ok()
    }

    fn next_is_binary(&self) -> bool {
        matches!(self.0.first().copied().map(Marker::from_u8), Some(Marker::Bin8 | Marker::Bin16 | Marker::Bin32))
    }

    /// Binary or text alike, because old Keystones wrote bytes as text.
    fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = match self.next_is_binary() {
            true => decode::read_bin_len(&mut self.0),
            false => decode::read_str_len(&mut self.0),
        };
        self.0.split_off(..usize::try_from(length.ok()?).ok()?)
    }

    fn bare_id(&mut self) -> Option<String> {
        let (binary, bytes) = (self.next_is_binary(), self.bytes()?);
        match std::str::from_utf8(bytes) {
            Ok(text) if !(binary && bytes.len() == 16) => Some(text.to_owned()),
            _ => Some(hex::encode(bytes)),
        }
    }

    /// The inner `None` is an id that the token leaves empty.
    fn flagged_id(&mut self) -> Option<Option<String>> {
        self.array().filter(|length| *length == 2)?;
        let is_uuid = decode::read_bool(&mut self.0).ok()?;
        if let Some(rest) = self.0.strip_prefix(&[Marker::Null.to_u8()]) {
            self.0 = rest;
            return Some(None);
        }
        let bytes = self.bytes()?;
        Some(Some(if is_uuid { hex::encode(bytes) } else { String::from_utf8(bytes.to_vec()).ok()? }))
    }
}
