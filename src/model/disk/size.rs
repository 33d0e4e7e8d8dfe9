//! Numbers of bytes as people write them.

const UNITS: [&str; 6] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];

/// Reads `4096`, `512M`, `1.5GiB` or `10GB`. A unit is a power of 1,024, unless it is written like `GB`.
pub(crate) fn parse(text: &str) -> Result<u64, String> {
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = unit.trim().to_ascii_uppercase();
    let power = "KMGTP".find(unit.chars().next().unwrap_or('B')).map_or(0, |index| index + 1);
    let base: Option<u64> = match (power, &unit[power.min(1)..]) {
        (0, "" | "B") | (1.., "" | "I" | "IB") => Some(1024),
        (1.., "B") => Some(1000),
        _ => None,
    };
    let bytes = base.zip(number.parse::<f64>().ok()).map(|(base, number)| number * base.pow(power as u32) as f64);
    let bytes = bytes.filter(|bytes| *bytes < i64::MAX as f64);
    bytes.map(|bytes| bytes as u64).ok_or_else(|| "expected a size such as 4096, 512MiB or 10GiB".to_owned())
}

/// `1.5 GiB`, `512 B`.
pub(crate) fn human(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
    let number = format!("{:.1}", bytes as f64 / (1u64 << (10 * power)) as f64);
    format!("{} {}", number.trim_end_matches(".0"), UNITS[power])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_read_and_shown() {
        for (text, bytes) in [("0", 0), ("4096", 4096), ("1k", 1024), ("1.5GiB", 3 << 29), ("2 MB", 2_000_000)] {
            assert_eq!(parse(text), Ok(bytes), "{text}");
        }
        for text in ["", "GiB", "-1", "1X", "1é", "1.2.3", "99999P", "1Bi"] {
            assert!(parse(text).is_err(), "{text}");
        }
        assert_eq!([0, 1000, 1 << 20, 3 << 29].map(human), ["0 B", "1000 B", "1 MiB", "1.5 GiB"]);
    }
}
