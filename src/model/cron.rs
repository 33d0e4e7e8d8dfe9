//! A CronJob's schedule: five fields or an `@word`, read in a time zone.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

/// Upstream gives up on a schedule that does not fire in this many years.
const HORIZON_YEARS: i16 = 5;
const WORDS: [(&str, &str); 7] = [
    ("@yearly", "0 0 1 1 *"),
    ("@annually", "0 0 1 1 *"),
    ("@monthly", "0 0 1 * *"),
    ("@weekly", "0 0 * * 0"),
    ("@daily", "0 0 * * *"),
    ("@midnight", "0 0 * * *"),
    ("@hourly", "0 * * * *"),
];
const MONTHS: &[&str] = &["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS: &[&str] = &["sun", "mon", "tue", "wed", "thu", "fri", "sat"];

#[derive(Clone, Debug)]
pub(crate) enum Schedule {
    Every(SignedDuration),
    Calendar(Calendar),
}

#[derive(Clone, Debug)]
pub(crate) struct Calendar {
    minutes: Set,
    hours: Set,
    days: Set,
    months: Set,
    weekdays: Set,
    zone: TimeZone,
}

#[derive(Clone, Copy, Debug, Default)]
struct Set {
    bits: u64,
    /// Written as `*`, which is not the same as naming every day.
    starred: bool,
}

/// A zone by its name in the IANA database.
pub(crate) fn time_zone(name: &str) -> Result<TimeZone, String> {
    // The lookup ignores case, and upstream's does not.
    let exact = TimeZone::get(name).ok().filter(|zone| zone.iana_name() == Some(name));
    exact.ok_or_else(|| format!("unknown time zone {name}"))
}

impl Schedule {
    /// Takes `spec.schedule` and `spec.timeZone`. With no zone in either, times are in UTC.
    pub(crate) fn parse(text: &str, zone: Option<&str>) -> Result<Self, String> {
        let (zone, text) = match text.strip_prefix("TZ=").or(text.strip_prefix("CRON_TZ=")) {
            Some(rest) => rest.split_once(' ').map_or((Some(rest), ""), |(name, text)| (Some(name), text.trim())),
            None => (zone, text),
        };
        let zone = zone.map_or(Ok(TimeZone::UTC), time_zone)?;
        if let Some(period) = text.strip_prefix("@every ") {
            // Go has no unit for days.
            let read = super::duration::parse(period).ok().filter(|_| !period.contains('d'));
            let seconds = read.and_then(|period| i64::try_from(period.as_secs()).ok());
            let seconds = seconds.ok_or_else(|| format!("failed to parse duration {period}"))?;
            return Ok(Self::Every(SignedDuration::from_secs(seconds.max(1))));
        }
        let text = match WORDS.iter().find(|(word, _)| *word == text) {
            Some((_, fields)) => fields,
            None if text.starts_with('@') => return Err(format!("unrecognized descriptor: {text}")),
            None => text,
        };
        let fields: Vec<_> = text.split_whitespace().collect();
        let [minutes, hours, days, months, weekdays] = fields[..] else {
            return Err(format!("expected exactly 5 fields, found {}: [{}]", fields.len(), fields.join(" ")));
        };
        Ok(Self::Calendar(Calendar {
            minutes: Set::read(minutes, 0, 59, &[])?,
            hours: Set::read(hours, 0, 23, &[])?,
            days: Set::read(days, 1, 31, &[])?,
            months: Set::read(months, 1, 12, MONTHS)?,
            weekdays: Set::read(weekdays, 0, 6, WEEKDAYS)?,
            zone,
        }))
    }

    /// The first time that it fires strictly after `time`, or `None` if it never does.
    pub(crate) fn next_after(&self, time: Timestamp) -> Option<Timestamp> {
        match self {
            Self::Every(period) => Timestamp::from_second(time.as_second()).ok()?.checked_add(*period).ok(),
            Self::Calendar(calendar) => calendar.next_after(time),
        }
    }
}

impl Calendar {
    /// Walks real time, so an hour that the clocks skip never fires, and one that they repeat fires twice.
    fn next_after(&self, time: Timestamp) -> Option<Timestamp> {
        let last_year = self.zone.to_datetime(time).year().saturating_add(HORIZON_YEARS);
        let mut minute = time.as_second().div_euclid(60) + 1;
        loop {
            let candidate = Timestamp::from_second(minute * 60).ok()?;
            let local = self.zone.to_datetime(candidate);
            if local.year() > last_year {
                return None;
            }
            minute += if !self.covers(local.date()) || !self.hours.has(local.hour()) {
                60 - i64::from(local.minute())
            } else if self.minutes.has(local.minute()) {
                return Some(candidate);
            } else {
                1
            };
        }
    }

    fn covers(&self, date: Date) -> bool {
        let (day, weekday) = (self.days.has(date.day()), self.weekdays.has(date.weekday().to_sunday_zero_offset()));
        let both_needed = self.days.starred || self.weekdays.starred;
        self.months.has(date.month()) && if both_needed { day && weekday } else { day || weekday }
    }
}

impl Set {
    fn read(field: &str, least: usize, most: usize, names: &[&str]) -> Result<Self, String> {
        let number = |text: &str| text.parse::<usize>().map_err(|_| format!("{text:?} is not a number: {field}"));
        let value = |text: &str| match names.iter().position(|name| name.eq_ignore_ascii_case(text)) {
            Some(index) => Ok(least + index),
            None => number(text),
        };
        let mut set = Self::default();
        for term in field.split(',').filter(|term| !term.is_empty()) {
            let (range, step) = term.split_once('/').map_or((term, None), |(range, step)| (range, Some(step)));
            let (step, starred) = (step.map(number).transpose()?, matches!(range, "*" | "?"));
            let (first, last) = match range.split_once('-') {
                _ if starred => (least, most),
                Some((first, last)) => (value(first)?, value(last)?),
                None => (value(range)?, if step.is_some() { most } else { value(range)? }),
            };
            if first < least || last > most || first > last {
                return Err(format!("{term} is not a rising range within {least}-{most}"));
            }
            if step == Some(0) {
                return Err(format!("step of range should be a positive number: {term}"));
            }
            set.bits = (first..=last).step_by(step.unwrap_or(1)).fold(set.bits, |bits, value| bits | 1 << value);
            set.starred |= starred && step.is_none_or(|step| step == 1);
        }
        Ok(set)
    }

    fn has(self, value: i8) -> bool {
        self.bits >> value & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fires_when_upstream_would() {
        let cases = [
            ("*/15 * * * *", None, "2025-01-01T00:15:00Z", Some("2025-01-01T00:30:00Z")),
            ("@weekly", None, "2025-01-01T00:00:00Z", Some("2025-01-05T00:00:00Z")),
            ("@every 1h30m", None, "2025-01-01T00:00:07Z", Some("2025-01-01T01:30:07Z")),
            ("0 0 13 * FRI", None, "2025-01-01T00:00:00Z", Some("2025-01-03T00:00:00Z")),
            ("0 0 ? * fri", None, "2025-01-04T00:00:00Z", Some("2025-01-10T00:00:00Z")),
            ("0 0 29 feb *", None, "2025-01-01T00:00:00Z", Some("2028-02-29T00:00:00Z")),
            ("0 0 30 2 *", None, "2025-01-01T00:00:00Z", None),
            ("0 9 * * *", Some("Asia/Kathmandu"), "2025-01-01T00:00:00Z", Some("2025-01-01T03:15:00Z")),
            ("30 2 * * *", Some("America/New_York"), "2025-03-09T00:00:00Z", Some("2025-03-10T06:30:00Z")),
            ("30 1 * * *", Some("America/New_York"), "2025-11-02T05:30:00Z", Some("2025-11-02T06:30:00Z")),
        ];
        for (text, zone, from, next) in cases {
            let found = Schedule::parse(text, zone).unwrap().next_after(from.parse().unwrap());
            assert_eq!(found.map(|time| time.to_string()).as_deref(), next, "{text}");
        }
    }

    #[test]
    fn refuses_what_upstream_does() {
        for text in ["", "* * * *", "60 * * * *", "* * 0 * *", "* * * * 7", "5-1 * * * *", "*/0 * * * *", "@every 1d"] {
            assert!(Schedule::parse(text, None).is_err(), "{text}");
        }
    }
}
