//! Keeps a ConfigMap for each Greeting, reports it in the Greeting's status, and says goodbye when the Greeting goes.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams};
use kube::runtime::controller::{Action, Controller};
use kube::runtime::events::{Event, EventType, Recorder};
use kube::runtime::{finalizer, watcher};
use kube::{Api, Client, Resource, ResourceExt};
use serde_json::json;

const MANAGER: &str = "greeting-operator";
const FINALIZER: &str = "example.cairn.test/farewell";
const RETRY: Duration = Duration::from_secs(1);

struct Operator {
    client: Client,
    greetings: ApiResource,
    recorder: Recorder,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> kube::Result<()> {
    let client = Client::try_default().await?;
    let greetings = ApiResource::from_gvk(&GroupVersionKind::gvk("example.cairn.test", "v1", "Greeting"));
    let all = Api::<DynamicObject>::all_with(client.clone(), &greetings);
    let controller = Controller::new_with(all, watcher::Config::default(), greetings.clone())
        .owns(Api::<ConfigMap>::all(client.clone()), watcher::Config::default());
    let operator = Operator { recorder: Recorder::new(client.clone(), MANAGER.into()), client, greetings };
    controller
        .run(reconcile, |_, _, _| Action::requeue(RETRY), Arc::new(operator))
        .for_each(async |outcome| match outcome {
            Ok((greeting, _)) => println!("reconciled {}", greeting.name),
            Err(error) => eprintln!("{error}"),
        })
        .await;
    Ok(())
}

async fn reconcile(
    greeting: Arc<DynamicObject>,
    operator: Arc<Operator>,
) -> Result<Action, finalizer::Error<kube::Error>> {
    let namespace = greeting.namespace().unwrap_or_default();
    let api = Api::namespaced_with(operator.client.clone(), &namespace, &operator.greetings);
    finalizer::finalizer(&api, FINALIZER, greeting, |event| async {
        let outcome = match event {
            finalizer::Event::Apply(greeting) => operator.greet(&api, &greeting).await,
            finalizer::Event::Cleanup(greeting) => operator.take_leave(&greeting).await,
        };
        outcome.map(|()| Action::await_change())
    })
    .await
}

impl Operator {
    async fn greet(&self, api: &Api<DynamicObject>, greeting: &DynamicObject) -> kube::Result<()> {
        let (name, apply) = (greeting.name_any(), PatchParams::apply(MANAGER).force());
        let text = format!("{}, {}!", spec(greeting, "salutation"), spec(greeting, "name"));

        // The garbage collector deletes it with its owner.
        let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"greeting": text},
            "metadata": {"name": name, "ownerReferences": [greeting.controller_owner_ref(&self.greetings)]}});
        let maps = Api::<ConfigMap>::namespaced(self.client.clone(), &greeting.namespace().unwrap_or_default());
        maps.patch(&name, &apply, &Patch::Apply(map)).await?;

        let status = json!({"apiVersion": self.greetings.api_version, "kind": self.greetings.kind,
            "status": {"text": text, "observedGeneration": greeting.metadata.generation}});
        api.patch_status(&name, &apply, &Patch::Apply(status)).await.map(drop)
    }

    async fn take_leave(&self, greeting: &DynamicObject) -> kube::Result<()> {
        let event = Event {
            type_: EventType::Normal,
            reason: "Leaving".to_owned(),
            action: "Delete".to_owned(),
            note: Some(format!("Goodbye, {}!", spec(greeting, "name"))),
            secondary: None,
        };
        self.recorder.publish(&event, &greeting.object_ref(&self.greetings)).await
    }
}

fn spec<'a>(greeting: &'a DynamicObject, field: &str) -> &'a str {
    greeting.data["spec"][field].as_str().unwrap_or_default()
}
