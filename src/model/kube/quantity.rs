//! Resource amounts such as `500m` and `1Gi`.

use std::fmt;
use std::str::FromStr;

const NANO: i128 = 1_000_000_000;
const DECIMAL: [&str; 10] = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: [&str; 7] = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Decimal,
    Binary,
    Exponent,
}

/// An exact amount, rounded away from zero to billionths. It displays in canonical form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantity {
    nanos: i128,
    notation: Notation,
}

impl Quantity {
    pub(crate) fn count(units: i64) -> Self {
        Self { nanos: i128::from(units) * NANO, notation: Notation::Decimal }
    }

    /// Another amount, to be written as this one is.
    pub(crate) fn with_nanos(self, nanos: i128) -> Self {
        Self { nanos, ..self }
    }

    /// The sum is written as its first term that is not zero.
    pub(crate) fn plus(self, other: Self) -> Self {
        (if self.nanos == 0 { other } else { self }).with_nanos(self.nanos.saturating_add(other.nanos))
    }

    /// For comparing amounts.
    pub(crate) fn nanos(self) -> i128 {
        self.nanos
    }

    /// Thousandths, rounded up.
    pub(crate) fn millis(self) -> i64 {
        self.in_units_of(NANO / 1000)
    }

    /// Whole units, rounded up.
    pub(crate) fn units(self) -> i64 {
        self.in_units_of(NANO)
    }

    /// Resource lists keep nothing finer than thousandths.
    pub(crate) fn rounded_to_millis(self) -> Self {
        let step = (NANO / 1000).unsigned_abs();
        let rounded = i128::try_from(self.nanos.unsigned_abs().div_ceil(step) * step).unwrap_or(i128::MAX);
        Self { nanos: rounded * self.nanos.signum(), ..self }
    }

    fn in_units_of(self, unit: i128) -> i64 {
        let magnitude = i64::try_from(self.nanos.unsigned_abs().div_ceil(unit.unsigned_abs())).unwrap_or(i64::MAX);
        if self.nanos < 0 { -magnitude } else { magnitude }
    }
}

impl FromStr for Quantity {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        parse(text).ok_or_else(|| format!("{text:?} is not a quantity such as 500m, 2 or 1Gi"))
    }
}

fn parse(text: &str) -> Option<Quantity> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(unsigned.len());
    let (number, suffix) = unsigned.split_at(end);
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;

    let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix).map(|index| index as i32);
    let (notation, factor, exponent) = match (position(&DECIMAL), position(&BINARY)) {
        (Some(index), _) => (Notation::Decimal, 1, 3 * index - 9),
        (_, Some(index)) => (Notation::Binary, 1 << (10 * index), 0),
        _ => (Notation::Exponent, 1, suffix.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?.into()),
    };
    let shift = exponent + 9 - i32::try_from(fraction.len()).ok()?;
    let (scaled, power) = (digits.checked_mul(factor)?, 10_i128.checked_pow(shift.unsigned_abs()));
    let mut nanos = match power {
        _ if scaled == 0 => 0,
        _ if shift >= 0 => scaled.checked_mul(power?)?,
        Some(power) => (scaled - 1) / power + 1,
        None => 1,
    };
    if notation == Notation::Binary {
        nanos = nanos.min(i128::from(i64::MAX) * NANO);
    }
    Some(Quantity { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation })
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reduce = |mut value: i128, base: i128, most: usize| {
            let mut steps = 0;
            while value % base == 0 && steps < most {
                (value, steps) = (value / base, steps + 1);
            }
            (value, steps)
        };
        if self.nanos == 0 {
            return f.write_str("0");
        }
        if self.notation == Notation::Binary && self.nanos % NANO == 0 && self.nanos.abs() >= 1024 * NANO {
            let (value, steps) = reduce(self.nanos / NANO, 1024, BINARY.len() - 1);
            return write!(f, "{value}{}", BINARY[steps]);
        }
        match reduce(self.nanos, 1000, DECIMAL.len() - 1) {
            (value, steps) if self.notation == Notation::Exponent && steps != 3 => {
                write!(f, "{value}e{}", 3 * steps as i32 - 9)
            }
            (value, steps) => write!(f, "{value}{}", DECIMAL[steps]),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::seeded;

    #[test]
    fn shows_the_canonical_form() {
        for (text, canonical) in [
            ("0.5", "500m"),
            ("1000m", "1"),
            ("1500m", "1500m"),
            ("1000000000", "1G"),
            ("1e9", "1e9"),
            ("12e4", "120e3"),
            ("1024Mi", "1Gi"),
            ("1.5Gi", "1536Mi"),
            ("0.5Ki", "512"),
            ("0.1Ki", "102400m"),
            ("1E", "1E"),
            ("-.5", "-500m"),
            ("0.0000000001", "1n"),
            ("0Gi", "0"),
        ] {
            assert_eq!(text.parse::<Quantity>().unwrap().to_string(), canonical, "{text}");
        }
        for text in ["", "Gi", "1GB", "1.2.3", "1 Gi", "--1", "1e", "1e9999", "1K"] {
            assert!(text.parse::<Quantity>().is_err(), "{text}");
        }
    }

    #[test]
    fn rounds_up() {
        let amount: Quantity = "1100u".parse().unwrap();
        assert_eq!((amount.millis(), amount.units(), amount.rounded_to_millis().to_string()), (2, 1, "2m".to_owned()));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_canonical_form_keeps_the_amount(text in "[+-]?[0-9]{0,24}\\.?[0-9]{0,24}([numkMGTPE]|[KMGTPE]i|e-?[0-9]{1,3})?") {
            if let Ok(amount) = text.parse::<Quantity>() {
                prop_assert_eq!(amount.to_string().parse::<Quantity>().map(Quantity::nanos), Ok(amount.nanos()));
            }
        }
    }
}
