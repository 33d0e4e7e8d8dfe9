//! Who may do what: Glance's default policy.

use super::{Image, MemberStatus, Visibility};
use crate::plane::identity::Caller;
use crate::plane::image::fault::{Fault, Outcome};

#[derive(Clone)]
pub(crate) struct Requester {
    pub(crate) user: String,
    pub(crate) project: Option<String>,
    pub(crate) is_admin: bool,
    is_service: bool,
    is_member: bool,
    is_reader: bool,
}

impl Requester {
    pub(in crate::plane) fn of(caller: &Caller) -> Self {
        let has = |wanted| caller.roles.iter().any(|role| role == wanted);
        Self {
            user: caller.user_id.clone(),
            project: caller.project.as_ref().map(|project| project.id.clone()),
            is_admin: caller.is_admin(),
            is_service: has("service"),
            is_member: has("member"),
            is_reader: has("reader"),
        }
    }

    pub(crate) fn is(&self, project: &str) -> bool {
        self.project.as_deref() == Some(project)
    }

    pub(crate) fn owns(&self, image: &Image) -> bool {
        image.owner.as_ref().is_some_and(|owner| self.is(owner))
    }

    pub(crate) fn membership(&self, image: &Image) -> Option<MemberStatus> {
        image.member(self.project.as_ref()?).map(|member| member.status)
    }

    pub(crate) fn sees(&self, image: &Image) -> bool {
        let is_offered = || match image.visibility {
            Visibility::Public | Visibility::Community => true,
            Visibility::Shared => self.membership(image).is_some(),
            Visibility::Private => false,
        };
        self.is_admin || (self.is_reader && (self.owns(image) || is_offered()))
    }

    /// An image that the requester may not see does not exist for them.
    pub(crate) fn must_see(&self, image: &Image) -> Outcome<()> {
        if self.sees(image) { Ok(()) } else { Err(Fault::no_image(&image.id)) }
    }

    pub(crate) fn may_list(&self) -> Outcome<()> {
        self.admin_or(self.is_reader && self.project.is_some(), "list images")
    }

    pub(crate) fn may_create(&self, image: &Image) -> Outcome<()> {
        self.admin_or(self.is_member && self.owns(image), "create images for that project")
    }

    pub(crate) fn may_change(&self, image: &Image) -> Outcome<()> {
        self.must_see(image)?;
        self.admin_or(self.is_member && self.owns(image), "change this image")
    }

    pub(crate) fn may_download(&self) -> Outcome<()> {
        self.admin_or(self.is_member, "download images")
    }

    pub(crate) fn may_answer_for(&self, project: &str) -> Outcome<()> {
        self.admin_or(self.is_member && self.is(project), "accept or reject an image for that project")
    }

    pub(crate) fn may_see_storage(&self) -> Outcome<()> {
        self.admin_or(self.is_service, "see where images are stored")
    }

    pub(crate) fn must_be_admin(&self, to: &str) -> Outcome<()> {
        self.admin_or(false, to)
    }

    pub(crate) fn admin_or(&self, is_allowed: bool, to: &str) -> Outcome<()> {
        if self.is_admin || is_allowed {
            Ok(())
        } else {
            Err(Fault::forbidden(format!("You are not authorized to {to}.")))
        }
    }
}
