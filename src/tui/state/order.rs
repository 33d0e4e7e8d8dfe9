//! Sorts rows by a column, as whatever all of its cells turn out to be.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::model::disk::size;
use crate::model::kube::quantity::Quantity;
use crate::tui::item::{self, Item};

/// A column of a list: the namespace is 0, and the server's follow.
pub(crate) type Slot = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub(crate) slot: Slot,
    pub(crate) descending: bool,
}

type Reading = fn(&Item, Slot) -> Option<i128>;

/// `5m` is a quantity beside `2`, and a duration beside `2h`.
const READINGS: [Reading; 4] = [
    |item, slot| Some(-i128::from(item.moment(slot.checked_sub(1)?)?.as_second())),
    |item, slot| text(item, slot).parse().ok().map(Quantity::nanos),
    |item, slot| item::seconds(text(item, slot)).map(i128::from),
    |item, slot| size::parse(text(item, slot)).ok().map(i128::from),
];

fn text(item: &Item, slot: Slot) -> &str {
    slot.checked_sub(1).map_or(item.namespace(), |index| item.raw(index))
}

/// Rows that tie keep their order.
pub(super) fn sort(items: &mut Vec<Arc<Item>>, Order { slot, descending }: Order) {
    let directed = |order: Ordering| if descending { order.reverse() } else { order };
    let is_blank = |item: &Item| matches!(text(item, slot), "" | "<none>" | "<unknown>" | "<unset>");
    let numbers = READINGS.iter().find_map(|read| {
        let number = |item: &Arc<Item>| read(item, slot).map(Some).or_else(|| is_blank(item).then_some(None));
        let numbers: Vec<_> = items.iter().map(number).collect::<Option<_>>()?;
        numbers.iter().any(Option::is_some).then_some(numbers)
    });
    let mut places: Vec<_> = (0..items.len()).collect();
    match numbers {
        Some(numbers) => places.sort_by(|a, b| directed(numbers[*a].cmp(&numbers[*b]))),
        None => {
            let keys: Vec<_> = items.iter().map(|item| natural(text(item, slot))).collect();
            places.sort_by(|a, b| directed(keys[*a].cmp(&keys[*b])));
        }
    }
    *items = places.into_iter().map(|place| items[place].clone()).collect();
}

/// Bytes that order as people expect: without case, and `node-9` before `node-10`.
fn natural(text: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(text.len() + 8);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.extend([b'0', u8::try_from(run.len()).unwrap_or(u8::MAX)]);
        }
        key.extend(run.iter().map(u8::to_ascii_lowercase));
    }
    key
}
