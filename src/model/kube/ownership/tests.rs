use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::model::kube::edit::Edit;
use crate::model::kube::schema;

/// The variables that one manager states, by name.
type Variables = BTreeMap<u8, u8>;

fn pod(variables: &Variables) -> Value {
    let env: Value = variables.iter().map(|(name, value)| json!({"name": name.to_string(), "value": value})).collect();
    json!({"metadata": {"name": "a"}, "spec": {"containers": [{"name": "app", "env": env}]}})
}

proptest! {
    #![proptest_config(crate::model::seeded())]

    /// Against a model that knows, for each variable, who holds the item and who holds its value.
    #[test]
    fn appliers_share_what_they_agree_on_and_remove_only_what_nobody_holds(
        steps in prop::collection::vec((0..3_usize, prop::collection::btree_map(0..4_u8, 0..2_u8, 0..4), any::<bool>()), 1..12),
    ) {
        let topology = Topology::BuiltIn(schema::of_kind("v1", "Pod").unwrap());
        let (mut live, mut owners) = (json!({"metadata": {}}), Owners::default());
        let (mut items, mut values): ([BTreeSet<u8>; 3], [Variables; 3]) = Default::default();
        for (who, variables, forced) in steps {
            let manager = ["a", "b", "c"][who];
            let author =
                Author { manager, api_version: "v1", subresource: "", out_of_reach: &[], topology: &topology, now: None };
            let differs = |name: &u8, value: &u8| variables.get(name).is_some_and(|wanted| wanted != value);
            let clashes = (0..3).any(|other| other != who && values[other].iter().any(|(name, value)| differs(name, value)));
            let mut attempt: Owners = serde_json::from_str(&serde_json::to_string(&owners).unwrap()).unwrap();
            prop_assert!(attempt.same_claims(&owners));
            let outcome = attempt.apply(author, &live, &pod(&variables), if forced { &Force::Everything } else { &Force::Nothing });
            prop_assert_eq!(outcome.is_err(), clashes && !forced);
            let Ok(merged) = outcome else { continue };
            (live, owners) = (merged, attempt);

            values.iter_mut().for_each(|held| held.retain(|name, value| !differs(name, value)));
            (items[who], values[who]) = (variables.keys().copied().collect(), variables);
            let value_of = |name: &u8| values.iter().find_map(|held| held.get(name)).map(|value| u64::from(*value));
            let expected: BTreeMap<_, _> = items.iter().flatten().map(|name| (name.to_string(), value_of(name))).collect();
            let found = live["spec"]["containers"][0].items("env").iter();
            let found: BTreeMap<_, _> = found.map(|item| (item.text("name").to_owned(), item["value"].as_u64())).collect();
            prop_assert_eq!(found, expected);
        }
    }
}
