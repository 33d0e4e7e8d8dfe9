//! `-f`: the manifests that a plane holds before anybody uses it.

use std::path::PathBuf;

use super::{Control, RunDir, exports};
use crate::client::Session;
use crate::error::{Error, Result};
use crate::model::kube::manifest::Manifest;
use crate::ops::cloud;
use crate::ops::kube::apply::{Applied, Batch, Options};
use crate::ops::kube::files;
use crate::output::progress::Progress;

#[derive(clap::Args)]
pub(crate) struct FixtureFlags {
    /// First apply this manifest, folder or URL, which may hold OpenStack's kinds too; can be repeated
    #[arg(short, long, value_name = "FILE", value_delimiter = ',')]
    filename: Vec<PathBuf>,

    /// Also read the folders inside a folder
    #[arg(short = 'R', long, requires = "filename")]
    recursive: bool,
}

pub(crate) struct Fixtures {
    cloud: Vec<Manifest>,
    cluster: Vec<Manifest>,
}

impl FixtureFlags {
    pub(crate) fn reads_stdin(&self) -> bool {
        self.filename.iter().any(|name| name.as_os_str() == "-")
    }

    /// Needs no plane, so a file that cannot be read starts none.
    pub(crate) async fn read(&self, session: &Session) -> Result<Fixtures> {
        let all = files::read(session, &self.filename, self.recursive).await?;
        if all.is_empty() && !self.filename.is_empty() {
            return Err(Error::invalid("the files of -f hold no objects").hint("check the files"));
        }
        let (cloud, cluster) = all.into_iter().partition(cloud::is_for_the_cloud);
        Ok(Fixtures { cloud, cluster })
    }
}

impl Fixtures {
    fn is_empty(&self) -> bool {
        self.cloud.is_empty() && self.cluster.is_empty()
    }

    /// As [`Self::apply`], on a plane that nobody has used: a test finds only its own requests in the list.
    pub(crate) async fn seed(self, run: &RunDir, session: &Session) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        self.apply(run, session).await?;
        Control::of(&run.require_running()?, session)?.clear_requests().await
    }

    /// Writes to this plane as its admin, whatever `session` targets, and stops at the first refusal. Then the
    /// controllers get their turn, so that a test finds its pods running and its roles in force.
    pub(crate) async fn apply(self, run: &RunDir, session: &Session) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let admin = exports::admin_session(&run.home, session)?;
        let mut check = |applied: Result<Applied>| applied.map(drop);
        if !self.cloud.is_empty() {
            cloud::Batch::prepare(&admin, self.cloud, Progress::default()).await?.write(&mut check).await?;
        }
        if !self.cluster.is_empty() {
            Batch::prepare(&admin, self.cluster, Options::default()).await?.write(&mut check).await?;
        }
        Control::of(&run.require_running()?, &admin)?.catch_up().await
    }
}
