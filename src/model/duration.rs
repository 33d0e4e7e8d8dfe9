//! Durations as kubectl reads and shows them.

use std::time::Duration;

const MINUTE: i64 = 60;
const HOUR: i64 = 60 * MINUTE;
const DAY: i64 = 24 * HOUR;
const YEAR: i64 = 365 * DAY;

/// Reads Go's form (`90s`, `1h30m`, `1.5h`), plus `d` for days. Only zero may lack a unit.
pub(crate) fn parse(text: &str) -> Result<Duration, String> {
    let bad = || format!("{text:?} is not a duration such as 30s, 5m or 1h30m");
    if text == "0" {
        return Ok(Duration::ZERO);
    }
    let numeric = |c: char| c.is_ascii_digit() || c == '.';
    let (mut rest, mut seconds) = (text, 0.0);
    loop {
        let (number, tail) = rest.split_at(rest.find(|c| !numeric(c)).ok_or_else(bad)?);
        let (unit, tail) = tail.split_at(tail.find(numeric).unwrap_or(tail.len()));
        let scale = match unit {
            "ns" => 1e-9,
            "us" | "µs" => 1e-6,
            "ms" => 1e-3,
            "s" => 1.0,
            "m" => MINUTE as f64,
            "h" => HOUR as f64,
            "d" => DAY as f64,
            _ => return Err(bad()),
        };
        seconds += number.parse::<f64>().map_err(|_| bad())? * scale;
        rest = tail;
        if rest.is_empty() {
            break;
        }
    }
    // Go's own limit, which also keeps every deadline computed from it in range.
    if seconds > (292 * YEAR) as f64 {
        return Err(format!("{text} is too long a duration"));
    }
    Ok(Duration::from_secs_f64(seconds))
}

/// An age as kubectl's AGE column has it: two or three significant digits.
pub(crate) fn human(seconds: i64) -> String {
    const UNITS: [(i64, char); 5] = [(1, 's'), (MINUTE, 'm'), (HOUR, 'h'), (DAY, 'd'), (YEAR, 'y')];
    // Below this age: the unit to count in, and whether the next smaller one follows.
    const STEPS: [(i64, usize, bool); 8] = [
        (2 * MINUTE, 0, false),
        (10 * MINUTE, 1, true),
        (3 * HOUR, 1, false),
        (8 * HOUR, 2, true),
        (2 * DAY, 2, false),
        (8 * DAY, 3, true),
        (2 * YEAR, 3, false),
        (8 * YEAR, 4, true),
    ];
    if seconds < -1 {
        return "<invalid>".to_owned();
    }
    let seconds = seconds.max(0);
    let (_, unit, detailed) = STEPS.into_iter().find(|(below, ..)| seconds < *below).unwrap_or((0, 4, false));
    let (size, letter) = UNITS[unit];
    let mut text = format!("{}{letter}", seconds / size);
    if detailed {
        let (smaller, letter) = UNITS[unit - 1];
        if seconds % size >= smaller {
            text += &format!("{}{letter}", seconds % size / smaller);
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_go_durations() {
        for (text, millis) in [("0", 0), ("250ms", 250), ("1h30m", 5_400_000), ("1.5m", 90_000), ("2d", 172_800_000)] {
            assert_eq!(parse(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "5", "h", "-1h", "1x", "1h5", "1..2s", "99999999999999999999h"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn shows_ages_as_kubectl_does() {
        for (seconds, text) in [
            (-5, "<invalid>"),
            (-1, "0s"),
            (119, "119s"),
            (120, "2m"),
            (125, "2m5s"),
            (10 * MINUTE + 5, "10m"),
            (3 * HOUR + MINUTE, "3h1m"),
            (47 * HOUR, "47h"),
            (2 * DAY + HOUR, "2d1h"),
            (400 * DAY, "400d"),
            (2 * YEAR + DAY, "2y1d"),
            (9 * YEAR + DAY, "9y"),
        ] {
            assert_eq!(human(seconds), text);
        }
    }
}
