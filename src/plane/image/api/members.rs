//! `/v2/images/ID/members`: the projects that a shared image is offered to.

use serde_json::{Value, json};

use super::{Answer, Call, done, ok};
use crate::plane::image::catalogue::query::Parameters;
use crate::plane::image::catalogue::{Image, Member, MemberStatus, Requester, Visibility, edit, stamp};
use crate::plane::image::fault::{Fault, Outcome};

pub(super) async fn list(call: Call) -> Answer {
    let image = call.image()?;
    check_shared(&image)?;
    let seen = image.members.iter().filter(|member| sees(&call.who, &image, member));
    let members: Vec<_> = seen.map(|member| view(&image, member)).collect();
    ok(&json!({"members": members, "schema": "/v2/schemas/members"}))
}

pub(super) async fn show(call: Call) -> Answer {
    let image = call.image()?;
    let index = position(&call, &image).map_err(|fault| Fault::not_found(fault.message))?;
    ok(&view(&image, &image.members[index]))
}

pub(super) async fn add(mut call: Call) -> Answer {
    let project = edit::text("member", &call.object().await?["member"], edit::LONGEST_NAME)?;
    if project.is_empty() {
        return Err(Fault::bad_request("Member can't be empty"));
    }
    let now = call.glance.ground.clock.now();
    let member = Member { project, status: MemberStatus::Pending, created_at: now, updated_at: now };
    let offer = |image: &mut Image| {
        check_shared(image)?;
        if image.member(&member.project).is_some() {
            return Err(Fault::conflict(format!("{} is already a member of the image", member.project)));
        }
        image.members.push(member.clone());
        edit::check_counts(image)
    };
    ok(&view(&change_members(&call, |image| call.who.may_change(image).and_then(|()| offer(image))).await?, &member))
}

pub(super) async fn answer(mut call: Call) -> Answer {
    let body = call.object().await?;
    let mut index = 0;
    let image = change_members(&call, |image| {
        index = position(&call, image)?;
        call.who.may_answer_for(&call.ids[1])?;
        image.members[index].status = Parameters::choice("status", body["status"].as_str().unwrap_or_default())?;
        image.members[index].updated_at = call.glance.ground.clock.now();
        Ok(())
    });
    let image = image.await?;
    ok(&view(&image, &image.members[index]))
}

pub(super) async fn remove(call: Call) -> Answer {
    let withdraw = |image: &mut Image| {
        let index = position(&call, image)?;
        call.who.may_change(image).map(|()| drop(image.members.remove(index)))
    };
    change_members(&call, withdraw).await?;
    done()
}

/// A change of members is not a change of the image, whose `updated_at` stays.
async fn change_members(call: &Call, work: impl FnOnce(&mut Image) -> Outcome<()>) -> Outcome<Image> {
    let updated_at = call.image()?.updated_at;
    let changed = call.glance.change(&call.ids[0], |image, _| {
        image.updated_at = updated_at;
        work(image)
    });
    changed.await
}

fn position(call: &Call, image: &Image) -> Outcome<usize> {
    check_shared(image)?;
    let project = &call.ids[1];
    let index = image.members.iter().position(|member| member.project == *project && sees(&call.who, image, member));
    index.ok_or_else(|| Fault::not_found(format!("{project} is not a member of the image {}", image.id)))
}

/// One member does not learn of the others.
fn sees(who: &Requester, image: &Image, member: &Member) -> bool {
    who.is_admin || who.owns(image) || who.is(&member.project)
}

fn check_shared(image: &Image) -> Outcome<()> {
    if image.visibility == Visibility::Shared {
        Ok(())
    } else {
        Err(Fault::forbidden("Only shared images have members."))
    }
}

fn view(image: &Image, member: &Member) -> Value {
    json!({
        "member_id": member.project, "image_id": image.id, "status": member.status,
        "created_at": stamp(member.created_at), "updated_at": stamp(member.updated_at), "schema": "/v2/schemas/member",
    })
}
