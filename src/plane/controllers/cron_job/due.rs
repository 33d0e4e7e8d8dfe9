//! Which of a schedule's times is the one to run, however many have passed.

use jiff::Timestamp;

use crate::model::cron::Schedule;

#[derive(Debug, PartialEq)]
pub(super) struct Due {
    pub(super) time: Timestamp,
    /// How many times have passed, judged by the gap between the first two.
    pub(super) passed: i64,
}

/// The last time after `since` that is not after `now`. A jump of centuries costs only a few steps.
pub(super) fn latest(schedule: &Schedule, since: Timestamp, now: Timestamp) -> Option<Due> {
    let after = |time| schedule.next_after(time).filter(|next| *next <= now);
    let first = after(since)?;
    let Some(second) = after(first) else { return Some(Due { time: first, passed: 1 }) };
    let gap = second.duration_since(first).as_secs().max(1);
    let gaps = now.duration_since(first).as_secs() / gap;
    // In whole gaps, so that `@every` keeps its phase. The furthest look back is from `first`, which finds `second`.
    let looks = (0..i64::BITS - 1).map(|doublings| (gaps - (1 << doublings)).max(0));
    let near = looks.filter_map(|gaps| Timestamp::from_second(first.as_second() + gaps * gap).ok()).find_map(after);
    std::iter::successors(near, |time| after(*time)).last().map(|time| Due { time, passed: gaps + 1 })
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;
    use proptest::prelude::*;

    use super::*;

    const SCHEDULES: [&str; 5] = ["*/7 * * * *", "0,1 0 * * *", "30 6-16/4 * * 1-5", "@every 97m", "0 0 1,2 * *"];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..crate::model::seeded() })]

        #[test]
        fn it_is_the_last_that_a_walk_through_all_would_find(which in 0..SCHEDULES.len(), minutes in 0..60_000_i64) {
            let schedule = Schedule::parse(SCHEDULES[which], None).unwrap();
            let since: Timestamp = "2030-01-01T00:00:30Z".parse().unwrap();
            let now = since + SignedDuration::from_mins(minutes);
            let all = std::iter::successors(schedule.next_after(since), |time| schedule.next_after(*time));
            let walked = all.take_while(|time| *time <= now).last();
            prop_assert_eq!(latest(&schedule, since, now).map(|due| due.time), walked);
        }
    }
}
