use super::*;

const JOBS: &str = "/apis/batch/v1/namespaces/default/jobs";
const CRON_JOBS: &str = "/apis/batch/v1/namespaces/default/cronjobs";
const INDEX: &str = "batch.kubernetes.io/job-completion-index";

/// Unless `spec` names a scheduler, its pods wait for the test to end them.
fn job(spec: Value) -> Value {
    let idle = json!({"selector": null, "template": {"spec": {"restartPolicy": "Never", "schedulerName": "nobody"}}});
    let mut job = workload("work", idle);
    json_patch::merge(&mut job["spec"], &spec);
    job
}

fn scheduled(mut spec: Value) -> Value {
    spec["template"] = json!({"spec": {"schedulerName": null}});
    job(spec)
}

fn end_pod(api: &KubeApi, index: Option<&str>, code: i32) {
    let is_it = |pod: &Value| pod["status"]["phase"] == "Pending" && pod["metadata"]["labels"][INDEX].as_str() == index;
    let pods = api.until(PODS, |pods| pods.values().any(is_it));
    patch(api, PODS, &format!("{}/status", pods.iter().find(|(_, pod)| is_it(pod)).unwrap().0), exited(code));
}

#[track_caller]
fn ends(api: &KubeApi, ending: &str, reason: &str) -> Value {
    let mut job = api.until_one(JOBS, "work", |job| condition(job, ending)["status"] == "True");
    assert_eq!(condition(&job, ending)["reason"], reason);
    job["status"].take()
}

#[test]
fn a_suspended_job_waits_then_runs_to_its_completions_and_expires() {
    let (sandbox, api) = plane();
    create(
        &api,
        JOBS,
        scheduled(json!({"completions": 5, "parallelism": 2, "suspend": true, "ttlSecondsAfterFinished": 600})),
    );
    api.until_one(JOBS, "work", |job| condition(job, "Suspended")["status"] == "True");
    assert_eq!(api.get(PODS)["items"], json!([]));
    patch(&api, JOBS, "work", json!({"spec": {"suspend": false}}));
    assert_eq!(ends(&api, "Complete", "CompletionsReached")["succeeded"], 5);
    api.until(PODS, |pods| pods.len() == 5 && pods.values().all(|pod| pod["metadata"]["finalizers"].is_null()));
    advance(&sandbox, "11m");
    api.until(JOBS, Objects::is_empty);
    api.until(PODS, Objects::is_empty);
}

#[test]
fn failures_back_off_until_the_limit_and_a_deleted_pod_is_one() {
    let (sandbox, api) = plane();
    create(&api, JOBS, job(json!({"backoffLimit": 1})));
    delete(&api, PODS, api.until(PODS, |pods| pods.len() == 1).keys().next().unwrap());
    api.until_one(JOBS, "work", |job| job["status"]["failed"] == 1);
    advance(&sandbox, "10s");
    end_pod(&api, None, 1);
    assert_eq!(ends(&api, "Failed", "BackoffLimitExceeded")["failed"], 2);
}

#[test]
fn a_deadline_ends_a_job_and_deleting_one_frees_its_pods() {
    let (sandbox, api) = plane();
    create(&api, JOBS, job(json!({"activeDeadlineSeconds": 600})));
    api.until_one(JOBS, "work", |job| job["status"]["active"] == 1);
    advance(&sandbox, "11m");
    assert_eq!(ends(&api, "Failed", "DeadlineExceeded")["failed"], 1);
    delete(&api, JOBS, "work?propagationPolicy=Background");
    create(&api, JOBS, job(json!({})));
    api.until(PODS, |pods| pods.len() == 1);
    delete(&api, JOBS, "work?propagationPolicy=Background");
    api.until(PODS, Objects::is_empty);
}

#[test]
fn a_failure_policy_ignores_one_code_and_fails_on_another() {
    let (sandbox, api) = plane();
    let rule = |action, code| json!({"action": action, "onExitCodes": {"operator": "In", "values": [code]}});
    create(
        &api,
        JOBS,
        job(json!({"backoffLimit": 0, "podFailurePolicy": {"rules": [rule("Ignore", 7), rule("FailJob", 42)]}})),
    );
    end_pod(&api, None, 7);
    advance(&sandbox, "1m");
    end_pod(&api, None, 42);
    assert_eq!(ends(&api, "Failed", "PodFailurePolicy")["failed"], 1);
}

#[test]
fn each_index_has_its_own_limit_and_a_success_policy_ends_the_rest() {
    let (sandbox, api) = plane();
    let indexed = |mut spec: Value| {
        json_patch::merge(&mut spec, &json!({"completionMode": "Indexed", "completions": 3, "parallelism": 3}));
        job(spec)
    };
    create(&api, JOBS, indexed(json!({"backoffLimitPerIndex": 1})));
    [("0", 0), ("1", 1), ("2", 1)].into_iter().for_each(|(index, code)| end_pod(&api, Some(index), code));
    advance(&sandbox, "1m");
    [("1", 1), ("2", 0)].into_iter().for_each(|(index, code)| end_pod(&api, Some(index), code));
    let status = ends(&api, "Failed", "FailedIndexes");
    assert_eq!(json!([status["completedIndexes"], status["failedIndexes"], status["failed"]]), json!(["0,2", "1", 3]));

    delete(&api, JOBS, "work?propagationPolicy=Background");
    api.until(PODS, Objects::is_empty);
    create(&api, JOBS, indexed(json!({"successPolicy": {"rules": [{"succeededIndexes": "1"}]}})));
    end_pod(&api, Some("1"), 0);
    assert_eq!(ends(&api, "Complete", "SuccessPolicy")["failed"], Value::Null);
}

fn cron_job(job: &Value, mut spec: Value) -> Value {
    spec["jobTemplate"] = json!({"spec": job["spec"]});
    json!({"metadata": {"name": "tick"}, "spec": spec})
}

#[test]
fn a_long_jump_runs_only_the_last_missed_time_and_history_is_trimmed() {
    let (sandbox, api) = plane();
    let spec = json!({"schedule": "30 9 * * *", "timeZone": "Asia/Tokyo", "successfulJobsHistoryLimit": 1});
    create(&api, CRON_JOBS, cron_job(&scheduled(json!({})), spec));
    advance(&sandbox, "24000h");
    let first = api.until_one(CRON_JOBS, "tick", |it| it["status"]["lastSuccessfulTime"].is_string());
    assert!(first["status"]["lastScheduleTime"].as_str().unwrap().ends_with("T00:30:00Z"));
    event(&api, "TooManyMissedTimes");
    let jobs = api.until(JOBS, |jobs| jobs.len() == 1);
    assert!(jobs.values().all(|job| job["metadata"]["annotations"].to_string().contains("T09:30:00+09:00")));
    advance(&sandbox, "24h");
    api.until(JOBS, |later| later.len() == 1 && later.keys().ne(jobs.keys()));
}

#[test]
fn a_running_job_forbids_the_next_or_is_replaced_and_a_late_start_is_skipped() {
    let (sandbox, api) = plane();
    create(
        &api,
        CRON_JOBS,
        cron_job(&job(json!({})), json!({"schedule": "@every 10h", "concurrencyPolicy": "Forbid"})),
    );
    advance(&sandbox, "11h");
    let first = api.until(JOBS, |jobs| jobs.len() == 1);
    advance(&sandbox, "10h");
    event(&api, "JobAlreadyActive");
    patch(&api, CRON_JOBS, "tick", json!({"spec": {"concurrencyPolicy": "Replace", "startingDeadlineSeconds": 1800}}));
    advance(&sandbox, "9h10m");
    let last = api.until(JOBS, |jobs| jobs.len() == 1 && jobs.keys().ne(first.keys()));
    let minute = |jobs: &Objects| jobs.keys().next().unwrap()["tick-".len()..].parse::<i64>().unwrap();
    assert_eq!(minute(&last) - minute(&first), 20 * 60);
}
