//! Amounts of resources, laid out for the inner loops.

use std::sync::Arc;

use crate::model::kube::pod::resources::{Amounts, CPU, MEMORY};

pub(super) const STORAGE: &str = "ephemeral-storage";

/// CPU in thousandths and all else in whole units.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Resources {
    pub(super) cpu: i64,
    pub(super) memory: i64,
    others: Vec<(Arc<str>, i64)>,
}

impl Resources {
    pub(super) fn of(amounts: &Amounts) -> Self {
        let others = amounts.iter().filter(|(name, _)| ![CPU, MEMORY].contains(name));
        let others = others.map(|(name, amount)| (name.into(), amount)).collect();
        Self { cpu: amounts.get(CPU), memory: amounts.get(MEMORY), others }
    }

    #[inline]
    pub(super) fn get(&self, name: &str) -> i64 {
        match name {
            CPU => self.cpu,
            MEMORY => self.memory,
            _ => self.others.iter().find(|(own, _)| **own == *name).map_or(0, |(_, amount)| *amount),
        }
    }

    /// Those above zero.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, i64)> {
        let others = self.others.iter().map(|(name, amount)| (&**name, *amount));
        [(CPU, self.cpu), (MEMORY, self.memory)].into_iter().chain(others).filter(|(_, amount)| *amount > 0)
    }

    /// Adds `other`, or takes it away if `sign` is -1.
    pub(super) fn add(&mut self, other: &Self, sign: i64) {
        let add = |sum: &mut i64, amount: i64| *sum = sum.saturating_add(amount.saturating_mul(sign));
        add(&mut self.cpu, other.cpu);
        add(&mut self.memory, other.memory);
        for (name, amount) in &other.others {
            let known = self.others.iter().position(|(own, _)| own == name);
            let position = known.unwrap_or_else(|| {
                self.others.push((name.clone(), 0));
                self.others.len() - 1
            });
            add(&mut self.others[position].1, *amount);
        }
    }
}

/// An amount as a quantity that a manifest would take, never rounded up: `1.5`, `250m`, `7.75Gi`.
pub(crate) fn amount_text(resource: &str, amount: i64) -> String {
    let decimal = |whole: i64, fraction: i64, digits: usize| {
        format!("{whole}.{fraction:0digits$}").trim_end_matches('0').trim_end_matches('.').to_owned()
    };
    let in_bytes = [MEMORY, STORAGE, "storage"].contains(&resource) || resource.starts_with("hugepages-");
    let unit = [("Ti", 40), ("Gi", 30), ("Mi", 20), ("Ki", 10)].into_iter().find(|(_, shift)| amount >> shift > 0);
    match (resource, unit) {
        (CPU, _) if amount >= 1000 => decimal(amount / 1000, amount % 1000, 3),
        (CPU, _) if amount != 0 => format!("{amount}m"),
        (_, Some((suffix, shift))) if in_bytes => {
            decimal(amount >> shift, ((amount % (1 << shift)) * 100) >> shift, 2) + suffix
        }
        _ => amount.to_string(),
    }
}

/// With what it is of: `4 CPU`, `1Gi memory`.
pub(super) fn shown_amount(resource: &str, amount: i64) -> String {
    format!("{} {}", amount_text(resource, amount), shown_name(resource))
}

pub(super) fn shown_name(resource: &str) -> &str {
    if resource == CPU { "CPU" } else { resource }
}
