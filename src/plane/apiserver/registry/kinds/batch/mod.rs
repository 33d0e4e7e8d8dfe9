mod cron_job;
mod job;
mod job_spec;

use super::Kind;

pub(super) fn kinds() -> Vec<Kind> {
    vec![cron_job::kind(), job::kind()]
}
