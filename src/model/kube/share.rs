//! A number of replicas, given outright or as a percentage.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    Count(u32),
    Percent(u32),
}

impl Share {
    pub(crate) fn of(given: &IntOrString) -> Option<Self> {
        match given {
            IntOrString::Int(count) => u32::try_from(*count).ok().map(Self::Count),
            IntOrString::String(text) => text.strip_suffix('%')?.parse().ok().map(Self::Percent),
        }
    }

    pub(crate) fn rounded_down(self, total: i64) -> i64 {
        self.hundredths(total) / 100
    }

    pub(crate) fn rounded_up(self, total: i64) -> i64 {
        self.hundredths(total).saturating_add(99) / 100
    }

    fn hundredths(self, total: i64) -> i64 {
        match self {
            Self::Count(count) => i64::from(count) * 100,
            Self::Percent(percent) => i64::from(percent).saturating_mul(total),
        }
    }
}
