//! What can be found wrong with a field. Unless a check says otherwise, a field that is not given passes it.

use std::collections::HashSet;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde::Deserialize;

use crate::model::kube::loose::Loose;
use crate::model::kube::names;
use crate::model::kube::names::Check;
use crate::model::kube::selector::Selector;
use crate::model::kube::share::Share;
use crate::plane::apiserver::registry::{Field, Problems, metadata};

impl Field<'_> {
    pub(crate) fn required(self, detail: &str) {
        self.report(|problems, path| problems.required(path, detail));
    }

    pub(crate) fn invalid(self, detail: &str) {
        let shown = if self.given() { self.value.clone() } else { "".into() };
        self.report(|problems, path| problems.invalid(path, shown, detail));
    }

    pub(crate) fn forbidden(self, detail: &str) {
        self.report(|problems, path| problems.forbidden(path, detail));
    }

    pub(crate) fn duplicate(self) {
        self.report(|problems, path| problems.duplicate(path, self.value.clone()));
    }

    pub(crate) fn not_found(self) {
        self.report(|problems, path| problems.not_found(path, self.text()));
    }

    pub(crate) fn invalid_if(self, fault: bool, detail: &str) {
        if fault {
            self.invalid(detail);
        }
    }

    pub(crate) fn required_if(self, fault: bool, detail: &str) {
        if fault {
            self.required(detail);
        }
    }

    pub(crate) fn forbidden_if(self, fault: bool, detail: &str) {
        if fault {
            self.forbidden(detail);
        }
    }

    /// It may not be given at all.
    pub(crate) fn forbid(self, detail: &str) {
        self.forbidden_if(self.given(), detail);
    }

    /// It must be given and not empty. Says whether it is.
    pub(crate) fn need(self) -> bool {
        let empty = !self.given() || self.value == "" || self.value.as_array().is_some_and(Vec::is_empty);
        self.required_if(empty, "");
        !empty
    }

    pub(crate) fn need_all(self, names: &[&str]) {
        for name in names {
            self.at(name).need();
        }
    }

    pub(crate) fn check(self, check: Check) {
        if self.given() {
            self.must_pass(check);
        }
    }

    /// One that is not given is checked as `""`.
    pub(crate) fn must_pass(self, check: Check) {
        self.check_text(self.text(), check);
    }

    /// For text that belongs to the field without being its value, such as a key.
    pub(crate) fn check_text(self, text: &str, check: Check) {
        self.report(|problems, path| problems.check(path, text, check));
    }

    pub(crate) fn require(self, check: Check) {
        if self.need() {
            self.check(check);
        }
    }

    pub(crate) fn one_of(self, supported: &[&str]) {
        if self.given() {
            self.must_be_one_of(supported);
        }
    }

    /// One that is not given is an unsupported `""`.
    pub(crate) fn must_be_one_of(self, supported: &[&str]) {
        self.supported(self.text(), supported);
    }

    /// For text that belongs to the field without being its value, such as a key.
    pub(crate) fn supported(self, text: &str, supported: &[&str]) {
        self.report(|problems, path| problems.one_of(path, Some(text), supported));
    }

    pub(crate) fn require_one_of(self, supported: &[&str]) {
        if self.need() {
            self.one_of(supported);
        }
    }

    pub(crate) fn at_least(self, least: i64) {
        if self.value.as_i64().is_some_and(|number| number < least) {
            self.invalid(&format!("must be greater than or equal to {least}"));
        }
    }

    pub(crate) fn none_negative(self, names: &[&str]) {
        names.iter().for_each(|name| self.at(name).at_least(0));
    }

    pub(crate) fn between(self, least: i64, most: i64) {
        if self.given() {
            self.must_be_between(least, most);
        }
    }

    /// One that is not given is checked as 0.
    pub(crate) fn must_be_between(self, least: i64, most: i64) {
        let (number, detail) = (self.value.number(), || format!("must be between {least} and {most}, inclusive"));
        if !(least..=most).contains(&number) {
            self.report(|problems, path| problems.invalid(path, number, &detail()));
        }
    }

    pub(crate) fn port(self) {
        self.must_be_between(1, 65_535);
    }

    pub(crate) fn port_or_name(self) {
        if self.value.is_string() { self.check(names::port_name) } else { self.port() }
    }

    pub(crate) fn not_negative_amount(self) {
        self.invalid_if(self.amount() < 0, "must be greater than or equal to 0");
    }

    /// A count or a percentage.
    pub(crate) fn share(self) -> Option<Share> {
        let share = Deserialize::deserialize(self.value).ok().and_then(|given| Share::of(&given));
        self.invalid_if(self.given() && share.is_none(), "must be a count or a percentage, such as 1 or 25%");
        share
    }

    /// A count, or a percentage of at most 100.
    pub(crate) fn share_of_whole(self) -> Option<Share> {
        let share = self.share();
        self.invalid_if(matches!(share, Some(Share::Percent(101..))), "must not be greater than 100%");
        share
    }

    pub(crate) fn at_most_items(self, most: usize) {
        self.report(|problems, path| problems.at_most_items(path, self.value.list().len(), most));
    }

    pub(crate) fn at_most_bytes(self, most: usize) {
        self.at_most_size(self.text().len(), most);
    }

    pub(crate) fn at_most_size(self, bytes: usize, most: usize) {
        self.report(|problems, path| problems.at_most(path, bytes, most));
    }

    /// It may not equal any that was `seen`.
    pub(crate) fn unique(self, seen: &mut HashSet<String>) {
        if self.given() && self.value != "" && !seen.insert(self.value.to_string()) {
            self.duplicate();
        }
    }

    pub(crate) fn immutable(self) {
        self.invalid_if(self.changed(), "field is immutable");
    }

    pub(crate) fn all_immutable(self, names: &[&str]) {
        names.iter().for_each(|name| self.at(name).immutable());
    }

    pub(crate) fn labels(self) {
        self.report(|problems, path| metadata::validate_labels(Some(&self.value.texts()), path, problems));
    }

    /// The labels and annotations of a template's metadata.
    pub(crate) fn metadata_maps(self) {
        if let Ok(maps) = Deserialize::deserialize(self.value) {
            self.report(|problems, path| metadata::validate_maps(&maps, path, problems));
        }
    }

    /// A label selector. Returns it if it is given and can be read.
    pub(crate) fn selector(self) -> Option<Selector> {
        let selector = LabelSelector::deserialize(self.value).ok()?;
        let (mut own, parsed) = (Problems::default(), Selector::from_spec(&selector));
        metadata::validate_selector(&selector, self.path, &mut own);
        let sound = own.is_empty();
        self.report(|problems, _| problems.extend(own));
        parsed.ok().filter(|_| sound)
    }
}
