//! `set`: changes to the containers of pods and of whatever has a pod template.

mod env;

use serde_json::{Value, json};

use super::change::{ChangeFlags, Changes, split_changes};
use super::create::mapping;
use crate::cli::Invocation;
use crate::error::{Error, Result};
use crate::model::kube::loose::Loose;
use crate::model::kube::quantity::Quantity;
use crate::model::text::key_value;
use crate::ops::kube::write::Found;

const MANAGER: &str = "kubectl-set";
/// Where the kinds keep a pod's spec.
const SPECS: [&str; 4] = ["/spec/template/spec", "/spec/jobTemplate/spec/template/spec", "/template/spec", "/spec"];

/// Change the images, variables or resources of containers
#[derive(clap::Subcommand)]
pub(crate) enum Set {
    Image(Image),
    Env(env::Env),
    Resources(Resources),
}

/// Change the images of containers
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn set image deployment/web web=nginx:1.30
  cairn set image deployments --all '*=nginx:1.29'")]
pub(crate) struct Image {
    /// TYPE NAME... or TYPE/NAME..., then CONTAINER=IMAGE; * is every container
    #[arg(value_name = "OBJECTS CHANGES")]
    words: Vec<String>,

    #[command(flatten)]
    change: ChangeFlags,
}

/// Change what containers request, and their limits
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cairn set resources deployment web --requests=cpu=200m --limits=memory=256Mi")]
pub(crate) struct Resources {
    /// TYPE NAME..., or TYPE/NAME...
    #[arg(value_name = "TYPE NAME")]
    words: Vec<String>,

    /// What each container requests
    #[arg(long, value_name = "RESOURCE=AMOUNT", value_delimiter = ',', value_parser = amount)]
    #[arg(required_unless_present = "limits")]
    requests: Vec<(String, String)>,

    /// What each container may use at most
    #[arg(long, value_name = "RESOURCE=AMOUNT", value_delimiter = ',', value_parser = amount)]
    limits: Vec<(String, String)>,

    /// The containers; * matches any text
    #[arg(short, long, value_name = "NAME", default_value = "*")]
    containers: String,

    #[command(flatten)]
    change: ChangeFlags,
}

impl Set {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        match self {
            Self::Image(command) => command.run(cx).await,
            Self::Env(command) => command.run(cx).await,
            Self::Resources(command) => command.run(cx).await,
        }
    }
}

impl Image {
    async fn run(self, cx: &Invocation) -> Result<()> {
        let (words, images) = split_changes(&self.words, "image", |word| key_value(word).ok())?;
        if images.is_empty() || images.iter().any(|(_, image)| image.is_empty()) {
            return Err(Error::usage("at least one image update is required").hint("write each as CONTAINER=IMAGE"));
        }
        let (objects, changes) = self.change.begin(cx, words, MANAGER).await?;
        let edit = |object: &mut Value| {
            images.iter().try_for_each(|(name, image)| {
                required(object, name)?.into_iter().for_each(|container| container["image"] = image.as_str().into());
                Ok(())
            })
        };
        change_each(&objects, changes, "image updated", &edit).await
    }
}

impl Resources {
    async fn run(self, cx: &Invocation) -> Result<()> {
        let (objects, changes) = self.change.begin(cx, &self.words, MANAGER).await?;
        let given = [("requests", &self.requests), ("limits", &self.limits)];
        let edit = |object: &mut Value| {
            for container in required(object, &self.containers)? {
                for (field, amounts) in given.iter().filter(|(_, amounts)| !amounts.is_empty()) {
                    json_patch::merge(container, &json!({"resources": {*field: mapping(amounts)}}));
                }
            }
            Ok(())
        };
        change_each(&objects, changes, "resource requirements updated", &edit).await
    }
}

/// `cpu=0.5`, with the quantity in its canonical form.
pub(super) fn amount(text: &str) -> Result<(String, String), String> {
    let (resource, amount) = key_value(text)?;
    Ok((resource, amount.parse::<Quantity>()?.to_string()))
}

/// As in kubectl, an object that needs no change gets no line. With `-o` it is printed, so that a pipe loses none.
async fn change_each(
    objects: &[Found],
    mut changes: Changes<'_>,
    word: &str,
    edit: &dyn Fn(&mut Value) -> Result<()>,
) -> Result<()> {
    for found in objects {
        let mut changed = found.object.clone();
        let outcome = match edit(&mut changed).map(|()| found.patch_to(&changed)) {
            Ok(Some(patch)) => changes.patch(found, &patch).await,
            Ok(None) if changes.prints_objects => Ok(changed),
            Ok(None) => continue,
            Err(error) => Err(error.context(found.object.label())),
        };
        changes.tell(outcome.map(|object| (object, word)))?;
    }
    changes.finish()
}

/// The containers whose names match, init containers first.
fn containers<'a>(object: &'a mut Value, pattern: &str) -> Result<Vec<&'a mut Value>> {
    let place = SPECS.into_iter().find(|place| object.pointer(place).is_some_and(|spec| spec["containers"].is_array()));
    let spec = place.and_then(|place| object.pointer_mut(place)?.as_object_mut());
    let spec = spec.ok_or_else(|| Error::invalid("the object is not a pod or does not have a pod template"))?;
    let lists = spec.iter_mut().rev().filter(|(key, _)| matches!(key.as_str(), "initContainers" | "containers"));
    let all = lists.filter_map(|(_, list)| list.as_array_mut()).flatten();
    Ok(all.filter(|container| container.is_object() && fits(container["name"].text(), pattern)).collect())
}

fn required<'a>(object: &'a mut Value, pattern: &str) -> Result<Vec<&'a mut Value>> {
    let names: Vec<_> = containers(object, "*")?.iter().map(|container| container["name"].shown()).collect();
    Some(containers(object, pattern)?).filter(|found| !found.is_empty()).ok_or_else(|| {
        Error::invalid(format!("unable to find container named {pattern:?}"))
            .hint(format!("it has {}", names.join(", ")))
    })
}

fn fits(name: &str, pattern: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return name == pattern };
    name.strip_prefix(start)
        .is_some_and(|tail| (0..=tail.len()).any(|at| tail.get(at..).is_some_and(|it| fits(it, rest))))
}
