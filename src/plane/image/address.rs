//! Which addresses a stranger's URL may lead to.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// Blocks that are not routed on the public internet, as first address and prefix length.
const CLOSED_V4: [([u8; 4], u32); 13] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

/// Whether `host`, which resolved to `address`, may be fetched from.
pub(super) fn may_fetch(host: &str, address: IpAddr, allowed_hosts: &[String]) -> bool {
    allowed_hosts.iter().any(|allowed| allowed == host)
        || match address.to_canonical() {
            IpAddr::V4(address) => is_public_v4(address),
            IpAddr::V6(address) => is_public_v6(address),
        }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    CLOSED_V4.iter().all(|(first, length)| (address.to_bits() ^ u32::from_be_bytes(*first)) >> (32 - length) != 0)
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64 and 6to4 carry an IPv4 address, which is where the packets end up.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        // Teredo with the other protocol blocks, and documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] => false,
        [first, ..] => (0x2000..0x3fff).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_public_addresses_and_named_hosts_pass() {
        let passes = |host, address: &str| may_fetch(host, address.parse().unwrap(), &["mirror".to_owned()]);
        let closed = "0.0.0.0 10.1.2.3 100.127.0.1 127.9.9.9 169.254.0.9 172.31.255.255 192.168.0.1 198.19.0.1 \
                      224.0.0.1 255.255.255.255 :: ::1 ::127.0.0.1 ::ffff:10.0.0.1 64:ff9b::7f00:1 2002:a00:1:: \
                      2001::1 fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
        for address in closed.split_whitespace() {
            assert!(!passes("other", address) && passes("mirror", address), "{address}");
        }
        let public = "9.255.255.255 11.0.0.0 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 ::ffff:11.0.0.1 \
                      64:ff9b::b00:1 2002:b00:1:: 2a00::1";
        for address in public.split_whitespace() {
            assert!(passes("other", address), "{address}");
        }
    }
}
