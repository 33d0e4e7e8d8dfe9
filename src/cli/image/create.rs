use super::flags::{Data, Fields, Owner, present};
use super::show;
use crate::cli::Invocation;
use crate::client::image::{Image, Images};
use crate::client::user::User;
use crate::error::{Error, Reason, Result};
use crate::model::disk::DISK_FORMATS;
use crate::ops::image::{self, NewImage, Route};
use crate::output::noun::ShowOutput;
use crate::output::progress::Progress;
use crate::sys::process;

/// Create an image and upload its data
///
/// The upload is checked against Glance's hash. If anything fails, the image is deleted again.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cairn image create --file disk.qcow2 base
  xz -dc disk.raw.xz | cairn image create base
  cairn image create --file disk.qcow2 --import --wait base
  cairn image create --file next.qcow2 --replace golden")]
pub(crate) struct Create {
    /// The new image's name
    name: String,

    #[command(flatten)]
    data: Data,

    /// The UUID to give it
    #[arg(long)]
    id: Option<String>,

    #[command(flatten)]
    fields: Fields,

    #[command(flatten)]
    owner: Owner,

    /// The store to put it in; with --import it can be repeated
    #[arg(long)]
    store: Vec<String>,

    /// Stage and import the data instead of uploading it
    #[arg(long)]
    import: bool,

    /// Follow the import until it ends, and fail if it does
    #[arg(long, requires = "import")]
    wait: bool,

    /// Take the place of your image of this name, which is kept, renamed and hidden
    #[arg(long)]
    replace: bool,

    #[command(flatten)]
    output: ShowOutput,
}

impl Create {
    pub(super) async fn run(self, cx: &Invocation) -> Result<()> {
        self.output.check(&show::FIELDS)?;
        let mut new = self.new_image(cx)?;
        let cloud = cx.session.cloud()?;
        cx.session.announce_cloud_write()?;
        new.fields.extend(present([("owner", self.owner.id(&cloud).await?.into())]));
        let (images, progress) = (cloud.images(), Progress::new(cx.console, self.data.progress));
        let image = if self.replace {
            let owner = self.owner.id_or_own(&cloud).await?;
            image::replace(images, &self.name, &owner, new, progress, process::stop_requested()?).await?
        } else {
            self.warn_of_namesakes(cx, images).await?;
            image::create(images, new, progress, process::stop_requested()?).await?
        };
        self.output.print(cx.console, show::fields(image))
    }

    fn new_image(&self, cx: &Invocation) -> Result<NewImage> {
        let route = match &self.store[..] {
            stores if self.import => Route::Import { stores: stores.to_vec(), wait: self.wait || self.replace },
            [] | [_] => Route::Upload { store: self.store.first().cloned() },
            _ => return Err(Error::usage("an upload goes to one store").hint("add --import to fill several")),
        };
        let source = match (self.replace, self.wait) {
            (true, _) => Some(self.data.open_for("--replace")?),
            (_, true) => Some(self.data.open_for("--wait")?),
            _ => self.data.open()?,
        };
        let mut new = NewImage { route, ..NewImage::new(&self.name, source) };
        match (&self.fields.disk_format, &new.source) {
            (None, Some(source)) if !DISK_FORMATS.contains(&source.format()) => {
                return Err(Error::invalid(format!("the data is {}, which Glance does not take", source.format()))
                    .hint("convert it with `qemu-img convert`"));
            }
            (None, Some(source)) => match source.archive() {
                Some(archive) => cx.console.warn(&format!(
                    "the data is packed with {}, so its disk format cannot be seen and is taken as {}; give --disk-format",
                    archive.name(),
                    source.format()
                )),
                None => cx.console.note(format_args!("Detected the disk format {}.", source.format())),
            },
            (_, None) => cx.console.note("No data was given, so the image stays queued."),
            _ => {}
        }
        // The openstack client marks its images so, and tools built on its SDK look for the marks.
        let marks = [("md5", String::new()), ("sha256", String::new()), ("object", format!("images/{}", self.name))];
        new.fields.extend(marks.map(|(name, value)| (format!("owner_specified.openstack.{name}"), value.into())));
        new.fields.extend(self.fields.given());
        new.fields.extend(present([("id", self.id.clone().into()), ("tags", self.fields.tag.clone().into())]));
        Ok(new)
    }

    async fn warn_of_namesakes(&self, cx: &Invocation, images: Images<'_>) -> Result<()> {
        let namesakes = match images.called(&self.name, false).await {
            Err(error) if error.reason == Reason::Forbidden => Vec::new(),
            outcome => outcome?,
        };
        if !namesakes.is_empty() {
            let (name, ids) = (&self.name, namesakes.iter().map(Image::id).collect::<Vec<_>>().join(", "));
            cx.console.warn(&format!("an image named {name} already exists ({ids}); --replace would take its place"));
        }
        Ok(())
    }
}
