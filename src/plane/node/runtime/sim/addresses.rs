//! Pod addresses from 10.244.0.0/16, where nothing answers. They are given out in turn.

use std::collections::HashSet;
use std::net::Ipv4Addr;

const FIRST: Ipv4Addr = Ipv4Addr::new(10, 244, 0, 2);
const COUNT: u32 = 0xfffd;

pub(super) struct Addresses {
    taken: HashSet<String>,
    next: u32,
}

impl Addresses {
    pub(super) fn without(taken: HashSet<String>) -> Self {
        Self { taken, next: 0 }
    }

    pub(super) fn take(&mut self) -> Option<String> {
        (0..COUNT).find_map(|_| {
            let address = Ipv4Addr::from_bits(FIRST.to_bits() + self.next).to_string();
            self.next = (self.next + 1) % COUNT;
            self.taken.insert(address.clone()).then_some(address)
        })
    }

    pub(super) fn free(&mut self, address: &str) {
        self.taken.remove(address);
    }
}
